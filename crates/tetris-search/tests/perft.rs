//! Leaf counts on which several independent generators agree. The deep ones need a release build:
//! `cargo test --release -p tetris-search --test perft -- --ignored`.

use serde_json::Value;
use tetris_core::rotation::Spins;
use tetris_core::{Board, Kind, Rules, Standard};
use tetris_search::{MoveGenerator, PerftError, perft};

const SHALLOW_LEAVES: u64 = 500_000;

fn count(rows: &str, queue: &str, threads: usize) -> Result<u64, PerftError> {
    let mut rules = Rules::guideline();
    rules.spins = Spins::None;
    let generator = MoveGenerator::new(&rules).unwrap().with_spawn_row(19);
    let queue: Vec<Kind> = queue.chars().map(|letter| Kind::from_letter(letter).unwrap()).collect();
    perft(&generator, &Board::<Standard>::parse(rows, 10, 20).unwrap(), &queue, threads)
}

/// Returns how many counts it checked.
fn check_vectors(wanted: impl Fn(u64) -> bool) -> usize {
    let cases: Vec<Value> = serde_json::from_str(include_str!("vectors/perft.json")).unwrap();
    let mut checked = 0;
    for case in cases {
        let rows: Vec<String> = serde_json::from_value(case["rows"].clone()).unwrap();
        let counts: Vec<u64> = serde_json::from_value(case["counts"].clone()).unwrap();
        for (depth, leaves) in (1..).zip(counts).filter(|&(_, leaves)| wanted(leaves)) {
            let queue = &case["queue"].as_str().unwrap()[..depth];
            for threads in [1, 2] {
                let found = count(&rows.join("\n"), queue, threads);
                assert_eq!(found, Ok(leaves), "{} at depth {depth}", case["name"]);
            }
            checked += 1;
        }
    }
    checked
}

#[test]
fn shallow_counts() {
    assert!(check_vectors(|leaves| leaves <= SHALLOW_LEAVES) > 40);
}

#[test]
#[ignore = "billions of leaves"]
fn deep_counts() {
    assert!(check_vectors(|leaves| leaves > SHALLOW_LEAVES) > 10);
    for (queue, leaves) in [
        ("TIOLJSZ", 2_785_677_550),
        ("ZTIOLJS", 2_741_273_038),
        ("SZTIOLJ", 2_740_055_656),
        ("JSZTIOL", 2_801_460_686),
        ("LJSZTIO", 2_852_978_763),
        ("OLJSZTI", 2_689_379_684),
    ] {
        assert_eq!(count("", queue, 0), Ok(leaves), "{queue}");
    }
}

#[test]
fn an_empty_queue_has_one_leaf_and_an_endless_one_is_refused() {
    assert_eq!(count("", "", 1), Ok(1));
    assert_eq!(count("", &"O".repeat(101), 1), Err(PerftError::TooDeep(101)));
}
