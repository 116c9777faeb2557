//! `tetris pc`: perfect clears.

mod chance;
mod picture;
mod progress;
mod solutions;
mod solve;

use std::path::PathBuf;
use std::time::Duration;

use tetris_app::launch::{Failure, load_board, load_pattern, load_rules, remark_on_pages, within};
use tetris_core::{Kind, Mode, Rules, Stack};
use tetris_formats::text::printable;
use tetris_formats::{PastedBoard, Pattern};
use tetris_search::{Chance, PerfectClear, SolveError};

use super::bots::Workers;
use super::warn;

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
    /// Lines to clear [default: from the board's first line or comment. Otherwise the fewest that
    /// work for solve, and the fewest from 4 up for a pattern]
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = within(1..=60u8))]
    lines: Option<u8>,
    /// Plays the pieces in queue order, without hold
    #[arg(long)]
    no_hold: bool,
    /// Allows no tucks and no spins
    #[arg(long)]
    hard_drop_only: bool,
    #[command(flatten)]
    workers: Workers,
    /// Gives up after this long, and exits with 2 [default: no limit]
    #[arg(long, value_name = "SECONDS", allow_negative_numbers = true, value_parser = parse_seconds)]
    time_limit: Option<Duration>,
    /// Prints one JSON object
    #[arg(long)]
    json: bool,
}

fn parse_seconds(text: &str) -> Result<Duration, &'static str> {
    let limit = text.trim().parse().ok().and_then(|it| Duration::try_from_secs_f64(it).ok());
    limit.filter(|limit| !limit.is_zero()).ok_or("must be a number of seconds above 0, such as 2.5")
}

/// A board and its solver.
struct Problem {
    /// Hold is turned off in these rules if `--no-hold` or the fumen's comment says so.
    rules: Rules,
    board: PastedBoard,
    solver: PerfectClear,
    /// Whether the number of lines came with the board, and so may be a surprise.
    has_lines_of_board: bool,
}

impl Common {
    fn problem(&self) -> Result<Problem, Failure> {
        let mut rules = load_rules(self.rules.as_deref())?.1.in_mode(Mode::Endless);
        rules
            .require_tetrominoes("the perfect-clear solver")
            .map_err(|error| Failure::Usage(error.to_string()))?;
        rules.width = self.width.unwrap_or(rules.width);
        let board = match self.board.as_deref() {
            Some(source) => load_board(source, self.page, &rules)?,
            None => Stack::new(rules.width, rules.height)?.into(),
        };
        warn(remark_on_pages(board.pages, self.page));
        let not_applied = |option: &String| {
            format!("`{}` in the fumen's comment is not applied", printable(option))
        };
        warn(board.unused_options.iter().map(not_applied));
        rules.hold &= board.allows_hold && !self.no_hold;
        let solver = PerfectClear::new(&rules, board.stack.board());
        let solver = self.lines.or(board.lines).into_iter().fold(solver, PerfectClear::lines);
        let is_hard_drop_only = self.hard_drop_only || board.is_hard_drop_only;
        let solver = if is_hard_drop_only { solver.hard_drop_only() } else { solver };
        let has_lines_of_board = self.lines.is_none() && board.lines.is_some();
        Ok(Problem { rules, board, solver, has_lines_of_board })
    }
}

impl Problem {
    /// The pattern that `--pattern` gives, or else the fumen's comment.
    fn pattern(&self, flag: Option<&str>) -> Result<Pattern, Failure> {
        let missing =
            "--pattern is needed, unless --board is a fumen with a comment such as `4 -p *p7`";
        match flag {
            Some(source) => load_pattern("--pattern", source, self.rules.kinds()),
            None => self.board.pattern.clone().ok_or_else(|| Failure::Usage(missing.to_owned())),
        }
    }

    /// Reports a solver error as a usage error, because each one is caused by the command's options.
    fn refusal(&self, error: SolveError) -> Failure {
        Failure::Usage(match error {
            SolveError::Board(cause) | SolveError::Pieces(cause) if self.has_lines_of_board => {
                format!(
                    "{cause}; the number of lines came with the board, and --lines overrides it"
                )
            }
            error => error.to_string(),
        })
    }

    /// A line that says how the queues were cut, or nothing if they were not.
    fn remark_on_cut(&self, chance: &Chance) -> String {
        let reason = if self.rules.hold { "can use, with hold" } else { "uses" };
        chance.cut_to().map_or_else(String::new, |length| {
            format!("Each queue is cut to the {length} pieces that the clear {reason}. Equal ones count once.\n")
        })
    }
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
