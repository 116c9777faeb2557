//! Random player inputs and waits.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use tetris_core::{
    Button, Engine, Event, Game, Garbage, Input, Orientation, PieceFactory, Placement, Spin,
};

use super::kind;
use super::moves::{Route, best_routes};

/// One call to a game: an input, or a wait of some ticks.
#[derive(Clone, Copy, Debug)]
pub enum Act {
    Input(Input),
    Wait(u32),
}

/// A recipe for a sequence of `Act`s, which may depend on the state of the game. `rank` picks from
/// `best_routes`, where 0 is the best move.
#[derive(Clone, Copy, Debug)]
pub enum Step {
    Act(Act),
    Repeat(Input, usize),
    HoldDown(Button, u32),
    /// Taps two buttons alternately, `times` times each, and waits after each tap.
    Wiggle {
        buttons: [Button; 2],
        wait: u32,
        times: usize,
    },
    /// Waits until this many ticks before the next change.
    WaitForChange(u32),
    Steer {
        rank: usize,
        lock: bool,
    },
    Place {
        rank: usize,
        through_hold: bool,
        claim: Option<Spin>,
    },
}

impl Step {
    pub fn acts<F: PieceFactory>(self, game: &Engine<F>) -> Vec<Act> {
        let view = game.view();
        let until_change = view.ticks_until_change().unwrap_or(1);
        let route = |piece, rank: usize| {
            best_routes(game.rules(), game.board(), piece).into_iter().take(rank + 1).next_back()
        };
        let inputs = match (self, view.piece()) {
            // Other pieces can fill whole rows unaided, so such a game may outlast any wait.
            (Step::Act(Act::Wait(ticks)), _) if !game.rules().has_only_tetrominoes() => {
                return vec![Act::Wait(ticks.min(70_000))];
            }
            (Step::Act(act), _) => return vec![act],
            (Step::Repeat(input, times), _) => vec![input; times],
            (Step::HoldDown(button, ticks), _) => {
                let [press, release] = [Input::Press(button), Input::Release(button)];
                return vec![Act::Input(press), Act::Wait(ticks), Act::Input(release)];
            }
            (Step::Wiggle { buttons, wait, times }, _) => {
                let round = buttons.map(|button| [Act::Input(Input::Tap(button)), Act::Wait(wait)]);
                return round.concat().repeat(times);
            }
            (Step::WaitForChange(early), _) => {
                return vec![Act::Wait(until_change.saturating_sub(early).min(70_000))];
            }
            (_, None) => return vec![Act::Wait(until_change)],
            (Step::Steer { rank, lock }, Some(piece)) => {
                let taps = route(piece, rank).into_iter().flat_map(|route| route.taps);
                let last =
                    if game.rules().drops.hard { Button::HardDrop } else { Button::SoftDrop };
                taps.chain(lock.then_some(last)).map(Input::Tap).collect()
            }
            (Step::Place { rank, through_hold, claim }, Some(piece)) => {
                let other = view.held().or(view.previews().next()).unwrap_or(piece.kind());
                let piece = if through_hold { game.rules().spawn_piece(other) } else { piece };
                let place = |Route { piece, spin, .. }| {
                    Input::Place(Placement::from(piece).with_spin(claim.unwrap_or(spin)))
                };
                route(piece, rank).map(place).into_iter().collect()
            }
        };
        inputs.into_iter().map(Act::Input).collect()
    }
}

/// Applies an act to the game, and returns the events that it caused.
pub fn play(game: &mut impl Game, act: Act) -> Vec<Event> {
    let mut events = Vec::new();
    match act {
        Act::Input(input) => game.input(input, &mut |event| events.push(event)),
        Act::Wait(ticks) => game.advance(ticks, &mut |event| events.push(event)),
    }
    events
}

fn button() -> impl Strategy<Value = Button> {
    prop_oneof![select(Button::ALL), select(&[Button::Left, Button::Right, Button::SoftDrop])]
}

fn spin() -> impl Strategy<Value = Spin> {
    select(&[Spin::None, Spin::Mini, Spin::Full])
}

/// A placement that is usually near the bottom left, where it may be legal, and otherwise anywhere.
pub fn placement() -> impl Strategy<Value = Placement> {
    let coordinate = || prop_oneof![4 => 0..8u8, 1 => 56..70u8, 1 => 250..=255u8, 1 => any::<u8>()];
    (kind(), select(&Orientation::ALL), coordinate(), coordinate(), spin()).prop_map(
        |(kind, orientation, x, y, spin)| Placement::new(kind, orientation, x, y).with_spin(spin),
    )
}

fn garbage() -> impl Strategy<Value = Garbage> {
    let rows = prop_oneof![20 => 0..=3u16, 2 => 0..=100u16, 1 => Just(u16::MAX)];
    let hole = prop_oneof![3 => 0..12u8, 1 => any::<u8>()];
    (rows, hole).prop_map(|(rows, hole)| Garbage::new(rows, hole))
}

pub fn input() -> impl Strategy<Value = Input> {
    prop_oneof![
        12 => button().prop_map(Input::Tap),
        12 => button().prop_map(Input::Press),
        16 => button().prop_map(Input::Release),
        2 => button().prop_map(Input::Slide),
        2 => garbage().prop_map(Input::Garbage),
        1 => placement().prop_map(Input::Place),
        1 => select(&[Input::Undo, Input::Redo]),
    ]
}

/// The steps of one game: mostly random buttons, mostly good moves, or a mix of both.
pub fn steps(longest_wait: u32) -> impl Strategy<Value = Vec<Step>> {
    let mix = |buttons: u32, moves: u32| {
        let step = prop_oneof![buttons => button_step(longest_wait), moves => good_move()];
        vec(step, 0..70)
    };
    prop_oneof![mix(20, 1), mix(4, 1), mix(1, 2)]
}

fn button_step(longest_wait: u32) -> impl Strategy<Value = Step> {
    use Button::*;
    let steering = || select(&[Left, Right, Clockwise, Anticlockwise, HalfTurn]);
    let short = || prop_oneof![0..=3u32, 0..=40u32];
    let long = prop_oneof![20 => 0..=600u32, 3 => 0..=longest_wait, 1 => Just(longest_wait)];
    prop_oneof![
        20 => input().prop_map(|input| Step::Act(Act::Input(input))),
        10 => short().prop_map(|ticks| Step::Act(Act::Wait(ticks))),
        2 => long.prop_map(|ticks| Step::Act(Act::Wait(ticks))),
        4 => (0..=1u32).prop_map(Step::WaitForChange),
        4 => (button(), short()).prop_map(|(button, ticks)| Step::HoldDown(button, ticks)),
        2 => ([steering(), steering()], short(), 1..12usize)
            .prop_map(|(buttons, wait, times)| Step::Wiggle { buttons, wait, times }),
        2 => (input(), 2..40usize).prop_map(|(input, times)| Step::Repeat(input, times)),
    ]
}

fn good_move() -> impl Strategy<Value = Step> {
    let rank = || prop_oneof![5 => Just(0), 1 => 0..30usize];
    prop_oneof![
        1 => garbage().prop_map(|garbage| Step::Act(Act::Input(Input::Garbage(garbage)))),
        6 => (rank(), any::<bool>()).prop_map(|(rank, lock)| Step::Steer { rank, lock }),
        6 => (rank(), prop::bool::weighted(0.2), prop::option::weighted(0.15, spin()))
            .prop_map(|(rank, through_hold, claim)| Step::Place { rank, through_hold, claim }),
    ]
}
