//! Tunes the bots' weights with CMA-ES, starting from their current weights. The same seed gives
//! the same run.

mod classic;
mod modern;
mod real_time;

use clap::Parser;
use cmaes::{CMAESOptions, DVector, Mode};

#[derive(Parser)]
struct Arguments {
    #[command(subcommand)]
    bot: Bot,
    #[arg(long, global = true, default_value_t = 1)]
    seed: u64,
    #[arg(long, global = true, default_value_t = 100)]
    generations: usize,
    #[arg(long, global = true, default_value_t = 40)]
    population: usize,
    /// How far the first candidates are from the current weights
    #[arg(long, global = true, default_value_t = 0.3)]
    spread: f64,
}

#[derive(clap::Subcommand)]
enum Bot {
    /// Tunes the classic bot, for lines cleared
    Classic(classic::Trial),
    /// Tunes the modern bot's evaluation, by self-play
    Modern(modern::Trial),
    /// Tunes the real-time evaluation that plays for tetrises, for score
    RealTime(real_time::Trial),
}

fn main() {
    let arguments = Arguments::parse();
    match &arguments.bot {
        Bot::Classic(trial) => classic::train(&arguments, trial),
        Bot::Modern(trial) => modern::train(&arguments, trial),
        Bot::RealTime(trial) => real_time::train(&arguments, trial),
    }
}

impl Arguments {
    /// Searches for the point with the highest `fitness`. Returns the mean over the last quarter of
    /// the generations, which evens out the luck of individual games.
    ///
    /// `fitness` gets a point and a seed. The seed is far above any that is used to judge the bots.
    fn maximise(&self, start: Vec<f64>, fitness: impl Fn(&[f64], u64) -> f64 + Sync) -> Vec<f64> {
        let objective = |point: &DVector<f64>| {
            let seed =
                point.iter().fold(self.seed, |seed, value| seed.rotate_left(7) ^ value.to_bits());
            fitness(point.as_slice(), seed >> 2 | 1 << 62)
        };
        let options = CMAESOptions::new(start, self.spread)
            .mode(Mode::Maximize)
            .population_size(self.population);
        let mut search = options
            .seed(self.seed)
            .build(objective)
            .expect("the population and the spread are positive");
        let mut means = vec![search.mean().clone()];
        for generation in 1..=self.generations {
            _ = search.next_parallel();
            let best = search.current_best_individual().map_or(f64::NAN, |best| best.value);
            eprintln!("generation {generation}: best {best:.3}, spread {:.3}", search.sigma());
            means.push(search.mean().clone());
        }
        let last = &means[means.len() * 3 / 4..];
        (last.iter().sum::<DVector<f64>>() / last.len() as f64).as_slice().to_vec()
    }
}
