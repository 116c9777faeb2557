//! Rules and settings that no game can start with, and what the error says.

use tetris_core::rules::{Fall, Goal, Gravity, LockReset, LockTrigger, SoftDrop, TickRate};
use tetris_core::{Engine, Handling, Mode, Rules, SoftDropSpeed, Stack, Standard, Tiny};

use crate::support::*;

/// Checks that the changed rules are rejected, with a message that starts with `beginning`: the
/// field and its value.
#[track_caller]
fn assert_refused(rules: &Rules, change: impl FnOnce(&mut Rules), beginning: &str) {
    let rules = changed(rules, change);
    let error = rules.validate().unwrap_err();
    assert!(error.to_string().starts_with(beginning), "{error}");
    assert_eq!(Some(error.field()), beginning.split(' ').next());
    assert_eq!(Engine::new(rules, 0).unwrap_err(), error);
}

#[test]
fn every_preset_is_valid_in_every_mode_at_the_least_and_greatest_size() {
    for (name, rules) in presets() {
        for &mode in Mode::ALL {
            for (width, height) in [(rules.width, rules.height), (4, 4), (64, 60)] {
                let rules = sized(&rules, width, height).in_mode(mode);
                assert_eq!(Engine::new(rules, 0).err(), None, "{name} {mode} {width}x{height}");
            }
        }
    }
}

#[test]
fn a_size_out_of_range_is_refused_with_the_limits() {
    assert_refused(PLAIN, |r| r.width = 3, "width is 3, but must be 4 to 64");
    assert_refused(PLAIN, |r| r.width = 65, "width is 65, but must be 4 to 64");
    assert_refused(PLAIN, |r| r.height = 0, "height is 0, but must be 4 to 60");
    assert_refused(PLAIN, |r| r.height = 61, "height is 61, but must be 4 to 60");
    assert_refused(PLAIN, |r| r.previews = 9, "previews is 9, but must be 0 to 8");
    assert_refused(PLAIN, |r| r.attack.garbage_cap = 0, "attack.garbage_cap is 0,");
    assert_refused(PLAIN, |r| r.attack.garbage_cap = 65, "attack.garbage_cap is 65,");
}

#[test]
fn a_tick_rate_outside_10_to_10000_a_second_is_refused() {
    let rate = |ticks, seconds| move |r: &mut Rules| r.tick_rate = TickRate { ticks, seconds };
    assert_refused(PLAIN, rate(60, 0), "tick_rate.seconds is 0,");
    assert_refused(PLAIN, rate(0, 1), "tick_rate.ticks is 0,");
    assert_refused(PLAIN, rate(19, 2), "tick_rate.ticks is 19, but must be 20 to 20000");
    assert_refused(PLAIN, rate(10_001, 1), "tick_rate.ticks is 10001,");
}

#[test]
fn a_speed_or_a_delay_that_cannot_be_played_is_refused() {
    let fall =
        |rows, ticks| move |r: &mut Rules| r.gravity = Gravity::Constant(Fall { rows, ticks });
    assert_refused(PLAIN, fall(0, 1), "gravity.constant.rows is 0,");
    assert_refused(PLAIN, fall(1, 0), "gravity.constant.ticks is 0,");
    assert_refused(PLAIN, |r| r.drops.soft = SoftDrop::Every(0), "drops.soft.every is 0,");
    assert_refused(PLAIN, |r| r.lock.trigger = LockTrigger::Delay(0), "lock.trigger.delay is 0,");
    assert_refused(PLAIN, |r| r.lock.reset = LockReset::Moves(0), "lock.reset.moves is 0,");
    assert_refused(PLAIN, |r| r.delays.first_fall = 65_535, "delays.first_fall is 65535,");
}

#[test]
fn a_start_level_that_the_rules_lack_is_refused() {
    assert_refused(GUIDELINE, |r| r.levels.start = 0, "levels.start is 0,");
    assert_refused(NES, |r| r.levels.start = 256, "levels.start is 256,");
    assert_refused(TGM, |r| r.levels.start = 999, "levels.start is 999,");
    let no_levels = "levels.start is 5, but must be 0 (these rules have no levels)";
    assert_refused(PLAIN, |r| r.levels.start = 5, no_levels);
}

#[test]
fn a_goal_that_is_already_met_or_out_of_reach_is_refused() {
    assert_refused(PLAIN, |r| r.goal = Goal::Lines(0), "goal.lines is 0, but must be at least 1");
    assert_refused(PLAIN, |r| r.goal = Goal::Seconds(0), "goal.seconds is 0,");
    assert_refused(PLAIN, |r| r.goal = Goal::Seconds(604_801), "goal.seconds is 604801,");
    assert_refused(PLAIN, |r| r.goal = Goal::Dig(0), "goal.dig is 0,");
    assert_refused(PLAIN, |r| r.goal = Goal::Dig(61), "goal.dig is 61,");
    assert_refused(PLAIN, |r| r.goal = Goal::Level(3), "goal.level is 3, but cannot be used");
    assert_refused(GUIDELINE, |r| r.goal = Goal::Level(1), "goal.level is 1,");
    assert_refused(TGM, |r| r.goal = Goal::Level(1000), "goal.level is 1000,");
}

#[test]
fn a_soft_drop_of_no_speed_is_refused() {
    let mut handling = Handling::default();
    handling.soft_drop = SoftDropSpeed::Times(0);
    let error = Engine::builder(GUIDELINE).handling(handling).build().unwrap_err();
    assert!(error.to_string().starts_with("handling.soft_drop.times is 0,"), "{error}");
}

#[test]
fn rules_too_large_for_the_capacity_are_refused() {
    let error = Engine::builder(WIDE).capacity::<Standard>().build().unwrap_err();
    assert_eq!(error.to_string(), "width is 12, but must be 4 to 10");
    let error = Engine::builder(sized(LED, 8, 17)).capacity::<Tiny>().build().unwrap_err();
    assert_eq!(error.to_string(), "height is 17, but must be 4 to 16");
}

#[test]
fn a_starting_board_that_does_not_fit_the_rules_is_refused() {
    let message = |text: &str| {
        let stack: Stack = text.parse().unwrap();
        Engine::builder(GUIDELINE).stack(&stack).build().unwrap_err().to_string()
    };
    assert_eq!(message("X........"), "board width is 9, but must be 10");
    assert_eq!(message(&"X.........\n".repeat(41)), "board rows is 41, but must be 0 to 40");
}
