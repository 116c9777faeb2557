//! Tests of `Duel`, including that neither seat has an advantage.

use proptest::collection::vec;
use proptest::prelude::*;
use tetris_bot::{Bot, Budget, Duel, Forfeit, Modern, Position, Verdict};
use tetris_core::factory::Sequence;
use tetris_core::{Button, Engine, Game, Kind, Mode, Placement, Rules, Stack, Status};

/// A game in which each of the first three hard drops of a vertical I is a tetris.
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

#[test]
fn waiting_on_the_survivor_returns_once_there_is_a_verdict() {
    let game = Engine::new(Rules::tgm(), 1).unwrap();
    let mut duel = Duel::new([game.clone(), game], 1);
    while duel.verdict().is_none() {
        duel.seat(1).tap(Button::SoftDrop);
        duel.advance(1, &mut |_, _| {});
    }
    let mut survivor = duel.seat(0);
    assert_eq!(survivor.view().ticks_until_change(), None);
    tetris_search::Key::Wait.apply(&mut survivor, &mut |_| {});
    survivor.wait_for_piece();
}

#[test]
fn a_league_perfect_clear_crosses_as_a_packet_of_its_own() {
    let well: tetris_core::Stack = "LLLLLLLLL.\n".repeat(4).parse().unwrap();
    let seat = |stack: &tetris_core::Stack| {
        let pieces = tetris_core::factory::Sequence::new([tetris_core::Kind::I; 3]);
        Engine::builder(Rules::league()).stack(stack).factory(pieces).build().unwrap()
    };
    let mut duel = Duel::new([seat(&well), seat(&"..........".parse().unwrap())], 1);
    let tetris =
        tetris_core::Placement::new(tetris_core::Kind::I, tetris_core::Orientation::East, 9, 0);
    duel.seat(0).input(tetris_core::Input::Place(tetris), &mut |_| {});
    duel.advance(400, &mut |_, _| {});
    duel.seat(1).tap(Button::HardDrop);
    let rows = Vec::from_iter((0..8).rev().map(|y| duel.games()[1].board().row(y)));
    let packets = Vec::from_iter(rows.chunk_by(|a, b| a == b).map(<[u64]>::len));
    assert_eq!((packets, duel.games()[1].view().garbage_queued()), (vec![4, 4], 1));
}

/// A bot that notes how much queued garbage it was told about.
struct Watcher {
    can_see: bool,
    seen: u32,
}

impl Bot for Watcher {
    fn can_see_queued_garbage(&self) -> bool {
        self.can_see
    }

    fn choose(&mut self, position: &Position) -> Result<Vec<Placement>, Forfeit> {
        self.seen = position.garbage_queued();
        Ok(position.moves())
    }
}

#[test]
fn queued_garbage_is_shown_to_both_bots_or_to_neither() {
    for (can_see, expected) in [([true, true], 4), ([true, false], 0), ([false, true], 0)] {
        let mut duel = Duel::new([armed(), armed()], 0);
        [0, 1].into_iter().for_each(|seat| tetris(&mut duel.seat(seat)));
        duel.advance(1, &mut |_, _| {});
        let [mut a, mut b] = can_see.map(|can_see| Watcher { can_see, seen: 99 });
        duel.play_round([&mut a, &mut b]);
        assert_eq!([a.seen, b.seen], [expected; 2]);
    }
}
