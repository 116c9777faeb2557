//! `tetris pc`: perfect clears.

mod chance;
mod solutions;
mod solve;

use tetris_app::launch::{Failure, within};
use tetris_core::{Kind, Rules};
use tetris_formats::{PastedBoard, Pattern, Saves};
use tetris_search::{Chance, Goal, PerfectClear, SolveError};

use super::study::{self, Boards, Common, PATTERNS, Problem, Report};

fn help() -> String {
    format!(
        "{PATTERNS}\n\nExample:\n  tetris pc chance --board v115@9gD8DeF8CeG8BeH8CeC8JeAgH --pattern '*p4'"
    )
}

#[derive(Debug, clap::Subcommand)]
pub enum Command {
    /// Finds and draws one perfect clear for a queue. Exits with 1 if there is none
    #[command(after_help = "Example:\n  tetris pc solve --queue TIOSLJZTIOS")]
    Solve(solve::Arguments),
    /// Counts the queues of a pattern that have a perfect clear
    #[command(after_help = help())]
    Chance(chance::Arguments),
    /// Lists every perfect clear for the queues of a pattern, the most useful first
    #[command(after_help = help())]
    Solutions(solutions::Arguments),
}

pub fn run(command: &Command) -> Result<(), Failure> {
    match command {
        Command::Solve(arguments) => solve::run(arguments),
        Command::Chance(arguments) => chance::run(arguments),
        Command::Solutions(arguments) => solutions::run(arguments),
    }
}

/// The options of all three commands.
#[derive(Debug, clap::Args)]
#[command(about = None, long_about = None)]
struct Clear {
    #[command(flatten)]
    boards: Boards,
    /// Lines to clear [default: from the board's first line or comment. Otherwise the fewest that
    /// work for solve, and the fewest from 4 up for a pattern]
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = within(1..=60u8))]
    lines: Option<u8>,
    /// Counts only clears that leave these pieces, with the rest of the last bag: T, LJ, T||I, ^S
    #[arg(long, value_name = "EXPR", value_parser = Saves::parse)]
    save: Option<Saves>,
    #[command(flatten)]
    common: Common,
}

impl Clear {
    fn rules(&self, goal: Goal) -> Result<Rules, Failure> {
        self.common.rules("the perfect-clear solver", goal)
    }

    fn run(
        &self,
        rules: &Rules,
        study: impl Fn(&Problem) -> Result<Report, Failure>,
    ) -> Result<(), Failure> {
        self.boards.run((&self.common, rules, "Perfect clears"), PastedBoard::read_each, study)
    }

    /// The solver for a board. Its queues are those of `pattern`, after any `held` piece.
    fn solver(
        &self,
        problem: &Problem,
        pattern: Option<&Pattern>,
        held: Option<Kind>,
    ) -> PerfectClear {
        let solver = PerfectClear::new(&problem.rules, problem.board.stack.board());
        let solver =
            self.lines.or(problem.board.lines).into_iter().fold(solver, PerfectClear::lines);
        let solver = if problem.is_hard_drop_only { solver.hard_drop_only() } else { solver };
        let (Some(saves), pattern) = (self.save.clone(), pattern.cloned()) else { return solver };
        solver.saving(move |queue, left_over| {
            saves.accepts(pattern.as_ref(), &queue[held.iter().len()..], left_over)
        })
    }

    fn refusal(&self, problem: &Problem, error: SolveError) -> Failure {
        match error {
            // A number of lines that came with the board may be a surprise.
            SolveError::Board(cause) | SolveError::Pieces(cause)
                if self.lines.is_none() && problem.board.lines.is_some() =>
            {
                Failure::Usage(format!(
                    "{cause}; the number of lines came with the board, and --lines overrides it"
                ))
            }
            error => study::refusal(error),
        }
    }
}

/// A line that says how the queues were cut, if they were.
fn remark_on_cut(problem: &Problem, chance: &Chance) -> Option<String> {
    let (length, reason) =
        (chance.cut_to()?, if problem.rules.hold { "can use, with hold" } else { "uses" });
    Some(format!(
        "Each queue is cut to the {length} pieces that the clear {reason}. Equal ones count once."
    ))
}
