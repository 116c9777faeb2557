//! `tetris pc solve`.

use serde_json::json;
use tetris_app::launch::{Failure, QueueOption, fresh_seed, parse_piece, within};
use tetris_core::{Button, Game, Kind, PieceFactory, Placement};
use tetris_formats::{Dealer, Setup};
use tetris_search::{Key, MoveGenerator};

use super::{Common, Problem, letters, progress, usage_error};
use crate::commands::{note, print, print_json};

#[derive(Debug, clap::Args)]
pub struct Arguments {
    /// The pieces, such as TIOSZ, or a pattern to draw from. End with ... to add random pieces
    /// [default: the fumen's quiz]
    #[arg(long, value_name = "PIECES")]
    queue: Option<String>,
    /// The piece that starts in hold
    #[arg(long, value_name = "PIECE", conflicts_with = "no_hold", value_parser = parse_piece)]
    hold: Option<Kind>,
    /// The seed for a pattern, and for the pieces after ... [default: a fresh one]
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = within(0..=u64::MAX))]
    seed: Option<u64>,
    #[command(flatten)]
    common: Common,
}

pub fn run(arguments: &Arguments) -> Result<(), Failure> {
    let problem = arguments.common.problem()?;
    let setup = arguments.setup(&problem)?;
    let mut dealer = Dealer::of(&setup);
    let wanted = problem.pieces + usize::from(problem.rules.hold && setup.held.is_none());
    let queue = Vec::from_iter(std::iter::from_fn(|| dealer.next_piece()).take(wanted));

    let search =
        problem.solver.solve(&[setup.held.as_slice(), &queue].concat()).map_err(usage_error)?;
    let Some(solution) = progress::run(search, arguments.common.threads)? else {
        let held = setup.held.map(|kind| format!(" and {kind} in hold")).unwrap_or_default();
        return Err(Failure::Fault(format!(
            "no perfect clear of {} lines with {}{held}",
            problem.lines,
            letters(&queue)
        )));
    };
    let (keys, fumen) =
        (keys_for(&setup, solution.placements()), problem.fumen_of_moves(&solution));
    if keys.is_none() {
        note(
            "warning: no keys are shown, because these rules allow too little time or too few moves to reach the placements",
        );
    }
    if arguments.common.json {
        return print_json(&json!({
            "lines": problem.lines, "queue": letters(&queue), "hold": setup.held, "board": problem.rows(&solution),
            "fumen": fumen, "script": keys.map(|keys| keys.join(" ")),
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
        let queue = self.queue.as_deref().map(QueueOption::load).transpose()?;
        (setup.held, setup.queue, setup.then_random) = match (&queue, &problem.quiz) {
            (Some(queue), _) => {
                (self.hold, Some(queue.pattern.draw(setup.seed)), queue.then_random)
            }
            (None, (_, quiz)) if quiz.is_empty() => {
                return refuse("--queue is needed, unless --board is a fumen with a quiz");
            }
            (None, (held, quiz)) => (self.hold.or(*held), Some(quiz.clone()), false),
        };
        setup.stack = Some(problem.stack.clone());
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
