//! How fast the bots think, and the most memory that a search takes. `tetris sim` and
//! `tetris match` measure how well they play.

use std::hint::black_box;

use criterion::{Criterion, Throughput};
use tetris_bot::{Budget, Classic, Modern, Policy, Position};
use tetris_core::{Engine, Game, Rules};

fn after_twenty_pieces(width: u8) -> Position {
    let mut rules = Rules::guideline();
    rules.width = width;
    let mut game = Engine::new(rules, 1).unwrap();
    for _ in 0..20 {
        game.place(Modern::new(Budget::Nodes(5000)).rank(&Position::of(&game.view()))[0]).unwrap();
    }
    Position::of(&game.view())
}

fn main() {
    let mut criterion = Criterion::default().sample_size(20).configure_from_args();
    for width in [10, 11] {
        let position = after_twenty_pieces(width);
        let most = allocation_counter::measure(|| {
            _ = Modern::new(Budget::Nodes(tetris_benches::sized(u64::MAX, 1000))).rank(&position)
        });
        println!("With no limit on nodes, {width} wide: {} MB", most.bytes_max / 1_000_000);
    }
    let mut group = criterion.benchmark_group("classic");
    for policy in [Policy::Dt10, Policy::Trained] {
        let run = || Classic::new(policy).run(10, 10, black_box(1), 20_000).unwrap();
        group.throughput(Throughput::Elements(run().pieces));
        group.bench_function(format!("{policy:?}"), |bencher| bencher.iter(run));
    }
    group.finish();
    let (bot, position) = (Modern::new(Budget::Nodes(100_000)), after_twenty_pieces(10));
    criterion
        .bench_function("modern/100,000 nodes", |bencher| bencher.iter(|| bot.rank(&position)));
    criterion.final_summary();
}
