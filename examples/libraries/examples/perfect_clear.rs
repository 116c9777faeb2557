//! The chance of the usual perfect-clear opener, and one of its solutions.

use tetris_core::{Rules, Stack};
use tetris_formats::{Pattern, parse_queue};
use tetris_search::PerfectClear;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut stack: Stack = "XXX.....XX\nXXX....XXX\nXXX...XXXX\nXXX....XXX".parse()?;
    let solver = PerfectClear::new(&Rules::guideline(), stack.board());

    let chance = solver.chance(Pattern::parse("I,*p4")?.branches())?.finish()?;
    println!("{} of {} queues can clear", chance.solvable(), chance.total());

    let solution = solver.solve(&parse_queue("ITOLJ")?)?.finish()?;
    solution.ok_or("this queue cannot clear")?.draw_on(&mut stack);
    print!("{stack}");
    Ok(())
}
