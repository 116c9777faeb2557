//! `tetris pc chance`.

use std::collections::BTreeMap;

use serde_json::json;
use tetris_app::launch::{Failure, load_pattern};
use tetris_core::Kind;

use super::{Common, letters, progress, share, usage_error};
use crate::commands::{print, print_json};

const FAILING_QUEUES_SHOWN: usize = 200;

#[derive(Debug, clap::Args)]
pub struct Arguments {
    /// The queues, such as T,*p4, or a file of patterns
    #[arg(long, value_name = "PATTERN|FILE")]
    pattern: String,
    /// Also counts, for each piece, the queues that can save it for the next clear
    #[arg(long, conflicts_with = "no_hold")]
    saves: bool,
    #[command(flatten)]
    common: Common,
}

pub fn run(Arguments { pattern, saves, common }: &Arguments) -> Result<(), Failure> {
    let (pattern, problem) = (load_pattern("--pattern", pattern)?, common.problem()?);
    let search = match saves {
        true if !problem.rules.hold => {
            return Err(Failure::Usage("--saves needs hold to be enabled".to_owned()));
        }
        true => problem.solver.chance_with_saves(pattern.branches()),
        false => problem.solver.chance(pattern.branches()),
    };
    let chance = progress::run(search.map_err(usage_error)?, common.threads)?;
    let (solvable, total) = (chance.solvable(), chance.total());
    let failing =
        Vec::from_iter(chance.failing().take(FAILING_QUEUES_SHOWN).map(|queue| letters(&queue)));
    let saves: Option<BTreeMap<char, u64>> =
        Kind::ALL.into_iter().map(|kind| Some((kind.letter(), chance.saves(kind)?))).collect();
    if common.json {
        let (lines, pieces) = (problem.lines, problem.pieces);
        return print_json(&json!({
            "lines": lines, "pieces": pieces, "solvable": solvable, "total": total, "failing": failing, "saves": saves,
        }));
    }
    let mut text = format!("{} queues clear {} lines\n", share(solvable, total), problem.lines);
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
