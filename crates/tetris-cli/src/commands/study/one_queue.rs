//! For a study of one queue: the options that give it, and the keys that play the answer.

use tetris_app::launch::{Failure, QueueOption, fresh_seed, parse_hold, within};
use tetris_core::{Button, Game, Placement, Stack};
use tetris_formats::fumen::{self, Page};
use tetris_formats::{Pattern, Setup};
use tetris_search::{Key, MoveGenerator, Solution};

use super::boards::Problem;
use crate::commands::note;

#[derive(Debug, clap::Args)]
#[command(about = None, long_about = None)]
pub struct OneQueue {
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
}

impl OneQueue {
    /// Builds the same set-up as `tetris run` does from the same options, and returns it with the
    /// pattern that its queue was drawn from.
    pub fn setup(&self, problem: &Problem) -> Result<(Setup, Option<Pattern>), Failure> {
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
            && queue.as_ref().is_none_or(|queue| queue.pattern.is_one_queue() && !queue.then_random)
        {
            refuse(
                "--seed has no effect, because the queue is not a pattern and does not end with ...",
            )
        } else if setup.held.is_some() && !setup.rules.hold {
            refuse("a piece cannot start in hold when hold is disabled")
        } else {
            Ok((setup, queue.map(|queue| queue.pattern)))
        }
    }
}

/// How to play a solution.
pub struct Instructions {
    /// A script for `tetris run`, if a game can play the solution as it stands.
    pub script: Option<String>,
    /// A fumen with a page for each piece, if the board fits fumen's field.
    pub fumen: Option<String>,
    /// A line for each piece with its keys, and then the fumen.
    pub text: String,
}

impl Instructions {
    pub fn of(setup: &Setup, solution: &Solution) -> Self {
        // A game keeps the rows that start full until its first lock, but the solver clears them first.
        let mut cleared = setup.clone();
        let full_rows = cleared.stack.as_mut().map_or(0, Stack::clear_full_rows);
        let script = keys_for(setup, &before_clearing(solution.placements(), full_rows), solution);
        let keys = script.clone().or_else(|| keys_for(&cleared, solution.placements(), solution));
        match (&script, &keys) {
            (Some(_), _) => {}
            (None, Some(_)) => note(
                "note: take the board's full rows out before playing this, because a game clears them only after its first piece",
            ),
            (None, None) => note(
                "warning: no keys are shown, because these rules allow too little time or too few moves to reach the placements",
            ),
        }
        let fumen = fumen_of_moves(&cleared, solution.placements());
        let line = |(index, placement): (usize, &Placement)| {
            format!(
                "  {}  {}\n",
                placement.kind,
                keys.as_ref().map(|keys| shortened(&keys[index])).unwrap_or_default()
            )
        };
        let lines = solution.placements().iter().enumerate().map(line);
        let text = lines.chain(fumen.iter().map(|fumen| format!("\n{fumen}\n"))).collect();
        Self { script: script.map(|keys| keys.join(" ")), fumen, text }
    }
}

fn fumen_of_moves(setup: &Setup, placements: &[Placement]) -> Option<String> {
    let (stack, pieces) =
        (setup.stack.as_ref()?, placements.iter().map(|&each| setup.rules.piece(each)));
    let mut pages = Page::for_moves(stack.clone(), pieces).ok()?;
    pages.extend(pages.is_empty().then_some(Page::new(stack).ok()?));
    Some(fumen::encode(pages))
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

/// The script words that place each piece, found by playing the game. `None` if playing them does
/// not leave the solution's board.
fn keys_for(setup: &Setup, placements: &[Placement], solution: &Solution) -> Option<Vec<String>> {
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
    let mut left = solution.drawing();
    left.clear_full_rows();
    keys.filter(|_| {
        (0..setup.rules.width).all(|x| game.board().column(x) == left.board().column(x))
    })
}
