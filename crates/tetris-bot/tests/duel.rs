//! Two seats, and neither ahead.

use proptest::collection::vec;
use proptest::prelude::*;
use tetris_bot::{Budget, Duel, Modern, Verdict};
use tetris_core::factory::Sequence;
use tetris_core::{Button, Engine, Game, Kind, Mode, Rules, Stack, Status};

/// Each hard drop of an upright I is a tetris, three times over.
fn armed() -> Engine<Sequence<[Kind; 40]>> {
    let stack: Stack = "XXXXX.XXXX\n".repeat(13).parse().unwrap();
    Engine::builder(Rules::guideline())
        .stack(&stack)
        .factory(Sequence::new([Kind::I; 40]))
        .build()
        .unwrap()
}

fn tetris(seat: &mut impl Game) {
    seat.tap(Button::Clockwise);
    seat.tap(Button::HardDrop);
}

#[test]
fn attack_cancels_first_and_crosses_on_the_next_tick() {
    let mut duel = Duel::new([armed(), armed()], 0);
    let queued = |duel: &Duel<_>| {
        duel.games().each_ref().map(|game: &Engine<_>| game.view().garbage_queued())
    };
    tetris(&mut duel.seat(0));
    tetris(&mut duel.seat(1));
    assert_eq!(queued(&duel), [0, 0]);
    duel.seat(0).wait(1);
    assert_eq!(queued(&duel), [4, 4]);
    tetris(&mut duel.seat(1));
    duel.seat(1).wait(1);
    assert_eq!(queued(&duel), [5, 0]);
}

#[test]
fn the_survivor_has_won_and_twins_draw() {
    let mut duel = Duel::new([armed(), armed()], 0);
    duel.advance(u32::MAX, &mut |_, _| {});
    assert_eq!(duel.verdict(), Some(Verdict::Draw));
    let mut duel = Duel::new([armed(), armed()], 0);
    (0..20).for_each(|_| duel.seat(0).tap(Button::HardDrop));
    assert_eq!(
        (duel.verdict(), duel.seat(1).view().status()),
        (Some(Verdict::Winner(1)), Status::Won)
    );
}

#[test]
fn bots_that_swap_seats_play_the_same_fight() {
    let fought = |seats: [u64; 2]| {
        let mut duel = Duel::new(
            seats
                .map(|seed| Engine::new(Rules::guideline().in_mode(Mode::Practice), seed).unwrap()),
            9,
        );
        let [mut a, mut b] = seats.map(|seed| Modern::new(Budget::Nodes(seed * 1000)));
        let verdict = (0..2000).find_map(|_| duel.play_round([&mut a, &mut b])).unwrap().verdict;
        (verdict, duel.games().each_ref().map(|game| game.stack().clone()))
    };
    let ((verdict, [a, b]), (swapped, stacks)) = (fought([1, 5]), fought([5, 1]));
    assert_eq!(stacks, [b, a]);
    assert_ne!(verdict, swapped);
}

proptest! {
    #[test]
    fn seat_order_makes_no_difference(rounds in vec((vec(2..5usize, 0..3), vec(2..5usize, 0..3), 0..400u32), 0..20)) {
        let play = |[first, second]: [usize; 2]| {
            let mut duel = Duel::new([armed(), armed()], 0);
            for (a, b, ticks) in &rounds {
                for seat in [0, 1] {
                    let taps = if seat == first { a } else { b };
                    taps.iter().for_each(|&tap| duel.seat(seat).tap(Button::ALL[tap]));
                }
                duel.advance(*ticks, &mut |_, _| {});
            }
            [first, second].map(|seat| format!("{:?}", duel.seat(seat).view()))
        };
        prop_assert_eq!(play([0, 1]), play([1, 0]));
    }
}
