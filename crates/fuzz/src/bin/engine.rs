//! Fuzzes the engine with any valid rules and any inputs. Splitting a wait in two must not change
//! the game, and the engine must accept the move generator's placements.

#![no_main]

use tetris_bot::{Budget, Modern, Position};
use tetris_core::rules::Preset;
use tetris_core::{Game, Handling, Input, Rules};
use tetris_formats::{Setup, Step};
use tetris_search::MoveGenerator;

/// The start of the fuzz input: a preset, changes to its encoded bytes, the handling and the seed.
/// The rest of the input is steps.
type Start = (u8, Vec<(u8, u8)>, Handling, u8);

fn setup_of((preset, changes, handling, seed): Start) -> Option<Setup> {
    let rules = Preset::ALL[usize::from(preset) % Preset::ALL.len()].rules();
    let mut encoded = postcard::to_allocvec(&rules).unwrap();
    for (change, byte) in changes {
        let place = usize::from(change / 2) % encoded.len();
        // Half the changes insert a byte instead of replacing one, because an enum variant with a
        // value is longer than one without.
        encoded.splice(place..place + usize::from(change % 2), [byte]);
    }
    let mut setup = Setup::new(postcard::from_bytes::<Rules>(&encoded).ok()?, seed.into());
    setup.handling = handling;
    Some(setup)
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Ok((start, mut rest)) = postcard::take_from_bytes(bytes) else { return };
    let Some(setup) = setup_of(start) else { return };
    let mut steps = Vec::new();
    while let Ok(((input, ticks), after)) = postcard::take_from_bytes::<(Input, u16)>(rest) {
        steps.extend([Step::Input(input), Step::Wait(ticks.into())]);
        rest = after;
    }
    let Some(game) = fuzz::play_and_verify(setup.clone(), steps.iter().copied()) else { return };

    let mut in_halves = setup.start().unwrap();
    for step in steps {
        match step {
            Step::Wait(ticks) => {
                [ticks / 2, ticks.div_ceil(2)].into_iter().for_each(|half| in_halves.wait(half))
            }
            _ => step.apply(&mut in_halves, &mut |_| {}),
        }
    }
    assert_eq!(fuzz::seen(&in_halves.view()), fuzz::seen(&game.view()));

    let engine = in_halves.inner();
    let Some(piece) = engine.view().piece() else { return };
    let moves = MoveGenerator::new(&setup.rules).unwrap().moves(engine.board(), piece.kind());
    let best =
        Modern::new(Budget::Nodes(50)).rank(&Position::of(&engine.view())).into_iter().take(1);
    for placement in moves.into_iter().step_by(7).chain(best) {
        assert_eq!(engine.clone().place(placement).err(), None, "{placement:?}");
    }
});
