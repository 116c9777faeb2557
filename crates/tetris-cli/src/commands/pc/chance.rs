//! `tetris pc chance`.

use std::collections::BTreeMap;

use serde_json::json;
use tetris_app::launch::Failure;
use tetris_core::Kind;

use super::{Common, letters, progress, share};
use crate::commands::{print, print_json};

const FAILING_QUEUES_SHOWN: usize = 200;

#[derive(Debug, clap::Args)]
pub struct Arguments {
    /// The queues, such as T,*p4, or a file of patterns [default: from the fumen's comment]
    #[arg(long, value_name = "PATTERN|FILE")]
    pattern: Option<String>,
    /// Also counts, for each piece, the queues that can save it for the next clear
    #[arg(long, conflicts_with = "no_hold")]
    saves: bool,
    #[command(flatten)]
    common: Common,
}

pub fn run(Arguments { pattern, saves, common }: &Arguments) -> Result<(), Failure> {
    let problem = common.problem()?;
    let pattern = problem.pattern(pattern.as_deref())?;
    let search = match saves {
        true if !problem.rules.hold => {
            return Err(Failure::Usage("--saves needs hold to be enabled".to_owned()));
        }
        true => problem.solver.chance_with_saves(pattern.branches()),
        false => problem.solver.chance(pattern.branches()),
    };
    let chance = progress::run(search, common).map_err(|error| problem.refusal(error))?;
    let (lines, pieces) =
        problem.solver.lines_and_pieces().map_err(|error| problem.refusal(error))?;
    let (solvable, total) = (chance.solvable(), chance.total());
    let failing =
        Vec::from_iter(chance.failing().take(FAILING_QUEUES_SHOWN).map(|queue| letters(&queue)));
    let saves: Option<BTreeMap<char, u64>> =
        Kind::ALL.into_iter().map(|kind| Some((kind.letter(), chance.saves(kind)?))).collect();
    if common.json {
        return print_json(&json!({
            "lines": lines, "pieces": pieces, "cut_to": chance.cut_to(), "solvable": solvable, "total": total,
            "failing": failing, "saves": saves,
        }));
    }
    let mut text = format!("{} queues clear {lines} lines\n", share(solvable, total));
    text += &problem.remark_on_cut(&chance);
    if let Some(saves) = saves {
        text += "\nQueues that can save each piece\n";
        saves
            .into_iter()
            .for_each(|(kind, count)| text += &format!("  {kind}  {}\n", share(count, total)));
    }
    if !failing.is_empty() {
        let is_cut = total - solvable > failing.len() as u64;
        let heading = if is_cut {
            format!("The first {FAILING_QUEUES_SHOWN} that fail")
        } else {
            "These fail".to_owned()
        };
        text += &format!("\n{heading}\n{}\n", textwrap::fill(&failing.join(" "), 80));
    }
    print(&text)
}
