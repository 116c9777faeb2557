//! Duels between bots, a round at a time.

use tetris_bot::{Bot, Budget, Forfeit, Modern, Position, play_round};
use tetris_core::duel::Duel;
use tetris_core::factory::Sequence;
use tetris_core::{Button, Engine, Game, Kind, Mode, Placement, Rules, Stack};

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
fn bots_that_swap_seats_play_the_same_fight() {
    let fought = |seats: [u64; 2]| {
        let mut duel = Duel::new(
            seats
                .map(|seed| Engine::new(Rules::guideline().in_mode(Mode::Practice), seed).unwrap()),
            9,
        );
        let [mut a, mut b] = seats.map(|seed| Modern::new(Budget::Nodes(seed * 1000)));
        let verdict =
            (0..2000).find_map(|_| play_round(&mut duel, [&mut a, &mut b])).unwrap().verdict;
        (verdict, duel.games().each_ref().map(|game| game.stack().clone()))
    };
    let ((verdict, [a, b]), (swapped, stacks)) = (fought([1, 5]), fought([5, 1]));
    assert_eq!(stacks, [b, a]);
    assert_ne!(verdict, swapped);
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
        play_round(&mut duel, [&mut a, &mut b]);
        assert_eq!([a.seen, b.seen], [expected; 2]);
    }
}
