//! Tunes the weights that play for tetrises in real time at 20G, for score.

use tetris_bot::{Budget, Modern, RealTimeBot};
use tetris_core::{Engine, Game, Rules, Status};
use tetris_search::{InputSpeed, TimedGenerator};

use crate::Run;
use crate::evolution::{Evolution, Table, moved};
use crate::guesses::TGM;

const EVOLUTION: Evolution = Evolution { generations: 30, population: 24, spread: 0.25 };
const GAMES: u64 = 4;
/// What failing to reach level 999 costs, in points.
const LOSS: f64 = 250_000.0;

pub fn train(run: &Run) -> Table {
    let mut rules = Rules::tgm();
    // 20G starts at level 500. On the full board, losses are too rare to learn from.
    (rules.levels.start, rules.height) = (500, 15);
    let input_speed = InputSpeed::tapping(&rules, 10).expect("the rate is in range");
    let generator = TimedGenerator::new(&rules, input_speed).expect("presets are valid");
    let bot = RealTimeBot::new(Modern::new(Budget::Nodes(0)), generator);
    let weights = |point: &[f64]| -> [i32; TGM.len()] {
        std::array::from_fn(|row| {
            let (name, guess) = TGM[row];
            moved(
                guess,
                point[row],
                if name.contains("too_high") || name == "cells" { 4.0 } else { 40.0 },
            )
        })
    };
    let found = EVOLUTION.maximise(run, vec![0.0; TGM.len()], |point, seed| {
        let points = (0..GAMES).map(|index| {
            let mut game = Engine::new(rules.clone(), seed + index).expect("presets are valid");
            bot.clone().with_weights(weights(point)).play(&mut game, u32::MAX, &mut |_| {});
            game.view().score() as f64
                - if game.view().status() == Status::Won { 0.0 } else { LOSS }
        });
        points.sum::<f64>() / GAMES as f64
    });
    TGM.iter().zip(weights(&found)).map(|(&(name, _), weight)| (name, weight.to_string())).collect()
}
