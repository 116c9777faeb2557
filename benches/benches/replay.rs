//! Reading and verifying replays of up to a million pieces, and seeking in an hour-long one.

use std::hint::black_box;
use std::time::Duration;

use criterion::{BatchSize, Criterion, Throughput};
use tetris_core::rules::{Fall, Gravity};
use tetris_core::{Button, Game, Mode, Rules};
use tetris_formats::{Playback, Recorder, Replay, Setup};

/// Nearly three pieces a second, each key pressed and released at its own tick.
fn recorded(pieces: usize, mode: Mode) -> Vec<u8> {
    let mut rules = Rules::guideline();
    rules.gravity = Gravity::Constant(Fall { rows: 1, ticks: 1000 });
    let mut game = Recorder::start(Setup::new(rules.in_mode(mode), 1)).unwrap();
    for key in tetris_benches::game(1, pieces).into_iter().flat_map(tetris_benches::keys_for) {
        game.wait(40);
        game.press(key);
        game.wait(if key == Button::HardDrop { 50 } else { 30 });
        game.release(key);
    }
    assert!(mode == Mode::Sprint || game.view().pieces() as usize == pieces, "the bot lost");
    game.replay().to_bytes()
}

fn open(bytes: &[u8]) -> Playback {
    Playback::new(Replay::from_bytes(bytes).unwrap()).unwrap()
}

fn main() {
    let mut criterion = Criterion::default()
        .warm_up_time(Duration::from_millis(500))
        .sample_size(10)
        .configure_from_args();
    println!("A 40-line sprint takes {} bytes", recorded(120, Mode::Sprint).len());
    for pieces in tetris_benches::sized([10_000, 100_000, 1_000_000], [10, 100, 1000]) {
        let bytes = recorded(pieces, Mode::Endless);
        let verify = || Replay::from_bytes(black_box(&bytes)).unwrap().verify().unwrap();
        let verifying = allocation_counter::measure(|| drop(verify())).bytes_max;
        let watching = allocation_counter::measure(|| drop(open(&bytes))).bytes_max;
        println!(
            "{pieces} pieces: {} bytes of file, {verifying} to verify, {watching} to watch",
            bytes.len()
        );
        let mut group = criterion.benchmark_group("verify");
        group.throughput(Throughput::Elements(pieces as u64));
        group.bench_function(pieces.to_string(), |bencher| bencher.iter(verify));
    }
    for mode in [Mode::Endless, Mode::Practice] {
        let mut playback = open(&recorded(13_000, mode));
        let ticks = playback.replay().ticks();
        assert!(ticks > 3_600_000);
        criterion.bench_function(&format!("seek in an hour/{mode}"), |bencher| {
            let somewhere = || rand::random_range(0..ticks);
            bencher.iter_batched(somewhere, |tick| playback.seek(tick), BatchSize::SmallInput);
        });
    }
    criterion.final_summary();
}
