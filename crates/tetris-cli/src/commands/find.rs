//! `tetris find`: set-ups, T-spins and combos.

use serde_json::json;
use tetris_app::launch::{Failure, within};
use tetris_core::{Kind, PieceFactory};
use tetris_formats::{Dealer, PastedBoard, Pattern, Sketch};
use tetris_search::{Goal, Search, Solutions, SolveError, Study};

use super::study::{
    Boards, Common, Instructions, Listing, OneQueue, PATTERNS, Problem, ReadBoards, Report,
    card_of, picture, refusal,
};

/// How many pieces a combo looks at, when its queue goes on at random.
const RANDOM_QUEUE: usize = 60;

fn help(example: &str) -> String {
    format!("{PATTERNS}\n\nExample:\n  tetris find {example}")
}

#[derive(Debug, clap::Subcommand)]
pub enum Command {
    /// Lists every way to fill a board's F cells, using its M cells if need be
    #[command(after_help = help("setups --board MMMMMMMMMM/MMMF_MMMMM/FFF___FFFF/FFFF_FFFFF --pattern '[^T]!'"))]
    Setups(Setups),
    /// Lists every set-up for a T-spin from which no piece can be left out
    #[command(after_help = help("spins --board XXX_______/XXXX_____X/XXXXXX_XXX --pattern '[TLSZ]!' --lines 2"))]
    Spins(Spins),
    /// Finds the longest run of pieces that each clear a line
    #[command(
        after_help = "Example:\n  tetris find combo --board XXX____XXX/XXX____XXX/XXX____XXX/XXXXXX_XXX --queue TOLJ"
    )]
    Combo(Combo),
}

/// The options of the commands that list set-ups.
#[derive(Debug, clap::Args)]
#[command(about = None, long_about = None)]
struct Finding {
    /// The queues, such as T,*p4, or a file of patterns [default: from the fumen's comment]
    #[arg(long, value_name = "PATTERN|FILE")]
    pattern: Option<String>,
    #[command(flatten)]
    boards: Boards,
    #[command(flatten)]
    listing: Listing,
    #[command(flatten)]
    common: Common,
}

#[derive(Debug, clap::Args)]
pub struct Setups {
    /// How many pieces a queue must place, counting any that it puts aside in the margin [default: any
    /// number]
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = within(1..=16usize))]
    pieces: Option<usize>,
    /// The colour of the cells to fill, in a fumen: a piece's letter, or a name such as cyan
    #[arg(long, value_name = "COLOUR", value_parser = Sketch::colour)]
    fill: Option<Kind>,
    /// The colour of the cells that may be filled
    #[arg(long, value_name = "COLOUR", value_parser = Sketch::colour)]
    margin: Option<Kind>,
    #[command(flatten)]
    finding: Finding,
}

#[derive(Debug, clap::Args)]
pub struct Spins {
    /// The fewest lines that the T-spin clears
    #[arg(long, value_name = "N", default_value_t = 2, allow_negative_numbers = true, value_parser = within(1..=3u8))]
    lines: u8,
    /// The rows that pieces may use [default: three more than the stack, and at least 4]
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = within(1..=24u8))]
    height: Option<u8>,
    /// The most pieces in a set-up, its T included [default: the whole queue]
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = within(1..=16usize))]
    pieces: Option<usize>,
    #[command(flatten)]
    finding: Finding,
}

#[derive(Debug, clap::Args)]
pub struct Combo {
    #[command(flatten)]
    queue: OneQueue,
    #[command(flatten)]
    boards: Boards,
    #[command(flatten)]
    common: Common,
}

pub fn run(command: &Command) -> Result<(), Failure> {
    match command {
        Command::Setups(Setups { pieces, fill, margin, finding }) => {
            finding.run("Set-ups", Sketch::read_boards, |study, problem, pattern| {
                let sketch = Sketch::of(&problem.board.stack, *fill, *margin);
                let sketch = sketch.map_err(|error| SolveError::Board(error.to_string()))?;
                study.setups(
                    &sketch.board,
                    (&sketch.fill, &sketch.margin),
                    *pieces,
                    pattern.branches(),
                )
            })
        }
        Command::Spins(Spins { lines, height, pieces, finding }) => {
            finding.run("T-spins", PastedBoard::read_each, |study, problem, pattern| {
                study.spins(
                    problem.board.stack.board(),
                    *lines,
                    (*height, *pieces),
                    pattern.branches(),
                )
            })
        }
        Command::Combo(combo) => {
            let rules = combo.common.rules("the search for combos", Goal::Build)?;
            combo.boards.run((&combo.common, &rules, "Combos"), PastedBoard::read_each, |problem| {
                combo.find(problem)
            })
        }
    }
}

impl Finding {
    fn run(
        &self,
        title: &str,
        read: ReadBoards,
        search: impl Fn(Study, &Problem, &Pattern) -> Result<Search<Solutions>, SolveError>,
    ) -> Result<(), Failure> {
        let rules = self.common.rules("the search for set-ups", Goal::Build)?;
        let pattern = Problem::load_pattern(&self.pattern, &rules)?;
        self.boards.run((&self.common, &rules, title), read, |problem| {
            let study = if self.listing.minimal {
                problem.study().keeping_fewest()
            } else {
                problem.study()
            };
            let study = if self.listing.list_queues { study.keeping_queues() } else { study };
            let found = self.common.run_search(search(study, problem, problem.pattern(&pattern)?));
            self.listing.report(found.map_err(refusal)?, problem.card(), Vec::new())
        })
    }
}

impl Combo {
    fn find(&self, problem: &Problem) -> Result<Report, Failure> {
        let (setup, _) = self.queue.setup(problem)?;
        let (mut dealer, given) = (Dealer::of(&setup), setup.queue.as_ref().map_or(0, Vec::len));
        let queue = Vec::from_iter(
            std::iter::from_fn(|| dealer.next_piece()).take(given.max(RANDOM_QUEUE)),
        );
        let search = problem
            .study()
            .combo(problem.board.stack.board(), &[setup.held.as_slice(), &queue].concat());
        let solution = self.common.run_search(search).map_err(refusal)?;
        let (card, play) =
            (card_of(&solution, &problem.card()), Instructions::of(&setup, &solution));
        let longest = solution.placements().len();
        let fields = json!({
            "longest": longest, "queue": String::from_iter(&queue), "hold": setup.held, "board": card.rows(),
            "fumen": play.fumen, "script": play.script,
        });
        let heading = format!(
            "{longest} clear{} in a row with {}",
            if longest == 1 { "" } else { "s" },
            String::from_iter(&queue)
        );
        let text = format!("{}\n\n{heading}\n{}", picture(&card), play.text);
        Ok(Report::single(fields, card, vec![heading], text))
    }
}
