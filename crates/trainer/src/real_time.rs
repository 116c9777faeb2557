//! Tunes the evaluation of the bot that plays for tetrises in real time.

use tetris_bot::tuning::REAL_TIME;
use tetris_bot::{Budget, Modern, RealTimeBot};
use tetris_core::rules::ScoreCap;
use tetris_core::{Engine, Game, Rules, Status};
use tetris_search::{InputSpeed, TimedGenerator};

use crate::Arguments;

/// What failing to reach level 999 costs, in points.
const LOSS_IN_TGM: f64 = 150_000.0;

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Which {
    /// From level 18, at 12 taps a second and 21 frames to react
    Nes,
    /// From level 500, which is 20G, at 10 taps a second, on a low board
    Tgm,
}

#[derive(clap::Args)]
pub struct Trial {
    /// Which column of the weights to tune
    game: Which,
    /// Nodes to search for each move
    #[arg(long, default_value_t = 0)]
    nodes: u64,
    /// Games that each candidate plays
    #[arg(long, default_value_t = 4)]
    games: u64,
}

pub fn train(arguments: &Arguments, trial: &Trial) {
    let (column, mut rules, level, taps, reaction) = match trial.game {
        Which::Nes => (0, Rules::nes(), 18, 12, 21),
        Which::Tgm => (1, Rules::tgm(), 500, 10, 0),
    };
    (rules.levels.start, rules.score_cap) = (level, ScoreCap::None);
    if trial.game == Which::Tgm {
        // On the full board, losses are too rare to learn from.
        rules.height = 15;
    }
    let input_speed = InputSpeed::tapping(&rules, taps).expect("the rate is in range");
    let generator = TimedGenerator::new(&rules, input_speed).expect("presets are valid");
    let bot = RealTimeBot::new(Modern::new(Budget::Nodes(trial.nodes)), generator)
        .with_reaction(reaction);
    // Scale each weight's step by that weight's size.
    let weights = |point: &[f64]| -> [i32; REAL_TIME.len()] {
        std::array::from_fn(|row| {
            let start = f64::from(REAL_TIME[row].1[column]);
            let least_step = if REAL_TIME[row].0.contains("too_high") || REAL_TIME[row].0 == "cells"
            {
                4.0
            } else {
                40.0
            };
            (start + point[row] * (start.abs() / 2.0 + least_step)).round() as i32
        })
    };
    let found = arguments.maximise(vec![0.0; REAL_TIME.len()], |point, seed| {
        let points = (0..trial.games).map(|index| {
            let mut game = Engine::new(rules.clone(), seed + index).expect("presets are valid");
            bot.clone().with_weights(weights(point)).play(&mut game, u32::MAX, &mut |_| {});
            let has_failed = trial.game == Which::Tgm && game.view().status() != Status::Won;
            game.view().score() as f64 - if has_failed { LOSS_IN_TGM } else { 0.0 }
        });
        points.sum::<f64>() / trial.games as f64
    });
    for ((name, mut by_game), weight) in REAL_TIME.into_iter().zip(weights(&found)) {
        by_game[column] = weight;
        println!("    {name}: {by_game:?},");
    }
}
