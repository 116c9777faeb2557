//! `tetris pc solutions`.

use std::io::{self, BufWriter, Write};

use serde_json::json;
use tetris_app::launch::Failure;
use tetris_search::Solution;

use super::{Common, progress, share};
use crate::commands::to_json;

#[derive(Debug, clap::Args)]
pub struct Arguments {
    /// The queues, such as T,*p4, or a file of patterns [default: from the fumen's comment]
    #[arg(long, value_name = "PATTERN|FILE")]
    pattern: Option<String>,
    /// Lists only a smallest set of solutions that covers the same queues
    #[arg(long)]
    minimal: bool,
    #[command(flatten)]
    common: Common,
}

pub fn run(Arguments { pattern, minimal, common }: &Arguments) -> Result<(), Failure> {
    let problem = common.problem()?;
    let pattern = problem.pattern(pattern.as_deref())?;
    let search = match minimal {
        true => problem.solver.fewest_solutions(pattern.branches()),
        false => problem.solver.solutions(pattern.branches()),
    };
    let found = progress::run(search, common).map_err(|error| problem.refusal(error))?;
    let (list, solvable, total) = (found.list(), found.chance().solvable(), found.chance().total());
    // Print one solution at a time, because there can be hundreds of thousands.
    let mut out = BufWriter::new(io::stdout().lock());
    if common.json {
        let proven = if *minimal {
            format!("\"proven\":{},", found.is_proven_smallest())
        } else {
            String::new()
        };
        let cut_to = to_json(&found.chance().cut_to())?;
        write!(
            out,
            "{{\"cut_to\":{cut_to},\"solvable\":{solvable},\"total\":{total},{proven}\"solutions\":["
        )?;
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
        write!(out, "{}", problem.remark_on_cut(found.chance()))?;
        writeln!(out, "{} {solutions} {} queues{remark}", list.len(), share(solvable, total))?;
    }
    Ok(out.flush()?)
}
