//! `tetris pc solve`.

use serde_json::json;
use tetris_app::launch::{Failure, QueueOption, fresh_seed, parse_hold, within};
use tetris_core::{Button, Game, Kind, PieceFactory, Placement, Stack};
use tetris_formats::{Dealer, Setup};
use tetris_search::{Key, MoveGenerator, Solution};

use super::{Common, Problem, letters, progress};
use crate::commands::{note, print, print_json};

#[derive(Debug, clap::Args)]
pub struct Arguments {
    /// The pieces, such as TIOSZ, or a pattern to draw from. End with ... to add random pieces
    /// [default: the fumen's quiz or pattern]
    #[arg(long, value_name = "PIECES")]
    queue: Option<String>,
    /// The piece that starts in hold
    #[arg(long, value_name = "PIECE", conflicts_with = "no_hold")]
    hold: Option<String>,
    /// The seed for a pattern, and for the pieces after ... [default: a fresh one]
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = within(0..=u64::MAX))]
    seed: Option<u64>,
    #[command(flatten)]
    common: Common,
}

pub fn run(arguments: &Arguments) -> Result<(), Failure> {
    let problem = arguments.common.problem()?;
    let setup = arguments.setup(&problem)?;
    let (queue, solution) = find(&problem, &setup, &arguments.common)?;
    // A game keeps the rows that start full until its first lock, but the solver clears them first.
    let mut cleared = setup.clone();
    let full_rows = cleared.stack.as_mut().map_or(0, Stack::clear_full_rows);
    let script = keys_for(&setup, &before_clearing(solution.placements(), full_rows));
    let keys = script.clone().or_else(|| keys_for(&cleared, solution.placements()));
    match (&script, &keys) {
        (Some(_), _) => {}
        (None, Some(_)) => note(
            "note: take the board's full rows out before playing this, because a game clears them only after its first piece",
        ),
        (None, None) => note(
            "warning: no keys are shown, because these rules allow too little time or too few moves to reach the placements",
        ),
    }
    let fumen = problem.fumen_of_moves(&solution);
    if arguments.common.json {
        return print_json(&json!({
            "lines": solution.lines(), "queue": letters(&queue), "hold": setup.held, "board": problem.rows(&solution),
            "fumen": fumen, "script": script.map(|keys| keys.join(" ")),
        }));
    }
    let mut text = format!("{}\n\nQueue {}\n", problem.picture(&solution), letters(&queue));
    for (index, placement) in solution.placements().iter().enumerate() {
        text += &format!(
            "  {}  {}\n",
            placement.kind,
            keys.as_ref().map(|keys| shortened(&keys[index])).unwrap_or_default()
        );
    }
    print(&fumen.iter().fold(text, |text, fumen| format!("{text}\n{fumen}\n")))
}

/// Finds the lowest perfect clear, and returns it with the part of the queue that it can use.
fn find(
    problem: &Problem,
    setup: &Setup,
    common: &Common,
) -> Result<(Vec<Kind>, Solution), Failure> {
    let refuse = |error| problem.refusal(error);
    let (held, spare) = (setup.held.as_slice(), usize::from(problem.rules.hold));
    let dealt_for = |&(_, pieces): &(u8, usize)| pieces + spare - held.len();
    let most = problem.solver.heights(usize::MAX).map_err(refuse)?.last().map_or(0, dealt_for);
    let mut dealer = Dealer::of(setup);
    let mut queue = Vec::from_iter(std::iter::from_fn(|| dealer.next_piece()).take(most));

    let heights = problem.solver.heights(held.len() + queue.len()).map_err(refuse)?;
    let search = problem.solver.solve(&[held, &queue].concat());
    let found = progress::run(search, common).map_err(refuse)?;
    let pieces = found.as_ref().map(|solution| (solution.lines(), solution.placements().len()));
    queue.truncate(pieces.as_ref().or(heights.last()).map_or(0, dealt_for));
    let Some(solution) = found else {
        let lines = Vec::from_iter(heights.iter().map(|height| height.0.to_string())).join(" or ");
        let held = setup.held.map(|kind| format!(" and {kind} in hold")).unwrap_or_default();
        return Err(Failure::Fault(format!(
            "no perfect clear of {lines} lines with {}{held}",
            letters(&queue)
        )));
    };
    Ok((queue, solution))
}

