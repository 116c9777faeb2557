//! The points and levels of the NES game.

use tetris_core::Orientation::{East, North};
use tetris_core::Rules;

use crate::support::*;
use crate::vectors::*;

#[test]
fn a_clear_scores_its_points_times_one_more_than_the_level() {
    for (lines, points) in (1..).zip(numbers(&NES_DATA["line_points"])) {
        for level in [0, 1, 9, 19, 29] {
            let mut game = game(&at_level(NES, level), &well(lines), "I");
            assert_eq!(game.put(East, 9).points, points * (level + 1));
            assert_eq!(game.view().score(), u64::from(points * (level + 1)));
        }
    }
}

#[test]
fn a_clear_that_raises_the_level_scores_at_the_new_one() {
    let mut game = game(&narrow(NES), "", &"I".repeat(10));
    let points = Vec::from_iter((0..10).map(|_| game.put(North, 0).points));
    assert_eq!(points, [40, 40, 40, 40, 40, 40, 40, 40, 40, 80]);
}

#[test]
fn the_score_stops_at_its_cap() {
    let mut game = game(&at_level(NES, 255), &well(16), "IIII");
    let scores = [(); 4].map(|()| {
        game.put(East, 9);
        game.view().score()
    });
    // The third tetris raises the level.
    assert_eq!(scores, [307_200, 614_400, 922_800, number(&NES_DATA["score_cap"]).into()]);
}

#[test]
fn every_start_level_rises_at_its_listed_line_and_then_every_ten() {
    for (start, first) in (0..).zip(numbers(&NES_DATA["first_level_up_lines"]["values"])) {
        let mut game = game(&narrow(&at_level(NES, start)), "", &"I".repeat(200));
        for lines in 1..=first + 30 {
            game.put(North, 0);
            let rises = (first..=lines).step_by(10).count() as u32;
            assert_eq!(game.view().level(), start + rises, "{lines} lines from level {start}");
        }
    }
}

/// Each line count, up to `lines`, at which the level rises.
fn rises(rules: &Rules, start: u32, lines: u32) -> Vec<u32> {
    let mut game = game(&narrow(&at_level(rules, start)), "", &"I".repeat(lines as usize + 1));
    let raises_the_level = |_: &u32| {
        let before = game.view().level();
        game.put(North, 0);
        game.view().level() > before
    };
    (1..=lines).filter(raises_the_level).collect()
}

#[test]
fn high_start_levels_rise_when_the_digits_of_the_line_count_pass_them() {
    let firsts = [(20, 150), (24, 190), (25, 200), (26, 200), (29, 200), (31, 200), (32, 210)];
    for (start, first) in firsts.into_iter().chain([(41, 300), (47, 300), (48, 310), (130, 10)]) {
        assert_eq!(rises(NES, start, first + 10), [first, first + 10], "from level {start}");
    }
    assert_eq!(rises(&uncorrected(NES), 29, 250), [240, 250]);
}

/// Known from games played that far: after a level 18 start, level 235 lasts 810 lines.
#[test]
fn level_235_lasts_810_lines() {
    let rises = rises(NES, 18, 3110);
    assert_eq!(rises[235 - 19..], [2290, 3100, 3110]);
}

#[test]
fn from_level_29_gravity_can_lock_a_soft_drop_and_cost_it_a_point() {
    let score =
        |rules| play(&at_level(rules, 29), "", "ZT", "+soft 1 -soft 2 +soft 26").view().score();
    assert_eq!((score(NES), score(&uncorrected(NES))), (6, 7));
}

fn drop_points(queue: &str, script: &str) -> u64 {
    let mut game = play(NES, "", queue, script);
    assert_eq!(game.view().score(), 0, "drop points come with the lock");
    game.ticks_to_lock();
    game.view().score()
}

#[test]
fn the_soft_drop_that_locks_a_piece_scores_a_point_a_row() {
    // The console's faulty decimal arithmetic would give 13.
    assert_eq!(drop_points("IT", "+soft"), 19);
}

#[test]
fn letting_go_of_down_forfeits_the_rows_so_far() {
    assert_eq!(drop_points("IT", "+soft 11 -soft 1 +soft"), 14);
    assert_eq!(drop_points("IT", "+soft 11 -soft"), 0);
}
