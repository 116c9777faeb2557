//! Playing a rule set at another tick rate.

use tetris_core::rules::{Fall, Gravity, Tables};
use tetris_core::{Engine, Event, Game, Rules};

use crate::support::*;

/// The seconds from each event to the next, for a piece that falls, locks and clears a row unaided.
fn seconds_between_events(rules: &Rules) -> Vec<f64> {
    let row = "X".repeat(rules.width.into());
    let (board, mut times) = (stack(rules, &row), vec![0.0]);
    let pieces = tetris_core::factory::from_iter(rules.kinds().skip(1));
    let mut game = Engine::builder(rules.clone()).stack(&board).factory(pieces).build().unwrap();
    while game.view().pieces() == 0 || game.view().piece().is_none() {
        let mut has_changed = false;
        game.advance(1, &mut |event| {
            has_changed |= matches!(event, Event::Fell(_) | Event::Locked(_) | Event::Spawned(_))
        });
        times.extend(has_changed.then(|| game.view().time().as_secs_f64()));
    }
    times.windows(2).map(|pair| pair[1] - pair[0]).collect()
}

#[test]
fn every_preset_keeps_its_times_in_seconds() {
    static DELAYS: Tables = Tables::builder()
        .lock_delays(&[(1, 900)])
        .entry_delays(&[(5, 9)])
        .clear_delays(&[(1, 400)])
        .build();
    let presets = all_presets().filter(|(_, rules)| has_gravity(rules));
    for (name, rules) in presets.chain([("tables", Rules::guideline().with_tables(&DELAYS))]) {
        let expected = seconds_between_events(&rules);
        for rate in [30, 60, 144, 1000] {
            let times = seconds_between_events(&rules.clone().at_tick_rate(500).at_tick_rate(rate));
            // The NES's line clear varies by three frames, with the tick of the lock.
            let slack = 1.5 / f64::from(rate.min(500))
                + if name.starts_with("nes") { 0.08 } else { 0.0 }
                + rules.tick_rate.duration_of(1).as_secs_f64();
            assert_eq!(times.len(), expected.len(), "{name} at {rate}");
            assert!(
                times.iter().zip(&expected).all(|(a, b)| (a - b).abs() <= slack),
                "{name} at {rate}: {times:?} {expected:?}"
            );
        }
    }
}

#[test]
fn repeats_soft_drops_and_garbage_keep_their_times_too() {
    let fine = Rules::tgm().at_tick_rate(600);
    assert_eq!(play(&fine, "", "T", "+left").shift_frames(170), [0, 150, 160]);
    assert_eq!(play(&fine, "", "T", "+soft").fall_frames(30), [9, 19, 29]);
    assert_eq!(Rules::guideline().at_tick_rate(60).attack.garbage_wait, 20);
}

#[test]
fn a_constant_speed_stays_exact_or_as_near_as_it_fits() {
    assert_eq!(
        Rules::led().at_tick_rate(60).gravity,
        Gravity::Constant(Fall { rows: 1, ticks: 30 })
    );
    let odd = changed(NES, |rules| rules.gravity = Gravity::Constant(Fall { rows: 1, ticks: 7 }));
    let Gravity::Constant(Fall { rows, ticks }) = odd.at_tick_rate(1000).gravity else { panic!() };
    assert!((f64::from(ticks) / f64::from(rows) - 116.475).abs() < 0.05, "{rows} in {ticks}");
}

#[test]
fn a_rate_out_of_range_is_refused_when_the_game_starts() {
    for rate in [0, 9, u32::MAX] {
        assert_eq!(
            Engine::new(Rules::nes().at_tick_rate(rate), 0).unwrap_err().field(),
            "tick_rate.ticks"
        );
    }
}
