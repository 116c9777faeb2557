//! The `tetris bot` command, and the options and helpers shared by all commands that run bots.

use std::cell::Cell;
use std::io;
use std::time::Duration;

use rayon::prelude::*;
use tetris_app::launch::{Failure, within};
use tetris_bot::{Budget, Modern, protocol};

use super::players::Player;

const DEFAULT_NODES: u64 = 50_000;

#[derive(Debug, clap::Args)]
pub struct Thinking {
    /// Boards that the modern bot may search per move, which gives repeatable results [default:
    /// 50000]
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = within(1..=u64::MAX), conflicts_with = "think")]
    nodes: Option<u64>,
    /// Milliseconds that a bot may take for a move
    #[arg(long, value_name = "MS", allow_negative_numbers = true, value_parser = within(1..=600_000u64))]
    think: Option<u64>,
}

impl Thinking {
    pub fn time(&self) -> Option<Duration> {
        self.think.map(Duration::from_millis)
    }

    pub fn has_nodes(&self) -> bool {
        self.nodes.is_some()
    }

    /// Rejects `--nodes` or `--think` if none of these bots would use it.
    pub fn check_use(&self, players: &[&Player]) -> Result<(), Failure> {
        let refuse = |cause: &str| Err(Failure::Usage(cause.to_owned()));
        if self.has_nodes() && !players.contains(&&Player::Modern) {
            refuse("--nodes applies only to the modern bot; a tbp: bot takes --think")
        } else if self.think.is_some() && players.iter().all(|&player| *player == Player::Classic) {
            refuse("--think cannot be used with the classic bot, which does not search")
        } else {
            Ok(())
        }
    }

    pub fn budget(&self) -> Budget {
        self.time().map_or(Budget::Nodes(self.nodes.unwrap_or(DEFAULT_NODES)), Budget::Time)
    }
}

#[derive(Debug, clap::Args)]
pub struct Workers {
    /// Threads to use [default: one for each core]
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = within(1..=256usize))]
    threads: Option<usize>,
}

impl Workers {
    pub fn count(&self) -> usize {
        self.threads.unwrap_or_else(|| std::thread::available_parallelism().map_or(1, usize::from))
    }

    /// Plays games in parallel, with a progress bar if stderr is a terminal. Each game keeps
    /// `cores` cores busy. `play` gets the game's index, and a callback to call after each of its
    /// `steps`.
    pub fn play<T: Send>(
        &self,
        games: u64,
        steps: u64,
        cores: usize,
        play: impl Fn(u64, &dyn Fn()) -> Result<T, Failure> + Sync,
    ) -> Result<Vec<T>, Failure> {
        let bar = super::progress_bar(games.saturating_mul(steps));
        let pool =
            rayon::ThreadPoolBuilder::new().num_threads((self.count() / cores).max(1)).build();
        let pool =
            pool.map_err(|error| Failure::Fault(format!("the threads could not start: {error}")))?;
        let play_one = |index: usize| {
            let taken = Cell::new(0);
            let played = play(index as u64, &|| {
                taken.set(taken.get() + 1);
                bar.inc(1);
            });
            bar.inc(steps.saturating_sub(taken.get()));
            played
        };
        let all = pool.install(|| {
            (0..games as usize).into_par_iter().with_max_len(1).map(play_one).collect()
        });
        bar.finish_and_clear();
        all
    }
}

/// The mean and its standard error. With only one sample, the error is 0.
pub fn mean_and_error(samples: impl ExactSizeIterator<Item = f64> + Clone) -> (f64, f64) {
    let count = samples.len() as f64;
    let mean = samples.clone().sum::<f64>() / count;
    let variance =
        samples.map(|sample| (sample - mean).powi(2)).sum::<f64>() / (count - 1.0).max(1.0);
    (mean, (variance / count).sqrt())
}

pub fn serve(thinking: &Thinking) -> Result<(), Failure> {
    Ok(protocol::serve(
        &mut Modern::new(thinking.budget()),
        "tetris modern",
        io::stdin().lock(),
        io::stdout().lock(),
    )?)
}
