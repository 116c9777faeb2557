//! Hooks: what each can change at a lock.

use serde::{Deserialize, Serialize};
use tetris_core::factory::Sequence;
use tetris_core::rules::Goal;
use tetris_core::{
    Board, Cell, Engine, Event, Full, Game, Hooks, Kind, Locking, Outcome, Piece, Rules, Spin,
    Status,
};

use crate::support::*;

type Hooked<H> = Engine<Sequence<Vec<Kind>>, Full, Rules, H>;

fn hooked<H: Hooks>(hooks: H, rules: &Rules, board: &str, queue: &str) -> Hooked<H> {
    let board = stack(rules, board);
    Engine::builder(rules.clone())
        .stack(&board)
        .factory(Sequence::new(kinds(queue)))
        .hooks(hooks)
        .build()
        .unwrap()
}

fn run(game: &mut impl Game, script: &str) -> Vec<Event> {
    let mut events = Vec::new();
    script.split(' ').for_each(|word| game.input(input(word), &mut |event| events.push(event)));
    events
}

fn lock_in(events: &[Event]) -> Outcome {
    events
        .iter()
        .find_map(|event| if let Event::Locked(lock) = event { Some(*lock) } else { None })
        .unwrap()
}

struct Before(fn(&mut Locking<'_>));

impl Hooks for Before {
    fn before_clear(&mut self, lock: &mut Locking<'_>) {
        self.0(lock);
    }
}

struct After(fn(&mut Locking<'_>));

impl Hooks for After {
    fn after_clear(&mut self, lock: &mut Locking<'_>) {
        self.0(lock);
    }
}

#[test]
fn a_row_filled_before_the_clear_scores_as_the_piece_s_own() {
    let fill = Before(|lock| lock.stack.set(9, 0, Some(Cell::Garbage)));
    let lock = lock_in(&run(&mut hooked(fill, GUIDELINE, "XXX....XX.", "IT"), "hard"));
    assert_eq!((lock.lines, lock.perfect_clear, lock.points), (1, true, 900));
}

#[test]
fn added_attack_cancels_first_and_the_lock_reports_it_with_the_points() {
    let generous = After(|lock| {
        lock.add_points(7);
        lock.add_attack(5);
        lock.emit(42);
    });
    let mut game = hooked(generous, GUIDELINE, "", "IT");
    let events = run(&mut game, "garbage:3:0 hard");
    let lock = lock_in(&events);
    assert_eq!(events[2..5], [Event::Own(42), Event::Locked(lock), Event::GarbageCancelled(3)]);
    assert_eq!((lock.points, lock.attack, lock.sent), (7, 5, 2));
    assert_eq!(
        (game.view().score(), game.view().attack(), game.view().garbage_queued()),
        (38 + 7, 5, 0)
    );
}

#[test]
fn rows_that_a_hook_clears_count_towards_the_level_and_the_goal() {
    let sweep = || {
        After(|lock| {
            (0..10).for_each(|x| (0..10).for_each(|y| lock.stack.set(x, y, Some(Cell::Garbage))));
            assert_eq!(lock.clear_full_rows(), 10);
        })
    };
    let events = run(
        &mut hooked(sweep(), &changed(GUIDELINE, |rules| rules.goal = Goal::Lines(10)), "", "IT"),
        "hard",
    );
    assert_eq!(events[2..], [Event::LevelReached(2), Event::Ended(Status::Won)]);
    let mut race =
        hooked(sweep(), &changed(GUIDELINE, |rules| rules.goal = Goal::Cheese(18)), "", "IT");
    run(&mut race, "hard");
    assert_eq!((race.view().status(), race.view().rows_to_dig()), (Status::Playing, 8));
}

#[test]
fn a_stack_of_another_size_is_cropped() {
    let replace = After(|lock| *lock.stack = "XXXXXXXXX.XX".parse().unwrap());
    let mut game = hooked(replace, GUIDELINE, "", "IT");
    run(&mut game, "hard");
    assert_eq!(game.stack(), &stack(GUIDELINE, "XXXXXXXXX."));
}

/// Any piece spins if its last move was a turn, and rows clear only by a spin.
#[derive(Debug, Default, PartialEq, Serialize, Deserialize)]
struct OnlySpins {
    has_just_turned: bool,
}

impl Hooks for OnlySpins {
    fn observe(&mut self, event: Event) {
        if !matches!(event, Event::Landed | Event::HardDropped(_)) {
            self.has_just_turned = matches!(event, Event::Turned { .. });
        }
    }

    fn judge_spin(&mut self, board: &Board, piece: Piece, _: Spin) -> Spin {
        assert!(board.fits(piece));
        if self.has_just_turned { Spin::Full } else { Spin::None }
    }

    fn rows_to_clear(&mut self, _: u64) -> u64 {
        if self.has_just_turned { u64::MAX } else { 0 }
    }
}

#[test]
fn kept_rows_clear_at_a_later_lock_with_the_hook_s_own_spin() {
    let mut game = hooked(OnlySpins::default(), GUIDELINE, "XXX....XXX", "IOT");
    assert_eq!((lock_in(&run(&mut game, "hard")).lines, game.board().full_rows()), (0, 1));
    let lock = lock_in(&run(&mut game, "cw hard"));
    assert_eq!((lock.spin, lock.row_mask, lock.points), (Spin::Full, 1, 800));
}

#[test]
fn hooks_are_saved_with_the_game_and_a_snapshot_without_them_is_refused() {
    let mut game = hooked(OnlySpins::default(), GUIDELINE, "", "IOT");
    run(&mut game, "cw");
    assert_eq!(
        serde_json::from_str::<Hooked<OnlySpins>>(&serde_json::to_string(&game).unwrap()).unwrap(),
        game
    );
    assert_eq!(postcard::from_bytes(&postcard::to_extend(&game, Vec::new()).unwrap()), Ok(game));
    let plain = serde_json::to_string(&hooked((), GUIDELINE, "", "IOT")).unwrap();
    let error = serde_json::from_str::<Hooked<OnlySpins>>(&plain).unwrap_err();
    assert!(error.to_string().starts_with("the snapshot has no state for this engine's hooks"));
}
