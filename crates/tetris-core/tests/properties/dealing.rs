//! The order in which pieces come.

use std::collections::BTreeSet;
use std::iter;

use proptest::prelude::*;
use tetris_core::factory::SevenBag;
use tetris_core::rules::RandomizerKind;
use tetris_core::{Event, Game, Kind, PieceFactory, Randomizer, Rules};

use crate::generate::{own_pieces, play, rules, setups, steps};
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
fn every_randomizer_deals_all_of_a_set_s_bag_and_nothing_else() {
    check(100, (own_pieces(), any::<u64>()), |(own, seed)| {
        let (mut rules, bag) = (own.apply_to(Rules::guideline()), own.bag());
        for mut dealt in deal(Randomizer::for_rules(&rules, seed), 5 * bag.len())
            .chunks(bag.len())
            .map(<[Kind]>::to_vec)
        {
            dealt.sort();
            prop_assert_eq!(&dealt, &bag);
        }
        for randomizer in [RandomizerKind::Uniform, RandomizerKind::History] {
            rules.randomizer = randomizer;
            let dealt = deal(Randomizer::for_rules(&rules, seed), 40 * bag.len());
            prop_assert_eq!(BTreeSet::from_iter(&dealt), BTreeSet::from_iter(&bag));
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
        let expected = deal(Randomizer::for_rules(&setup.rules, setup.seed), seen.len());
        prop_assert_eq!(seen, expected);
        Ok(())
    });
}
