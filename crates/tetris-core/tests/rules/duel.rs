//! Duels, in which no seat has an advantage, and the checksums that netcode compares.

use proptest::collection::vec;
use proptest::prelude::*;
use tetris_core::duel::{Duel, Verdict};
use tetris_core::factory::Sequence;
use tetris_core::{
    Button, Engine, Event, Game, Input, Kind, Orientation, Placement, Rules, Stack, Standard,
    Status,
};

/// A game in which each of the first three hard drops of a vertical I is a tetris.
fn armed() -> Engine<Sequence<Vec<Kind>>> {
    let stack: Stack = "XXXXX.XXXX\n".repeat(13).parse().unwrap();
    Engine::builder(Rules::guideline())
        .stack(&stack)
        .factory(Sequence::new(vec![Kind::I; 40]))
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
    survivor.wait_for_piece();
}

#[test]
fn a_league_perfect_clear_crosses_as_a_packet_of_its_own() {
    let well: Stack = "LLLLLLLLL.\n".repeat(4).parse().unwrap();
    let seat = |stack: &Stack| {
        let pieces = Sequence::new([Kind::I; 3]);
        Engine::builder(Rules::league()).stack(stack).factory(pieces).build().unwrap()
    };
    let mut duel = Duel::new([seat(&well), seat(&"..........".parse().unwrap())], 1);
    let tetris = Placement::new(Kind::I, Orientation::East, 9, 0);
    duel.seat(0).input(Input::Place(tetris), &mut |_| {});
    duel.advance(400, &mut |_, _| {});
    duel.seat(1).tap(Button::HardDrop);
    let rows = Vec::from_iter((0..8).rev().map(|y| duel.games()[1].board().row(y)));
    let packets = Vec::from_iter(rows.chunk_by(|a, b| a == b).map(<[u64]>::len));
    assert_eq!((packets, duel.games()[1].view().garbage_queued()), (vec![4, 4], 1));
}

#[test]
fn among_three_attack_goes_to_the_chosen_seat_or_the_next_that_still_plays() {
    let mut duel = Duel::new([armed(), armed(), armed()], 0);
    let attack_from_0 = |duel: &mut Duel<_, 3>| {
        let mut events = Vec::new();
        tetris(&mut duel.seat(0));
        duel.advance(1, &mut |seat, event| events.push((seat, event)));
        events
    };
    assert_eq!(attack_from_0(&mut duel), [(1, Event::GarbageQueued(4))]);
    duel.seat(0).aim_at(2);
    assert_eq!(attack_from_0(&mut duel), [(2, Event::GarbageQueued(5))]);
    duel.games_mut()[2].end(Status::Lost, &mut |_| {}).unwrap();
    assert_eq!(
        (attack_from_0(&mut duel), duel.verdict()),
        (vec![(1, Event::GarbageQueued(6))], None)
    );
    duel.games_mut()[0].end(Status::Lost, &mut |_| {}).unwrap();
    assert_eq!(duel.verdict(), Some(Verdict::Winner(1)));
}

#[test]
fn a_saved_duel_keeps_the_garbage_on_its_way() {
    type Armed<const SEATS: usize> = Duel<Engine<Sequence<Vec<Kind>>>, SEATS>;
    let mut duel = Duel::new([armed(), armed()], 7);
    let before = duel.checksum();
    tetris(&mut duel.seat(0));
    let text = serde_json::to_string(&duel).unwrap();
    let mut restored: Armed<2> = serde_json::from_str(&text).unwrap();
    assert_eq!((&restored, restored.checksum() == before), (&duel, false));
    assert_eq!(postcard::from_bytes(&postcard::to_extend(&duel, Vec::new()).unwrap()), Ok(duel));
    restored.advance(1, &mut |_, _| {});
    assert_eq!(restored.games()[1].view().garbage_queued(), 4);
    let error = serde_json::from_str::<Armed<3>>(&text).unwrap_err();
    assert!(error.to_string().starts_with("the stored duel has another number of seats"));
}

/// The numbers were also seen on 32-bit WebAssembly.
#[test]
fn a_checksum_depends_on_neither_the_processor_nor_the_capacity() {
    let play = |game: &mut dyn Game| {
        [Button::Hold, Button::HardDrop, Button::Left]
            .into_iter()
            .for_each(|button| game.press(button));
        game.wait(200);
    };
    let checksums = [Rules::guideline(), Rules::nes(), Rules::tgm()].map(|rules| {
        let mut full = Engine::new(rules.clone(), 1).unwrap();
        let mut standard = Engine::builder(rules).seed(1).capacity::<Standard>().build().unwrap();
        play(&mut full);
        play(&mut standard);
        assert_eq!(full.checksum(), standard.checksum());
        full.checksum()
    });
    assert_eq!(checksums, [956_651_516, 3_371_136_555, 126_969_056]);
}
