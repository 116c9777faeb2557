//! `tetris pc solutions`.

use std::io::{self, BufWriter, Write};

use serde_json::json;
use tetris_app::launch::{Failure, load_pattern};
use tetris_search::Solution;

use super::{Common, progress, share, usage_error};
use crate::commands::to_json;

#[derive(Debug, clap::Args)]
pub struct Arguments {
    /// The queues, such as T,*p4, or a file of patterns
    #[arg(long, value_name = "PATTERN|FILE")]
    pattern: String,
    /// Lists only a smallest set of solutions that covers the same queues
    #[arg(long)]
    minimal: bool,
    #[command(flatten)]
    common: Common,
}

pub fn run(Arguments { pattern, minimal, common }: &Arguments) -> Result<(), Failure> {
    let (pattern, problem) = (load_pattern("--pattern", pattern)?, common.problem()?);
    let search = match minimal {
        true => problem.solver.fewest_solutions(pattern.branches()),
        false => problem.solver.solutions(pattern.branches()),
    };
    let found = progress::run(search.map_err(usage_error)?, common.threads)?;
    let (list, solvable, total) = (found.list(), found.chance().solvable(), found.chance().total());
    // Print one solution at a time, because there can be hundreds of thousands.
    let mut out = BufWriter::new(io::stdout().lock());
    if common.json {
        let proven = if *minimal {
            format!("\"proven\":{},", found.is_proven_smallest())
        } else {
            String::new()
        };
        write!(out, "{{\"solvable\":{solvable},\"total\":{total},{proven}\"solutions\":[")?;
        let describe = |each: &Solution| json!({"fumen": problem.fumen_of_tiling(each), "queues": each.queues_solved(), "board": problem.rows(each)});
        for (index, solution) in list.iter().enumerate() {
            write!(out, "{}{}", if index > 0 { "," } else { "" }, to_json(&describe(solution))?)?;
        }
        writeln!(out, "]}}")?;
    } else {
        for (number, solution) in (1..).zip(list) {
            let fumen =
                problem.fumen_of_tiling(solution).map(|fumen| fumen + "\n").unwrap_or_default();
            writeln!(
                out,
                "{number}. {} queues\n{}\n{fumen}",
                share(solution.queues_solved(), total),
                problem.picture(solution)
            )?;
        }
        let remark = match (minimal, found.is_proven_smallest()) {
            (false, _) => "",
            (true, true) => ". This is the minimum",
            (true, false) => {
                ". That is the fewest found; the search ended before proving that it is the minimum"
            }
        };
        let solutions = if list.len() == 1 { "solution serves" } else { "solutions serve" };
        writeln!(out, "{} {solutions} {} queues{remark}", list.len(), share(solvable, total))?;
    }
    Ok(out.flush()?)
}
