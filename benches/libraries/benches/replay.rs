//! Reading and verifying replays of up to a million pieces, and seeking in an hour-long one.

use std::hint::black_box;
use std::time::Duration;

use criterion::{BatchSize, Criterion, Throughput};
use tetris_core::Mode;
use tetris_formats::{Playback, Replay};

use self::recording::{PIECES_IN_AN_HOUR, recorded};

#[path = "shared/recording.rs"]
mod recording;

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
        let bytes = recorded(PIECES_IN_AN_HOUR, mode);
        let watching = allocation_counter::measure(|| drop(open(&bytes))).bytes_max;
        println!("An hour of {mode}: {watching} bytes to watch");
        let mut playback = open(&bytes);
        let ticks = playback.replay().ticks();
        assert!(ticks > 3_600_000);
        criterion.bench_function(&format!("seek in an hour/{mode}"), |bencher| {
            let somewhere = || rand::random_range(0..ticks);
            bencher.iter_batched(somewhere, |tick| playback.seek(tick), BatchSize::SmallInput);
        });
    }
    criterion.final_summary();
}
