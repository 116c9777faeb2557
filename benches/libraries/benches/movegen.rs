//! The move generator on named boards, from empty to pathological, for all seven pieces.

use std::hint::black_box;
use std::time::Duration;

use criterion::{Criterion, Throughput};
use tetris_core::rotation::Kicks;
use tetris_core::{Board, Kind, Rules, Standard};
use tetris_search::MoveGenerator;

/// Each board's name, its top rows, and how many rows with a well on the right go under them.
const BOARDS: [(&str, &str, usize); 6] = [
    ("empty", "", 0),
    ("tsd_slot", "XX........ X...XXXXXX XX.XXXXXXX", 0),
    (
        "long_tucks",
        "XXXXXX.... .......... .......... ....XXXXXX .......... .......... XXX.XXX.XX",
        0,
    ),
    ("cheese", "..X...X... X.XX..XX.X XX.XXXXXXX XXXXXXX.XX X.XXXXXXXX XXXX.XXXXX XXXXXXXX.X", 0),
    ("tall_well", "XX...X.... XXX..XX...", 16),
    (
        // Every path to the bottom needs kicks, and changes sides twice.
        "maze",
        "XXXXXXX... .......... ..X..X..X. ...XXXXXXX .......... .X..X..X.. XXXXXXX... .......... \
         ..X..X..X. ...XXXXXXX .......... .X..X..X.. XXXXXXX... .......... ..X..X..X. X..X..X..X",
        0,
    ),
];

fn main() {
    let stock = MoveGenerator::new(&Rules::guideline()).unwrap();
    let half_turns = MoveGenerator::new(&Rules::srs_plus()).unwrap();
    let all_spins = MoveGenerator::new(&Rules::league()).unwrap();
    let mut nearby = Rules::guideline();
    nearby.rotation.kicks = Kicks::Nearby;
    let long_kicks = MoveGenerator::new(&nearby).unwrap();

    let mut criterion = Criterion::default()
        .warm_up_time(Duration::from_millis(300))
        .measurement_time(Duration::from_secs(1))
        .sample_size(30)
        .configure_from_args();
    for (name, top, well) in BOARDS {
        let rows: Vec<_> = top.split_whitespace().chain(vec!["XXXXXXXXX."; well]).collect();
        let boards = vec![Board::<Standard>::parse(&rows.join("\n"), 10, 20).unwrap(); 32];
        let count = |generator: &MoveGenerator, boards| -> u64 {
            Kind::ALL.map(|kind| generator.count_moves(black_box(boards), kind)).iter().sum()
        };
        let count_plainly = || -> usize {
            Kind::ALL.map(|kind| stock.plain_moves(black_box(&boards[0]), kind).len()).iter().sum()
        };
        assert_eq!(count(&stock, &boards), 32 * count_plainly() as u64);

        let mut group = criterion.benchmark_group(name);
        group.throughput(Throughput::Elements(7));
        group.bench_function("plain search", |bencher| bencher.iter(count_plainly));
        for (case, generator, boards) in [
            ("one board", &stock, &boards[..1]),
            ("32 boards", &stock, &boards[..]),
            ("32 boards with half turns", &half_turns, &boards[..]),
            ("32 boards with all-spins", &all_spins, &boards[..]),
            ("32 boards with twelve kicks a turn", &long_kicks, &boards[..]),
        ] {
            group.throughput(Throughput::Elements(7 * boards.len() as u64));
            group.bench_function(case, |bencher| bencher.iter(|| count(generator, boards)));
        }
    }
    criterion.final_summary();
}
