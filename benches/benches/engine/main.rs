//! Benchmarks the engine's operations against a plain grid, and against other Tetris crates (the
//! peers) that have the same operation.
//!
//! `cargo bench --bench engine` times them. With `-- --instructions [FILTER]` it counts their
//! instructions under valgrind instead.

mod board;
mod game;
mod grid;
mod instructions;

use std::time::Duration;

use criterion::{Criterion, Throughput};

/// One benchmark: many repeats of one operation, by one implementation (the contender).
struct Work {
    group: String,
    contender: &'static str,
    operations: usize,
    /// Runs the benchmark. Every contender in a group must return the same number, which checks
    /// that they did the same work.
    run: Box<dyn FnMut() -> u64>,
}

impl Work {
    fn new(
        group: &str,
        contender: &'static str,
        operations: usize,
        run: impl FnMut() -> u64 + 'static,
    ) -> Self {
        Self { group: group.to_owned(), contender, operations, run: Box::new(run) }
    }

    fn name(&self) -> String {
        format!("{}/{}", self.group, self.contender)
    }
}

fn main() {
    let mut all = [
        board::collision,
        board::clears,
        board::long_game,
        game::whole_pieces,
        game::whole_pentominoes,
    ]
    .map(|make| make())
    .into_iter()
    .flatten()
    .collect::<Vec<_>>();
    if instructions::run_if_asked(&mut all) {
        return;
    }
    let mut criterion = Criterion::default()
        .warm_up_time(Duration::from_millis(500))
        .measurement_time(Duration::from_secs(2))
        .sample_size(30)
        .configure_from_args();
    for contenders in all.chunk_by_mut(|a, b| a.group == b.group) {
        let expected = (contenders[0].run)();
        let mut group = criterion.benchmark_group(&contenders[0].group);
        for work in contenders {
            assert_eq!((work.run)(), expected, "{} did other work", work.name());
            group.throughput(Throughput::Elements(work.operations as u64));
            group.bench_function(work.contender, |bencher| bencher.iter(&mut work.run));
        }
    }
    criterion.final_summary();
}
