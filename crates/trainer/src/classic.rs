//! Trains the classic bot's weights.

use tetris_bot::Classic;
use tetris_bot::tuning::CLASSIC;

use crate::Arguments;

#[derive(clap::Args)]
pub struct Trial {
    /// The board's height. Games on a lower board are far shorter, and give nearly the same weights
    #[arg(long, default_value_t = 8)]
    height: u8,
    /// Games that each candidate plays
    #[arg(long, default_value_t = 50)]
    games: u64,
}

pub fn train(arguments: &Arguments, trial: &Trial) {
    let start = CLASSIC.iter().map(|&(_, weight)| weight.into()).collect();
    let found = arguments.maximise(start, |point, seed| {
        let bot = Classic::with_weights(point.iter().map(|&weight| weight as f32).collect());
        let play = |game| {
            bot.run(10, trial.height, seed + game, u64::MAX)
                .expect("a height within the limits")
                .lines
        };
        (0..trial.games).map(play).sum::<u64>() as f64 / trial.games as f64
    });
    for ((name, _), weight) in CLASSIC.iter().zip(found) {
        println!("    ({name:?}, {weight:.3}),");
    }
}
