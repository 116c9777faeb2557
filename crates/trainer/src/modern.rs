//! Tuning the search's evaluation. Each candidate duels the present weights, and plays alone.

use tetris_bot::tuning::MODERN;
use tetris_bot::{Budget, Duel, Ending, Modern, Position, Verdict};
use tetris_core::{Engine, Game, Mode, Rules};

use crate::Arguments;

/// What losing a duel costs, in rows of attack. A win is worth as much.
const LOSS: f64 = 15.0;

#[derive(clap::Args)]
pub struct Trial {
    /// For each move
    #[arg(long, default_value_t = 10_000)]
    nodes: u64,
    /// That each candidate plays alone, and half as many in duels
    #[arg(long, default_value_t = 600)]
    pieces: u32,
}

pub fn train(arguments: &Arguments, trial: &Trial) {
    // Each weight moves in proportion to its size.
    let weights = |point: &[f64]| -> [i32; MODERN.len()] {
        std::array::from_fn(|index| {
            let start = f64::from(MODERN[index].1);
            (start + point[index] * (start.abs() / 2.0 + 30.0)).round() as i32
        })
    };
    let champion = Modern::new(Budget::Nodes(trial.nodes));
    let found = arguments.maximise(vec![0.0; MODERN.len()], |point, seed| {
        let bot = champion.clone().with_weights(weights(point));
        let rows = alone(&bot, seed, trial.pieces)
            + in_duels([bot, champion.clone()], seed, trial.pieces / 2);
        rows / (1.5 * f64::from(trial.pieces))
    });
    for ((name, _), weight) in MODERN.iter().zip(weights(&found)) {
        println!("    {name}: {weight},");
    }
}

fn new_game(seed: u64) -> Engine {
    Engine::new(Rules::guideline().in_mode(Mode::Practice), seed).expect("presets are valid")
}

/// Rows of attack, without combos and perfect clears.
fn alone(bot: &Modern, seed: u64, pieces: u32) -> f64 {
    let (mut game, mut rows) = (new_game(seed), 0.0);
    for piece in 0..pieces {
        let best = bot.rank(&Position::of(&game.view())).first().copied();
        match best.and_then(|placement| game.place(placement).ok()) {
            Some(mut outcome) => {
                (outcome.combo, outcome.perfect_clear) = (0, false);
                rows += f64::from(game.rules().attack_for(&outcome));
            }
            None => (game, rows) = (new_game(seed + u64::from(piece)), rows - 2.0 * LOSS),
        }
    }
    rows
}

/// The first bot's attack, and what its wins and losses come to.
fn in_duels([mut bot, mut champion]: [Modern; 2], seed: u64, pieces: u32) -> f64 {
    let new_duel = |seed| Duel::new([new_game(seed + 1), new_game(seed + 2)], seed);
    let attack = |duel: &Duel<Engine>| f64::from(duel.games()[0].view().attack());
    let (mut duel, mut rows) = (new_duel(seed), 0.0);
    for piece in 0..pieces {
        if let Some(Ending { verdict, .. }) = duel.play_round([&mut bot, &mut champion]) {
            rows += attack(&duel) + if verdict == Verdict::Winner(0) { LOSS } else { -LOSS };
            duel = new_duel(seed + 3 * u64::from(piece));
        }
    }
    rows + attack(&duel)
}
