//! What a study found on one board, ready to be written in any form.

use serde_json::{Value, json};
use tetris_app::launch::Failure;
use tetris_formats::share::{Card, percentage};
use tetris_search::{Chance, Solution, Solutions};

/// How many failing queues are shown without `--list-queues`, and the most that it lists.
const FAILING_QUEUES_SHOWN: usize = 200;
pub const MAX_FAILING_QUEUES: u64 = 1_000_000;

pub struct Report {
    /// The JSON object, apart from any list of results.
    pub fields: Value,
    /// The JSON field that lists the results. Without one, they appear only in a fumen, CSV or a page.
    pub list_name: Option<&'static str>,
    /// They are made one at a time, because there can be hundreds of thousands.
    pub results: Box<dyn Iterator<Item = Card>>,
    /// A few lines for a page of results.
    pub summary: Vec<String>,
    /// The text, which follows any list.
    pub text: String,
}

/// The options of a command that lists results.
#[derive(Debug, clap::Args)]
#[command(about = None, long_about = None)]
pub struct Listing {
    /// Lists only a smallest set of results that covers the same queues
    #[arg(long)]
    pub minimal: bool,
    /// Also lists each result's queues, and every queue that fails
    #[arg(long, conflicts_with = "fumen")]
    pub list_queues: bool,
}

/// A solution as a result, without a share of the queues.
pub fn card_of(solution: &Solution, board: &Card) -> Card {
    let clears = solution.clears().iter().map(ToString::to_string).collect();
    let queues = solution.queues().into_iter().flatten().map(String::from_iter).collect();
    Card {
        drawing: solution.drawing(),
        share: None,
        clears,
        queues,
        source: board.source.clone(),
        comment: board.comment.clone(),
    }
}

impl Report {
    /// A report with one result.
    pub fn single(fields: Value, result: Card, summary: Vec<String>, text: String) -> Self {
        Self { fields, list_name: None, results: Box::new([result].into_iter()), summary, text }
    }

    /// Adds the failing queues to the text and the JSON: the first few, or with `lists_all`, every one.
    pub fn with_failing(mut self, chance: &Chance, lists_all: bool) -> Result<Self, Failure> {
        let count = chance.total() - chance.solvable();
        if lists_all && count > MAX_FAILING_QUEUES {
            return Err(Failure::Usage(format!(
                "{count} queues fail, but --list-queues has a limit of 1 million"
            )));
        }
        let shown = if lists_all { usize::MAX } else { FAILING_QUEUES_SHOWN };
        let failing = Vec::from_iter(chance.failing().take(shown).map(String::from_iter));
        if !failing.is_empty() {
            let heading = if count > failing.len() as u64 {
                format!("The first {shown} that fail")
            } else {
                "These fail".to_owned()
            };
            self.text += &format!("\n{heading}\n{}\n", in_lines(&failing));
        }
        self.fields["failing"] = json!(failing);
        Ok(self)
    }
}

/// Queues on lines of up to 80 characters.
pub(super) fn in_lines(queues: &[String]) -> String {
    let on_a_line = queues.first().map_or(1, |queue| (81 / (queue.len() + 1)).max(1));
    Vec::from_iter(queues.chunks(on_a_line).map(|line| line.join(" "))).join("\n")
}

impl Listing {
    /// A report that lists solutions. `remarks` go before its last line.
    pub fn report(
        &self,
        found: Solutions,
        board: Card,
        remarks: Vec<String>,
    ) -> Result<Report, Failure> {
        let (chance, count) = (found.chance().clone(), found.list().len());
        let mut report =
            self.summary_report("solution", count, &chance, found.is_proven_smallest(), remarks);
        let total = chance.total();
        report.list_name = Some("solutions");
        report.results = Box::new((0..count).map(move |index| {
            let solution = &found.list()[index];
            Card { share: Some((solution.queues_solved(), total)), ..card_of(solution, &board) }
        }));
        (report.fields["solvable"], report.fields["cut_to"]) =
            (json!(chance.solvable()), json!(chance.cut_to()));
        if self.list_queues { report.with_failing(&chance, true) } else { Ok(report) }
    }

    /// A report that has no results yet, and says how many queues `count` of them serve.
    pub fn summary_report(
        &self,
        noun: &str,
        count: usize,
        chance: &Chance,
        is_proven: bool,
        mut summary: Vec<String>,
    ) -> Report {
        let remark = match (self.minimal, is_proven) {
            (false, _) => "",
            (true, true) => ". This is the minimum",
            (true, false) => {
                ". That is the fewest found; the search ended before proving that it is the minimum"
            }
        };
        let (verb, share) = (
            if count == 1 { " serves" } else { "s serve" },
            percentage(chance.solvable(), chance.total()),
        );
        summary.push(format!("{count} {noun}{verb} {share} queues{remark}"));
        let mut fields = json!({"total": chance.total()});
        if self.minimal {
            fields["proven"] = json!(is_proven);
        }
        let text = summary.join("\n") + "\n";
        Report { fields, list_name: None, results: Box::new(std::iter::empty()), summary, text }
    }
}