/// The placements, with the first one raised over those of the `full_rows` that are below it.
fn before_clearing(placements: &[Placement], full_rows: u64) -> Vec<Placement> {
    let mut placements = placements.to_vec();
    if let Some(first) = placements.first_mut() {
        let mut open_rows = (0..64).filter(|row| full_rows >> row & 1 == 0);
        first.y = open_rows.nth(first.y.into()).unwrap_or(first.y);
    }
    placements
}

/// Writes a long run of one key as `soft (17 times)`.
fn shortened(words: &str) -> String {
    let run = |same: &[&str]| match same.len() {
        ..6 => same.join(" "),
        times => format!("{} ({times} times)", same[0]),
    };
    Vec::from_iter(Vec::from_iter(words.split(' ')).chunk_by(|a, b| a == b).map(run)).join(" ")
}

impl Arguments {
    /// Builds the same set-up as `tetris run` does from the same options.
    fn setup(&self, problem: &Problem) -> Result<Setup, Failure> {
        let refuse = |cause: &str| Err(Failure::Usage(cause.to_owned()));
        let mut setup = Setup::new(problem.rules.clone(), self.seed.unwrap_or_else(fresh_seed));
        let kinds = setup.rules.kinds();
        let queue =
            self.queue.as_deref().map(|source| QueueOption::load(source, kinds)).transpose()?;
        let (board, held) = (&problem.board, parse_hold(self.hold.as_deref(), kinds)?);
        let queue = queue.or_else(|| QueueOption::of_board(board));
        (setup.held, setup.queue, setup.then_random) = match &queue {
            Some(queue) => (held, Some(queue.pattern.draw(setup.seed)), queue.then_random),
            None if board.queue.is_empty() => {
                return refuse(
                    "--queue is needed, unless --board is a fumen with a quiz or a pattern",
                );
            }
            None => (held.or(board.held), Some(board.queue.clone()), false),
        };
        setup.stack = Some(board.stack.clone());
        if self.seed.is_some()
            && queue.is_none_or(|queue| queue.pattern.is_one_queue() && !queue.then_random)
        {
            refuse(
                "--seed has no effect, because the queue is not a pattern and does not end with ...",
            )
        } else if setup.held.is_some() && !setup.rules.hold {
            refuse("a piece cannot start in hold when hold is disabled")
        } else {
            Ok(setup)
        }
    }
}

/// The script words that place each piece, found by playing the game. `None` if playing them does
/// not end in a perfect clear.
fn keys_for(setup: &Setup, placements: &[Placement]) -> Option<Vec<String>> {
    let (mut game, generator) = (setup.engine().ok()?, MoveGenerator::new(&setup.rules).ok()?);
    let mut play = |placement: &Placement| {
        let mut words = Vec::new();
        if game.view().piece()?.kind() != placement.kind {
            game.tap(Button::Hold);
            words.push(Button::Hold.word().to_owned());
        }
        let keys = generator.keys_from(game.board(), game.view().piece()?, *placement)?;
        for key in keys.into_iter().map(Some).chain([None]) {
            let before = game.view().ticks();
            match key {
                Some(key) => key.apply(&mut game, &mut |_| {}),
                None => game.wait_for_piece(),
            }
            match (key, game.view().ticks() - before) {
                (Some(Key::Tap(button)), _) => words.push(button.word().to_owned()),
                (_, 0) => {}
                (_, ticks) => words.push(ticks.to_string()),
            }
        }
        Some(words.join(" "))
    };
    let keys: Option<Vec<_>> = placements.iter().map(&mut play).collect();
    keys.filter(|_| game.board().is_empty())
}
