//! `tetris pc chance`.

use std::collections::BTreeMap;

use serde_json::json;
use tetris_app::launch::{Failure, within};
use tetris_core::Kind;
use tetris_formats::Pattern;
use tetris_formats::share::{Card, percentage};
use tetris_search::Goal;

use super::{Clear, remark_on_cut};
use crate::commands::study::{MAX_FAILING_QUEUES, Problem, Report};

#[derive(Debug, clap::Args)]
pub struct Arguments {
    /// The queues, such as T,*p4, or a file of patterns [default: from the fumen's comment]
    #[arg(long, value_name = "PATTERN|FILE")]
    pattern: Option<String>,
    /// Also counts, for each piece, the queues that can end with it in hold
    #[arg(long, conflicts_with = "no_hold")]
    saves: bool,
    /// Plays as well as possible while seeing only the piece in play, hold and this many previews
    #[arg(long, value_name = "N", conflicts_with_all = ["saves", "save"], allow_negative_numbers = true, value_parser = within(0..=32usize))]
    previews: Option<usize>,
    /// Lists every queue that fails, not only the first 200
    #[arg(long, conflicts_with = "fumen")]
    list_queues: bool,
    #[command(flatten)]
    clear: Clear,
}

pub fn run(arguments: &Arguments) -> Result<(), Failure> {
    let rules = arguments.clear.rules(Goal::Build)?;
    let pattern = Problem::load_pattern(&arguments.pattern, &rules)?;
    arguments.clear.run(&rules, |problem| arguments.count(problem, problem.pattern(&pattern)?))
}

impl Arguments {
    fn count(&self, problem: &Problem, pattern: &Pattern) -> Result<Report, Failure> {
        let solver = self.clear.solver(problem, Some(pattern), None);
        let search = match (self.saves, self.previews) {
            (true, _) if !problem.rules.hold => {
                return Err(Failure::Usage("--saves needs hold to be enabled".to_owned()));
            }
            (true, _) => solver.chance_with_saves(pattern.branches()),
            (_, Some(previews)) => solver.chance_with_previews(pattern.branches(), previews),
            _ => solver.chance(pattern.branches()),
        };
        let refuse = |error| self.clear.refusal(problem, error);
        let chance = self.clear.common.run_search(search).map_err(refuse)?;
        let (lines, pieces) = solver.lines_and_pieces().map_err(refuse)?;
        let (solvable, total) = (chance.solvable(), chance.total());
        let saves: Option<BTreeMap<char, u64>> =
            Kind::ALL.into_iter().map(|kind| Some((kind.letter(), chance.saves(kind)?))).collect();
        let fields = json!({
            "lines": lines, "pieces": pieces, "cut_to": chance.cut_to(), "solvable": solvable, "total": total, "saves": saves,
        });
        let condition = match self.previews {
            Some(previews) => {
                format!(" with {previews} preview{}", if previews == 1 { "" } else { "s" })
            }
            None if self.clear.save.is_some() => " and make the save".to_owned(),
            None => String::new(),
        };
        let mut summary =
            vec![format!("{} queues clear {lines} lines{condition}", percentage(solvable, total))];
        summary.extend(remark_on_cut(problem, &chance));
        let mut text = summary.join("\n") + "\n";
        text += if saves.is_some() { "\nQueues that can save each piece\n" } else { "" };
        for (kind, count) in saves.into_iter().flatten() {
            text += &format!("  {kind}  {}\n", percentage(count, total));
            summary.push(format!("{} can save {kind}", percentage(count, total)));
        }
        let failing = chance
            .failing()
            .take(if self.list_queues { MAX_FAILING_QUEUES as usize } else { 0 })
            .map(String::from_iter);
        let card =
            Card { share: Some((solvable, total)), queues: failing.collect(), ..problem.card() };
        Report::single(fields, card, summary, text).with_failing(&chance, self.list_queues)
    }
}
