//! Different ways to play one game, which must all come out the same.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::TestCaseResult;
use tetris_core::rotation::{Kicks, Shapes};
use tetris_core::rules::{ComboTable, Goal, Growth};
use tetris_core::{Capacity, Engine, Event, Game, Input, Standard, Tiny};

use crate::generate::{Act, Setup, Step, play, rules, rules_of_tetrominoes, setups, steps};
use crate::runner::check;
use crate::seen::Seen;

#[test]
fn the_same_seed_and_inputs_give_the_same_game() {
    check(200, (setups(rules()), steps(u32::MAX)), |(setup, steps)| {
        let (mut game, mut record) = (setup.seeded(), Vec::new());
        for step in steps {
            record.extend(step.acts(&game).into_iter().map(|act| (act, play(&mut game, act))));
        }
        let mut replay = setup.seeded();
        for (act, events) in record {
            prop_assert_eq!(play(&mut replay, act), events);
        }
        prop_assert_eq!(Seen::of(&replay.view()), Seen::of(&game.view()));
        Ok(())
    });
}

#[test]
fn splitting_an_advance_changes_nothing() {
    let cuts = vec(prop_oneof![0..=2u32, 0..=50u32, any::<u32>()], 1..12);
    check(300, (setups(rules()), steps(u32::MAX), cuts), |(setup, steps, cuts)| {
        let (mut whole, mut split) = (setup.seeded(), setup.seeded());
        for step in steps {
            for act in step.acts(&whole) {
                let events = parts(act, &cuts).into_iter().flat_map(|part| play(&mut split, part));
                prop_assert_eq!(events.collect::<Vec<_>>(), play(&mut whole, act));
            }
            prop_assert_eq!(Seen::of(&split.view()), Seen::of(&whole.view()));
        }
        Ok(())
    });
}

fn parts(act: Act, cuts: &[u32]) -> Vec<Act> {
    let Act::Wait(mut left) = act else { return vec![act] };
    let part = |&cut: &u32| {
        let ticks = cut.checked_rem(left).unwrap_or(0);
        left -= ticks;
        Act::Wait(ticks)
    };
    let mut parts: Vec<_> = cuts.iter().map(part).collect();
    parts.push(Act::Wait(left));
    parts
}

#[test]
fn only_the_clock_changes_before_the_next_change_is_due() {
    check(200, (setups(rules()), steps(u32::MAX)), |(setup, steps)| {
        let mut game = setup.seeded();
        for step in steps {
            step.acts(&game).into_iter().for_each(|act| _ = play(&mut game, act));
            let due = game.view().ticks_until_change();
            prop_assert_ne!(due, Some(0));
            let quiet = due.map_or(u32::MAX, |due| due - 1);
            let (mut later, mut expected) = (game.clone(), Seen::of(&game.view()));
            expected.ticks += if game.is_over() { 0 } else { quiet.into() };
            prop_assert_eq!(play(&mut later, Act::Wait(quiet)), []);
            prop_assert_eq!(Seen::of(&later.view()), expected);
        }
        Ok(())
    });
}

#[test]
fn rules_with_their_tables_spelt_out_play_as_themselves() {
    check(400, (setups(rules_of_tetrominoes()), steps(u32::MAX)), |(mut setup, steps)| {
        let mut named = setup.seeded();
        let tables = setup.rules.to_tables();
        // Spoiling the fields that the tables fill proves that the game really uses the tables.
        (setup.rules.rotation.shapes, setup.rules.attack.combos) =
            (Shapes::Led, ComboTable::EFFECT);
        if matches!(setup.rules.rotation.kicks, Kicks::Srs | Kicks::SrsPlus) {
            setup.rules.rotation.kicks = Kicks::Nudge;
        }
        setup.rules = setup.rules.with_owned_tables(tables);
        let mut spelt_out = setup.seeded();
        for step in steps {
            for act in step.acts(&named) {
                prop_assert_eq!(play(&mut spelt_out, act), play(&mut named, act));
            }
            prop_assert_eq!(Seen::of(&spelt_out.view()), Seen::of(&named.view()));
        }
        Ok(())
    });
}

#[test]
fn a_standard_engine_plays_as_a_full_one() {
    check(200, (setups_within::<Standard>(), steps(u32::MAX)), |(setup, steps)| {
        compare_with_full::<Standard>(&setup, &steps, usize::MAX, |seen| seen)
    });
}

#[test]
fn a_tiny_engine_plays_as_a_full_one_but_for_colours_and_a_fifth_batch_of_garbage() {
    check(200, (setups_within::<Tiny>(), steps(u32::MAX)), |(mut setup, steps)| {
        setup.rules.gravity_growth = Growth::NONE;
        (setup.rules.attack.opener_pieces, setup.rules.attack.garbage_bonus) = (0, 0);
        if let Goal::Cheese(_) = setup.rules.goal {
            setup.rules.goal = Goal::None;
        }
        compare_with_full::<Tiny>(&setup, &steps, 4, Seen::without_colours)
    });
}

fn setups_within<C: Capacity>() -> impl Strategy<Value = Setup> {
    setups(rules_of_tetrominoes().prop_map(|mut rules| {
        (rules.width, rules.height) = (rules.width.min(C::WIDTH), rules.height.min(C::HEIGHT));
        rules
    }))
}

fn compare_with_full<C: Capacity>(
    setup: &Setup,
    steps: &[Step],
    max_batches: usize,
    as_small_sees: fn(Seen) -> Seen,
) -> TestCaseResult {
    let mut full = setup.seeded();
    let mut small: Engine<_, C> = setup.builder(&setup.stack()).capacity().build().unwrap();
    let mut batches = 0;
    for step in steps {
        for act in step.acts(&full) {
            if let Act::Input(Input::Garbage(_)) = act {
                batches = if full.view().garbage_queued() == 0 { 1 } else { batches + 1 };
                if batches > max_batches {
                    continue;
                }
            }
            let mut expected = play(&mut full, act);
            for event in &mut expected {
                if let Event::Locked(lock) = event {
                    // Without colours, a game cannot tell garbage from pieces.
                    lock.clears_garbage &= C::WIDTH > Tiny::WIDTH || C::HEIGHT > Tiny::HEIGHT;
                }
            }
            prop_assert_eq!(play(&mut small, act), expected);
        }
        prop_assert_eq!(Seen::of(&small.view()), as_small_sees(Seen::of(&full.view())));
        prop_assert_eq!(small.view().ticks_until_change(), full.view().ticks_until_change());
    }
    Ok(())
}
