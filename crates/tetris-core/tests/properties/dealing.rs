//! The order in which pieces come.

use std::iter;

use proptest::prelude::*;
use tetris_core::factory::SevenBag;
use tetris_core::rules::RandomizerKind;
use tetris_core::{Event, Game, Kind, PieceFactory, Randomizer};

use crate::generate::{play, rules, setups, steps};
use crate::runner::check;

fn deal(mut factory: impl PieceFactory, count: usize) -> Vec<Kind> {
    iter::repeat_with(|| factory.next_piece().unwrap()).take(count).collect()
}

#[test]
fn each_bag_has_all_seven_so_at_most_twelve_others_part_two_of_a_kind() {
    check(300, any::<u64>(), |seed| {
        let pieces = deal(SevenBag::new(seed), 700);
        for mut bag in pieces.chunks(7).map(<[Kind]>::to_vec) {
            bag.sort();
            prop_assert_eq!(bag, Kind::ALL);
        }
        for kind in Kind::ALL {
            prop_assert!(pieces.split(|&piece| piece == kind).all(|others| others.len() <= 12));
        }
        Ok(())
    });
}

#[test]
fn neither_previews_nor_timing_alter_the_sequence() {
    let rules =
        rules().prop_filter("time moves it", |rules| rules.randomizer != RandomizerKind::Nes);
    check(200, (setups(rules), 0..=8u8, steps(u32::MAX)), |(mut setup, previews, steps)| {
        (setup.rules.previews, setup.rules.hold) = (previews, false);
        let mut game = setup.seeded();
        let Some(first) = game.view().piece() else { return Ok(()) };
        let mut seen = vec![first.kind()];
        for step in steps {
            for event in step.acts(&game).into_iter().flat_map(|act| play(&mut game, act)) {
                if let Event::Spawned(kind) = event {
                    seen.push(kind);
                }
            }
        }
        // Skip the previews after game over: a piece that failed to spawn is missing from `seen`.
        if !game.is_over() {
            prop_assert_eq!(game.view().previews().count(), usize::from(previews));
            seen.extend(game.view().previews());
        }
        let expected = deal(Randomizer::new(setup.rules.randomizer, setup.seed), seen.len());
        prop_assert_eq!(seen, expected);
        Ok(())
    });
}
