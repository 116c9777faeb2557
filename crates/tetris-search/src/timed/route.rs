//! The timed presses that take a piece to one placement.

use tetris_core::sim::{AfterStep, PieceState};
use tetris_core::{Button, Event, Game, Input, Orientation, PieceSimulator, Placement};

use super::TimedGenerator;
use super::input_speed::InputSpeed;
use super::start::{RouteStart, SHIFT, TURN, turn_buttons};

/// A tick count that stands for "never". Any piece that locks at all does so sooner.
pub(super) const FOR_EVER: u32 = u32::MAX / 2;

/// The presses and releases that lock a piece at one placement, each with its tick, counted from
/// the [`RouteStart`]. No button is still held when the route ends.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Route {
    pub(super) placement: Placement,
    pub(super) initial_turn: Option<Button>,
    pub(super) inputs: Vec<(u32, Input)>,
    pub(super) ticks: u32,
}

impl Route {
    /// Where the piece locks.
    pub fn placement(&self) -> Placement {
        self.placement
    }

    /// The rotation button that must be held as the piece spawns (IRS). The inputs start with its
    /// release.
    pub fn initial_turn(&self) -> Option<Button> {
        self.initial_turn
    }

    /// The inputs in order, each with the number of ticks from the start at which to send it.
    pub fn inputs(&self) -> &[(u32, Input)] {
        &self.inputs
    }

    /// The ticks until the piece locks.
    pub fn ticks(&self) -> u32 {
        self.ticks
    }

    /// Plays the route in `game`, whose piece must be in the state that the search started from.
    pub fn play(&self, game: &mut (impl Game + ?Sized), emit: &mut dyn FnMut(Event)) {
        let mut now = 0;
        for &(tick, input) in &self.inputs {
            game.advance(tick - now, emit);
            game.input(input, emit);
            now = tick;
        }
        game.advance(self.ticks - now, emit);
    }

    /// See [`TimedGenerator::start_after`]. The inputs of tick `ticks` itself have not been sent.
    pub(super) fn start_after(
        &self,
        simulator: &PieceSimulator<'_>,
        start: &RouteStart,
        input_speed: InputSpeed,
        ticks: u32,
    ) -> Option<RouteStart> {
        let (mut state, mut ready, mut now) =
            (start.state(simulator, self.initial_turn)?, start.ready, 0);
        for &(tick, input) in self.inputs.iter().take_while(|&&(tick, _)| tick < ticks) {
            state = in_play(simulator.step(&state, None, tick - now))?;
            (state, now) = (in_play(simulator.step(&state, [input], 0))?, tick);
            if let Some(thumb) = InputSpeed::thumb_for(input) {
                ready[thumb] = tick + input_speed.ticks_between_taps();
            }
        }
        let [shift, turn] = ready.map(|ready| ready.saturating_sub(ticks));
        let state = in_play(simulator.step(&state, None, ticks - now))?;
        Some(RouteStart::in_play(state, start.level).after_waiting(shift, turn))
    }

    /// Simulates `inputs`, and returns them as a route if they lock the piece at `goal`. Inputs
    /// after the lock are removed, and any button still held is released.
    pub(super) fn tried(
        generator: &TimedGenerator,
        simulator: &PieceSimulator<'_>,
        start: &RouteStart,
        (goal, initial_turn): (Placement, Option<Button>),
        mut inputs: Vec<(u32, Input)>,
    ) -> Option<Self> {
        let first = start.state(simulator, initial_turn)?;
        let (mut state, mut given) = (first, 0);
        let (mut now, mut input) = (0, None);
        let (locked, ticks) = loop {
            let next = inputs.get(given).copied();
            let until = next.map_or(now + FOR_EVER, |(tick, _)| tick);
            match simulator.step(&state, input, until - now) {
                AfterStep::InPlay(later) => {
                    (state, now, input, given) = (later, until, Some(next?.1), given + 1)
                }
                AfterStep::Locked(locked, after) => break (locked, now + after),
                _ => return None,
            }
        };
        inputs.truncate(given);
        let is_down = |button| {
            let last = inputs.iter().rev().find_map(|&(_, input)| match input {
                Input::Press(each) | Input::Release(each) if each == button => {
                    Some(input == Input::Press(each))
                }
                _ => None,
            });
            last.unwrap_or(first.is_pressed(button))
        };
        let releases = Button::ALL
            .iter()
            .filter(|&&button| is_down(button))
            .map(|&button| (ticks, Input::Release(button)));
        inputs.extend(releases.collect::<Vec<_>>());
        (generator.name(locked) == goal).then_some(Self {
            placement: goal,
            initial_turn,
            inputs,
            ticks,
        })
    }
}

/// The release of each button that is down.
pub(super) fn releases(state: &PieceState) -> impl Iterator<Item = Input> + Clone {
    Button::ALL
        .iter()
        .filter(|&&button| state.is_pressed(button))
        .map(|&button| Input::Release(button))
}

pub(super) fn in_play(after: AfterStep) -> Option<PieceState> {
    if let AfterStep::InPlay(state) = after { Some(state) } else { None }
}

pub(super) fn tap(button: Button) -> [Input; 2] {
    [Input::Press(button), Input::Release(button)]
}

/// Tries the direct route, which rotates and shifts as early as possible. That reaches most
/// placements without a search.
pub(super) fn straight(
    generator: &TimedGenerator,
    simulator: &PieceSimulator<'_>,
    start: &RouteStart,
    goal: Placement,
) -> Option<Route> {
    let (rules, interval) = (&generator.rules, generator.input_speed.ticks_between_taps());
    if generator.input_speed.holds_directions() || start.initial_turns(rules).count() > 1 {
        return None;
    }
    let state = start.state(simulator, None)?;
    let (piece, cells) = (state.active().piece(), rules.piece(goal).shape().columns());
    let mut turnings =
        (0..4).flat_map(|times| turn_buttons(rules).map(move |button| (button, times)));
    let (button, turns, shape) = turnings.find_map(|(button, times)| {
        let quarters = match button {
            Button::Clockwise => times,
            Button::HalfTurn => 2 * times,
            _ => 3 * times,
        };
        let shape = rules
            .shape(piece.kind(), Orientation::ALL[(piece.orientation() as usize + quarters) % 4]);
        (shape.columns() == cells).then_some((button, times, shape))
    })?;
    let box_x = |x: u8, left: u8| i32::from(x) - i32::from(left);
    let right = box_x(goal.x, shape.left()) - box_x(piece.x(), piece.shape().left());
    let side = if right < 0 { Button::Left } else { Button::Right };
    let mut inputs: Vec<_> = releases(&state).map(|release| (0, release)).collect();
    for (button, times, first) in [
        (button, turns as u32, start.ready[TURN]),
        (side, right.unsigned_abs(), start.ready[SHIFT]),
    ] {
        inputs.extend(
            (0..times).flat_map(|nth| tap(button).map(|input| (first + nth * interval, input))),
        );
    }
    inputs.sort_by_key(|&(tick, _)| tick);
    Route::tried(generator, simulator, start, (goal, None), inputs)
}
