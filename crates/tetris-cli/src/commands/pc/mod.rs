//! `tetris pc`: perfect clears.

mod chance;
mod picture;
mod progress;
mod solutions;
mod solve;

use std::path::PathBuf;

use tetris_app::launch::{Failure, load_board, load_rules, within};
use tetris_core::{Kind, Mode, Rules, Stack};
use tetris_formats::PastedBoard;
use tetris_search::{PerfectClear, SolveError};

const PATTERNS: &str = "\
Patterns, as in solution-finder:
  T                   That piece
  *  [SZLJ]  [^TI]    Any piece, any listed piece, or any piece not listed
  *p3  [TIJ]p2        That many pieces from the set, in any order, without repeats
  *!  [SZLJ]!         Every piece of the set, in any order
  T,*p4;I,*p4         Either branch. A pattern file has one on each line

Example:
  tetris pc chance --board v115@9gD8DeF8CeG8BeH8CeC8JeAgH --pattern '*p4'";

#[derive(Debug, clap::Subcommand)]
pub enum Command {
    /// Finds and draws one perfect clear for a queue. Exits with 1 if there is none
    #[command(after_help = "Example:\n  tetris pc solve --queue TIOSLJZTIOS")]
    Solve(solve::Arguments),
    /// Counts the queues of a pattern that have a perfect clear
    #[command(after_help = PATTERNS)]
    Chance(chance::Arguments),
    /// Lists every perfect clear for the queues of a pattern, the most useful first
    #[command(after_help = PATTERNS)]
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
struct Common {
    /// The board, in a file or as a fumen [default: an empty one]
    #[arg(long, value_name = "FILE|FUMEN")]
    board: Option<PathBuf>,
    /// The page of that fumen [default: 1]
    #[arg(long, value_name = "N", requires = "board", allow_negative_numbers = true, value_parser = within(1..=usize::from(u16::MAX)))]
    page: Option<usize>,
    /// A preset or a rules file, for its shapes, kicks and hold [default: guideline]
    #[arg(long, value_name = "NAME|FILE")]
    rules: Option<PathBuf>,
    /// Columns, 4 to 64 [default: those of the rules]
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = within(4..=64u8))]
    width: Option<u8>,
    /// Lines to clear [default: from the board file, or the fewest from 4 up that can work]
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = within(1..=60u8))]
    lines: Option<u8>,
    /// Plays the pieces in queue order, without hold
    #[arg(long)]
    no_hold: bool,
    /// Allows no tucks and no spins
    #[arg(long)]
    hard_drop_only: bool,
    /// Threads to use [default: one for each core]
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = within(1..=256usize))]
    threads: Option<usize>,
    /// Prints one JSON object
    #[arg(long)]
    json: bool,
}

/// A board and its solver. The number of lines to clear has been checked against the board.
struct Problem {
    /// Hold is turned off in these rules if `--no-hold` is given.
    rules: Rules,
    stack: Stack,
    /// The hold and the queue of a fumen's quiz.
    quiz: (Option<Kind>, Vec<Kind>),
    solver: PerfectClear,
    lines: u8,
    pieces: usize,
}

impl Common {
    fn problem(&self) -> Result<Problem, Failure> {
        let mut rules = load_rules(self.rules.as_deref())?.1.in_mode(Mode::Endless);
        (rules.width, rules.hold) =
            (self.width.unwrap_or(rules.width), rules.hold && !self.no_hold);
        let (stack, lines, quiz) = match self.board.as_deref() {
            Some(source) => {
                let PastedBoard { stack, lines, held, queue, .. } =
                    load_board(source, self.page, &rules)?;
                (stack, lines, (held, queue))
            }
            None => (Stack::new(rules.width, rules.height)?, None, (None, Vec::new())),
        };
        let solver = PerfectClear::new(&rules, stack.board());
        let solver = self.lines.or(lines).into_iter().fold(solver, PerfectClear::lines);
        let solver = if self.hard_drop_only { solver.hard_drop_only() } else { solver };
        let (lines, pieces) = solver.lines_and_pieces().map_err(usage_error)?;
        Ok(Problem { rules, stack, quiz, solver, lines, pieces })
    }
}

/// Reports a solver error as a usage error, because each one is caused by the command's options.
fn usage_error(error: SolveError) -> Failure {
    Failure::Usage(error.to_string())
}

fn letters(queue: &[Kind]) -> String {
    queue.iter().map(|kind| kind.letter()).collect()
}

/// Formats a share, such as `514 of 840 (61.19%)`. It is never rounded to exactly 0% or 100%.
fn share(part: u64, total: u64) -> String {
    let percent = 100.0 * part as f64 / total as f64;
    let percent = if part == 0 || part == total { percent } else { percent.clamp(0.01, 99.99) };
    format!("{part} of {total} ({percent:.2}%)")
}
