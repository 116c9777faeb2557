//! Tunes a table of weights with CMA-ES, starting from rough guesses.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use cmaes::{CMAESOptions, DVector, Mode};

use crate::Run;

/// Each weight's name, and its value as Rust source.
pub type Table = Vec<(&'static str, String)>;

pub struct Evolution {
    pub generations: u64,
    pub population: usize,
    /// How far the first candidates are from the start.
    pub spread: f64,
}

impl Evolution {
    /// Searches for the point with the highest `fitness`. Returns the mean over the last quarter of
    /// the generations, which evens out the luck of individual games.
    ///
    /// `fitness` gets a point and a seed. The seed is the same for a whole generation, so that luck
    /// favours no candidate, and is far above any that is used to judge the bots.
    pub fn maximise(
        &self,
        run: &Run,
        start: Vec<f64>,
        fitness: impl Fn(&[f64], u64) -> f64 + Sync,
    ) -> Vec<f64> {
        let seed = AtomicU64::new(0);
        let objective = |point: &DVector<f64>| fitness(point.as_slice(), seed.load(Relaxed));
        let options = CMAESOptions::new(start, self.spread)
            .mode(Mode::Maximize)
            .population_size(self.population);
        let mut search = options
            .seed(run.seed)
            .build(objective)
            .expect("the population and the spread are positive");
        let (generations, mut means) = (run.share_of(self.generations), Vec::new());
        for generation in 0..generations {
            seed.store(1 << 62 | (run.seed % (1 << 16)) << 44 | generation << 24, Relaxed);
            _ = search.next_parallel();
            let best = search.current_best_individual().map_or(f64::NAN, |best| best.value);
            run.report(generation, generations, || {
                format!("best {best:.3}, spread {:.3}", search.sigma())
            });
            means.push(search.mean().clone());
        }
        let last = &means[means.len() * 3 / 4..];
        (last.iter().sum::<DVector<f64>>() / last.len() as f64).as_slice().to_vec()
    }
}

/// A guess, moved by `steps` that grow with its size and are at least `least_step`.
pub fn moved(guess: i32, steps: f64, least_step: f64) -> i32 {
    guess + (steps * (f64::from(guess.abs()) / 2.0 + least_step)).round() as i32
}
