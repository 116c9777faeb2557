//! `tetris pc solve`.

use serde_json::json;
use tetris_app::launch::Failure;
use tetris_core::{Kind, PieceFactory};
use tetris_formats::{Dealer, Pattern, Setup};
use tetris_search::{Goal, Solution};

use super::Clear;
use crate::commands::study::{Instructions, OneQueue, Problem, Report, card_of, picture};

#[derive(Debug, clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    queue: OneQueue,
    #[command(flatten)]
    clear: Clear,
}

pub fn run(Arguments { queue, clear }: &Arguments) -> Result<(), Failure> {
    clear.run(&clear.rules(Goal::Build)?, |problem| {
        let (setup, pattern) = queue.setup(problem)?;
        let (queue, solution) = find(clear, problem, &setup, pattern.as_ref())?;
        let (card, play) = (card_of(&solution, &problem.card()), Instructions::of(&setup, &solution));
        let fields = json!({
            "lines": solution.lines(), "queue": String::from_iter(&queue), "hold": setup.held, "board": card.rows(),
            "fumen": play.fumen, "script": play.script,
        });
        let heading = format!("Queue {}", String::from_iter(&queue));
        let text = format!("{}\n\n{heading}\n{}", picture(&card), play.text);
        Ok(Report::single(fields, card, vec![heading], text))
    })
}

/// Finds the lowest perfect clear, and returns it with the part of the queue that it can use.
fn find(
    clear: &Clear,
    problem: &Problem,
    setup: &Setup,
    pattern: Option<&Pattern>,
) -> Result<(Vec<Kind>, Solution), Failure> {
    let (solver, refuse) =
        (clear.solver(problem, pattern, setup.held), |error| clear.refusal(problem, error));
    let (held, spare) = (setup.held.as_slice(), usize::from(problem.rules.hold));
    let dealt_for = |&(_, pieces): &(u8, usize)| pieces + spare - held.len();
    let most = solver.heights(usize::MAX).map_err(refuse)?.last().map_or(0, dealt_for);
    let mut dealer = Dealer::of(setup);
    let mut queue = Vec::from_iter(std::iter::from_fn(|| dealer.next_piece()).take(most));

    let heights = solver.heights(held.len() + queue.len()).map_err(refuse)?;
    let search = solver.solve(&[held, &queue].concat());
    let found = clear.common.run_search(search).map_err(refuse)?;
    let pieces = found.as_ref().map(|solution| (solution.lines(), solution.placements().len()));
    queue.truncate(pieces.as_ref().or(heights.last()).map_or(0, dealt_for));
    let Some(solution) = found else {
        let lines = Vec::from_iter(heights.iter().map(|height| height.0.to_string())).join(" or ");
        let held = setup.held.map(|kind| format!(" and {kind} in hold")).unwrap_or_default();
        let save = if clear.save.is_some() { " makes the save" } else { "" };
        return Err(Failure::Fault(format!(
            "no perfect clear of {lines} lines with {}{held}{save}",
            String::from_iter(&queue)
        )));
    };
    Ok((queue, solution))
}
