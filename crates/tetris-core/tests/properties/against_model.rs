//! The engine and the reference model play the same games, and must agree after every input or
//! wait.

use std::cell::RefCell;
use std::collections::BTreeSet;

use proptest::prelude::*;
use tetris_core::{Event, Game};

use crate::generate::{
    Setup, Step, any_rules, play, presets, setups, setups_with_own_pieces, setups_with_own_tables,
    steps,
};
use crate::model::Model;
use crate::runner::check;
use crate::seen::Seen;

/// Things that must each happen in some generated game. Otherwise the engine and the model could
/// agree only because the games are too dull.
#[rustfmt::skip]
const REQUIRED_OUTCOMES: &[&str] = &[
    "1 lines, spin None", "2 lines, spin None", "3 lines, spin None", "4 lines, spin None",
    "0 lines, spin Mini", "1 lines, spin Mini",
    "0 lines, spin Full", "1 lines, spin Full", "2 lines, spin Full", "3 lines, spin Full",
    "long combo", "back-to-back", "perfect clear", "garbage cancelled", "garbage rose",
    "hold", "level", "won", "block-out", "lock-out", "top-out", "out-of-pieces",
];

#[test]
fn presets_play_as_the_model_does_and_reach_every_outcome() {
    compare_games(2000, setups(presets()), REQUIRED_OUTCOMES);
}

#[test]
fn arbitrary_rules_play_as_the_model_does_and_reach_every_outcome() {
    compare_games(2000, setups(any_rules()), REQUIRED_OUTCOMES);
}

#[test]
fn own_tables_play_as_the_model_does_and_reach_every_outcome() {
    compare_games(2000, setups_with_own_tables(), REQUIRED_OUTCOMES);
}

#[test]
fn own_pieces_play_as_the_model_does_and_clear_five_lines() {
    let rare = [
        "5 lines, spin None",
        "1 lines, spin Mini",
        "1 lines, spin Full",
        "perfect clear",
        "lock-out",
    ];
    compare_games(1000, setups_with_own_pieces(), &rare);
}

fn compare_games(cases: u32, setups: impl Strategy<Value = Setup>, required: &[&str]) {
    let reached = RefCell::new(BTreeSet::new());
    check(cases, (setups, steps(5000)), |(setup, steps)| {
        let events = compare_game(&setup, &steps)?;
        reached.borrow_mut().extend(events.into_iter().flat_map(outcomes));
        Ok(())
    });
    let missed: Vec<_> =
        required.iter().filter(|&&outcome| !reached.borrow().contains(outcome)).collect();
    // With fewer cases or another seed, the rarest outcomes may legitimately be missed.
    assert!(missed.is_empty() || !thorough::runs_every_fixed_case(), "no game reached {missed:?}");
}

fn compare_game(setup: &Setup, steps: &[Step]) -> Result<Vec<Event>, TestCaseError> {
    let (mut engine, mut model) = (setup.scripted(), Model::new(setup));
    let (mut acts, mut all_events) = (Vec::new(), Vec::new());
    prop_assert_eq!(Seen::of(&engine.view()), model.seen(), "engine and model at the start");
    for step in steps {
        let was_over = engine.is_over();
        for act in step.acts(&engine) {
            acts.push(act);
            let (events, expected) = (play(&mut engine, act), model.act(act));
            let outcomes = events.iter().filter_map(|event| match event {
                Event::Locked(outcome) => Some(*outcome),
                _ => None,
            });
            prop_assert_eq!(Seen::of(&engine.view()), model.seen(), "after {:?}", acts);
            prop_assert_eq!(outcomes.collect::<Vec<_>>(), expected, "after {:?}", acts);
            all_events.extend(events);
        }
        if was_over {
            break;
        }
    }
    Ok(all_events)
}

fn outcomes(event: Event) -> Vec<String> {
    match event {
        Event::Locked(lock) => {
            let outcomes = [
                (true, &*format!("{} lines, spin {:?}", lock.lines, lock.spin)),
                (lock.combo >= 4, "long combo"),
                (lock.back_to_back, "back-to-back"),
                (lock.perfect_clear, "perfect clear"),
                (lock.sent < lock.attack, "garbage cancelled"),
            ];
            outcomes
                .into_iter()
                .filter(|outcome| outcome.0)
                .map(|outcome| outcome.1.into())
                .collect()
        }
        Event::GarbageRose(_) => vec!["garbage rose".into()],
        Event::Held(_) => vec!["hold".into()],
        Event::LevelReached(_) => vec!["level".into()],
        Event::Ended(status) => vec![status.to_string()],
        _ => Vec::new(),
    }
}
