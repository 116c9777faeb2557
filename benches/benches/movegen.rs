//! The move generator on named boards, from empty to pathological, for all seven pieces.

use std::hint::black_box;
use std::time::Duration;

use criterion::{Criterion, Throughput};
use tetris_core::rules::BlockOut;
use tetris_core::{Board, Kind, Rules, Standard};
use tetris_search::MoveGenerator;

/// A name, the top rows, and how many rows of a well lie under them.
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
        // Every way down takes kicks, and changes sides twice.
        "maze",
        "XXXXXXX... .......... ..X..X..X. ...XXXXXXX .......... .X..X..X.. XXXXXXX... .......... \
         ..X..X..X. ...XXXXXXX .......... .X..X..X.. XXXXXXX... .......... ..X..X..X. X..X..X..X",
        0,
    ),
];

fn main() {
    let tuned = MoveGenerator::new(&Rules::guideline()).unwrap();
    let half_turns = MoveGenerator::new(&Rules::srs_plus()).unwrap();
    // This rule changes nothing on these boards, but the tuned path does not take it.
    let mut untuned = Rules::guideline();
    untuned.top_out.block_out = BlockOut::AtLock;
    let plain = MoveGenerator::new(&untuned).unwrap();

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
        assert_eq!(count(&tuned, &boards), count(&plain, &boards));

        let mut group = criterion.benchmark_group(name);
        for (case, generator, boards) in [
            ("plain search", &plain, &boards[..1]),
            ("one board", &tuned, &boards[..1]),
            ("32 boards", &tuned, &boards[..]),
            ("32 boards with half turns", &half_turns, &boards[..]),
        ] {
            group.throughput(Throughput::Elements(7 * boards.len() as u64));
            group.bench_function(case, |bencher| bencher.iter(|| count(generator, boards)));
        }
    }
    criterion.final_summary();
}
