//! Tunes the classic bot's weights, for lines cleared.

use tetris_bot::Classic;

use crate::Run;
use crate::evolution::{Evolution, Table};
use crate::guesses::CLASSIC;

const EVOLUTION: Evolution = Evolution { generations: 120, population: 40, spread: 0.5 };
/// Games on a board this low are far shorter than on the usual 10, and give nearly the same weights.
const HEIGHT: u8 = 9;
const GAMES: u64 = 50;

pub fn train(run: &Run) -> Table {
    let start = CLASSIC.iter().map(|&(_, weight)| weight).collect();
    let found = EVOLUTION.maximise(run, start, |point, seed| {
        let bot = Classic::with_weights(point.iter().map(|&weight| weight as f32).collect());
        let play = |game| {
            bot.run(10, HEIGHT, seed + game, u64::MAX).expect("a height within the limits").lines
        };
        (0..GAMES).map(play).sum::<u64>() as f64 / GAMES as f64
    });
    CLASSIC.iter().zip(found).map(|(&(name, _), weight)| (name, format!("{weight:.3}"))).collect()
}
