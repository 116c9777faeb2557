//! Trains the network for the NES from nothing, by playing.
//!
//! For each piece, the network learns to say of the board before it what the best steering turned out
//! to be worth, by its own values of the boards after it. This is fitted value iteration.

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use tetris_bot::tuning::Network;
use tetris_bot::tuning::nes::{
    Choice, Chooser, OUTPUT_WORTH, Odds, Stage, State, best_choice, odds_after,
};
use tetris_core::Kind;

use crate::Run;
use crate::learner::{Example, Learner, Lessons};

const PIECES: u64 = 140_000_000;
const LESSONS: Lessons = Lessons { memory: 8000, repeats: 2, highest_rate: 0.0005 };
/// Games take turns, so that a batch holds many different boards.
const GAMES_AT_ONCE: usize = 64;
/// The mean length of a game, so that every stage is met even while the network plays badly.
const PIECES_IN_A_GAME: u32 = 300;
/// One piece in this many is misplaced, so that the network also meets the boards that it would avoid.
const PIECES_FOR_A_SLIP: u32 = 150;
/// At first each value is pulled this far towards par, or errors would take very long to die out.
const FIRST_PULL: f32 = 0.004;

pub fn train(run: &Run) -> Network {
    let (mut random, mut chooser) = (ChaCha8Rng::seed_from_u64(run.seed), Chooser::default());
    let mut games: Vec<_> = (0..GAMES_AT_ONCE).map(|_| new_game(&mut random)).collect();
    let mut learner = Learner::new(chooser.inputs(&games[0].0).count(), LESSONS, &mut random);
    let pieces = run.share_of(PIECES);
    for piece in 0..pieces {
        let (state, kind) = &mut games[piece as usize % GAMES_AT_ONCE];
        let done = piece as f32 / pieces as f32;
        let choices = chooser.choices(&learner.network, state, *kind);
        let best = chooser.best_steering(&choices, odds_after(*kind));
        let top_out = -state.stage.par();
        let points = best.map_or(top_out as f32, |(_, value)| {
            value.max(top_out) as f32 * (1.0 - FIRST_PULL * (1.0 - done))
        });
        let value = points / OUTPUT_WORTH as f32;
        // Ruined boards differ by far more than good ones, and would take up all of the network.
        let importance = 1.0 / (1.0 + (-value - 0.5).max(0.0));
        let example = Example::new(chooser.inputs(state)).with(*kind as usize, value, importance);
        learner.learn(example, done, &mut random);

        let preview = draw(odds_after(*kind), &mut random);
        let best = best.and_then(|(steering, _)| best_choice(&choices, steering, preview));
        (*state, *kind) = match best {
            None => new_game(&mut random),
            _ if random.random_ratio(1, PIECES_IN_A_GAME) => new_game(&mut random),
            _ if random.random_ratio(1, PIECES_FOR_A_SLIP) => {
                (slip(&choices, preview, &mut random), preview)
            }
            Some(best) => (choices[best].after, preview),
        };
        run.report(piece, pieces, || {
            format!("expects {} points", expected(&learner.network, &mut chooser))
        });
    }
    learner.network
}

/// The start of the game or any point of it, with a few rows ready for a tetris on the right.
fn new_game(random: &mut ChaCha8Rng) -> (State, Kind) {
    let lines =
        random.random_range(0..Stage::LAST_LINES * 3 / 2).saturating_sub(Stage::LAST_LINES / 2);
    let (mut columns, rows) = ([0; 10], random.random_range(0..6u32));
    columns[..9].fill_with(|| (1 << (rows + random.random_range(0..2u32))) - 1);
    (State { columns, stage: Stage::after_lines(lines) }, draw([1; 7], random))
}

/// The best of four random choices.
fn slip(choices: &[Choice], preview: Kind, random: &mut ChaCha8Rng) -> State {
    let drawn = (0..4).map(|_| &choices[random.random_range(0..choices.len() as u32) as usize]);
    drawn.max_by_key(|choice| choice.values[preview as usize]).expect("four were drawn").after
}

fn draw(odds: Odds, random: &mut ChaCha8Rng) -> Kind {
    let mut left = random.random_range(0..odds.iter().sum::<i32>());
    let drawn = Kind::ALL.into_iter().find(|&kind| {
        left -= odds[kind as usize];
        left < 0
    });
    drawn.expect("the draw is less than the sum of the odds")
}

/// What the network expects of a whole game.
fn expected(network: &Network, chooser: &mut Chooser) -> i32 {
    let start = State { columns: [0; 10], stage: Stage::after_lines(0) };
    let choices = chooser.choices(network, &start, Kind::T);
    let above_par =
        chooser.best_steering(&choices, odds_after(Kind::T)).map_or(0, |(_, value)| value);
    start.stage.par() + above_par
}
