//! `tetris pc solutions`.

use tetris_app::launch::Failure;
use tetris_search::{Goal, PerfectClear};

use super::{Clear, remark_on_cut};
use crate::commands::study::{Listing, Problem};

#[derive(Debug, clap::Args)]
pub struct Arguments {
    /// The queues, such as T,*p4, or a file of patterns [default: from the fumen's comment]
    #[arg(long, value_name = "PATTERN|FILE")]
    pattern: Option<String>,
    /// Only solutions with this clear: build, tsm (any T-spin), tss, tsd or tst (a full T-spin of at
    /// least 1, 2 or 3 lines), tetris, or b2b (no other clears)
    #[arg(long, value_name = "GOAL", default_value = "build")]
    goal: Goal,
    #[command(flatten)]
    listing: Listing,
    #[command(flatten)]
    clear: Clear,
}

pub fn run(Arguments { pattern, goal, listing, clear }: &Arguments) -> Result<(), Failure> {
    let rules = clear.rules(*goal)?;
    let pattern = Problem::load_pattern(pattern, &rules)?;
    clear.run(&rules, |problem| {
        let pattern = problem.pattern(&pattern)?;
        let solver = clear.solver(problem, Some(pattern), None).with_goal(*goal);
        let solver = if listing.list_queues { solver.keeping_queues() } else { solver };
        let search =
            if listing.minimal { PerfectClear::fewest_solutions } else { PerfectClear::solutions };
        let found = clear.common.run_search(search(&solver, pattern.branches()));
        let found = found.map_err(|error| clear.refusal(problem, error))?;
        let remarks = Vec::from_iter(remark_on_cut(problem, found.chance()));
        listing.report(found, problem.card(), remarks)
    })
}
