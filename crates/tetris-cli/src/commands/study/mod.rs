//! What the commands of a study share: `pc`, `cover` and `find`.

mod boards;
mod one_queue;
mod output;
mod picture;
mod progress;
mod report;

use std::path::PathBuf;
use std::time::Duration;

pub use boards::{Boards, Problem, ReadBoards};
pub use one_queue::{Instructions, OneQueue};
pub use picture::picture;
pub use report::{Listing, MAX_FAILING_QUEUES, Report, card_of};
use tetris_app::launch::{Failure, load_rules, read_small_file, within};
use tetris_core::{Mode, Rules};
use tetris_formats::KickFile;
use tetris_search::{Goal, Search, SolveError};

use self::output::OutputOptions;
use super::bots::Workers;
use super::warn;

pub const PATTERNS: &str = "\
Patterns, as in solution-finder:
  T                   That piece
  *  [SZLJ]  [^TI]    Any piece, any listed piece, or any piece not listed
  *p3  [TIJ]p2        That many pieces from the set, in any order, without repeats
  *!  [SSZ]!          Every piece of the set, in any order
  T,*p4;I,*p4         Either branch. A pattern file has one on each line
  *p7{T<I && 3:LJ=1}  Only queues with T before I, and one L and one J among the first three";

/// The options of every study.
#[derive(Debug, clap::Args)]
#[command(about = None, long_about = None)]
pub struct Common {
    /// A preset or a rules file, for its shapes, kicks and hold [default: guideline]
    #[arg(long, value_name = "NAME|FILE")]
    rules: Option<PathBuf>,
    /// Takes the kicks from one of solution-finder's .properties files
    #[arg(long, value_name = "FILE")]
    kicks: Option<PathBuf>,
    /// Columns, 4 to 64 [default: those of the rules]
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = within(4..=64u8))]
    width: Option<u8>,
    /// Plays the pieces in queue order, without hold
    #[arg(long)]
    no_hold: bool,
    /// Allows no tucks, and no spins but a T-spin that is asked for
    #[arg(long)]
    pub hard_drop_only: bool,
    #[command(flatten)]
    workers: Workers,
    /// Gives up on a board after this long, and exits with 2 [default: no limit]
    #[arg(long, value_name = "SECONDS", allow_negative_numbers = true, value_parser = parse_seconds)]
    time_limit: Option<Duration>,
    #[command(flatten)]
    pub output: OutputOptions,
}

fn parse_seconds(text: &str) -> Result<Duration, &'static str> {
    let limit = text.trim().parse().ok().and_then(|it| Duration::try_from_secs_f64(it).ok());
    limit.filter(|limit| !limit.is_zero()).ok_or("must be a number of seconds above 0, such as 2.5")
}

impl Common {
    /// The rules to study under. `what` names the study, if it must refuse them.
    pub fn rules(&self, what: &'static str, goal: Goal) -> Result<Rules, Failure> {
        let mut rules = load_rules(self.rules.as_deref())?.1.in_mode(Mode::Endless);
        rules.require_tetrominoes(what).map_err(|error| Failure::Usage(error.to_string()))?;
        (rules.width, rules.hold) =
            (self.width.unwrap_or(rules.width), rules.hold && !self.no_hold);
        if matches!(goal, Goal::TSpin(_) | Goal::AnyTSpin(_)) && !rules.has_t_spins() {
            return Err(Failure::Usage(
                "--goal asks for a T-spin, but these rules have none".to_owned(),
            ));
        }
        let Some(path) = &self.kicks else { return Ok(rules) };
        let kicks = KickFile::parse(&read_small_file(path)?)
            .map_err(|error| Failure::in_file(path, error))?;
        if matches!(goal, Goal::TSpin(_)) && !kicks.has_usual_spins() {
            let cause = "its @ marks are not those of SRS, so minis cannot be told apart; --goal tsm counts every T-spin";
            return Err(Failure::in_file(path, cause));
        }
        warn(kicks.warning());
        Ok(kicks.applied_to(rules))
    }

    /// Runs a search, and shows its progress.
    pub fn run_search<T>(&self, search: Result<Search<T>, SolveError>) -> Result<T, SolveError> {
        progress::run(search, self)
    }
}

/// Reports a solver's error as a usage error, because each one is caused by the command's options.
pub fn refusal(error: SolveError) -> Failure {
    Failure::Usage(error.to_string())
}
