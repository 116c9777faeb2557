//! The general timed search, which works under any rules. It simulates the piece with
//! [`PieceSimulator`], and expands the earliest node first.
//!
//! A node is the state of the piece when it arrives at a position. From there the player can press
//! a button, or wait until the piece moves by itself. A new node is discarded if an earlier node at
//! the same position could reach the same state, or a better one, just by waiting.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use tetris_core::rules::{Reading, SoftLock};
use tetris_core::sim::{AfterStep, PieceState};
use tetris_core::{Button, Input, Kind, Orientation, PieceSimulator, Placement, Rules, Turn};

use super::TimedGenerator;
use super::input_speed::InputSpeed;
use super::input_speed::ticks_a_second;
use super::route::{FOR_EVER, Route, releases, tap};
use super::start::{RouteStart, SHIFT, TURN, TURNS};

const SIDES: [Button; 2] = [Button::Left, Button::Right];
const NO_NODE: u32 = u32::MAX;

/// What the player does on one tick.
#[derive(Clone, Copy, Default)]
struct Action {
    tick: u32,
    /// A held button to release before the presses.
    release: Option<Button>,
    /// The buttons to press, in order.
    presses: [Option<Button>; 2],
    /// The one of `presses` that stays held. Any other is released at once.
    kept: Option<Button>,
}

impl Action {
    fn inputs(self) -> impl Iterator<Item = Input> {
        let presses = self.presses.into_iter().flatten();
        let presses = presses.flat_map(move |button| {
            tap(button).into_iter().take(if self.kept == Some(button) { 1 } else { 2 })
        });
        self.release.map(Input::Release).into_iter().chain(presses)
    }
}

#[derive(Clone, Copy)]
struct Node {
    state: PieceState,
    tick: u32,
    /// The earliest ticks at which the player can next shift and next rotate.
    ready: [u32; 2],
    parent: u32,
    /// The action that led here from the parent. In a root node, `presses[0]` is the initial
    /// rotation.
    action: Action,
    /// The previous node at the same position, or `NO_NODE`. This links each position's nodes.
    previous_here: u32,
}

pub(super) struct Search<'a, 'r> {
    generator: &'a TimedGenerator,
    simulator: &'a PieceSimulator<'r>,
    start: &'a RouteStart,
    nodes: Vec<Node>,
    /// The piece's shape and kicks repeat after this many quarter turns.
    period: usize,
    /// For each position, the index of the node that was added last.
    latest: Vec<u32>,
    /// The nodes still to expand, as `(tick, index)`, earliest first.
    open: BinaryHeap<Reverse<(u32, u32)>>,
    /// Each placement, the node from which it was first reached, and the last action.
    landings: Vec<(Placement, u32, Action)>,
}

impl<'a, 'r> Search<'a, 'r> {
    pub fn new(
        generator: &'a TimedGenerator,
        simulator: &'a PieceSimulator<'r>,
        start: &'a RouteStart,
    ) -> Self {
        let latest = vec![NO_NODE; 4 * 64 * usize::from(simulator.board().width())];
        let (nodes, open, landings) = (Vec::with_capacity(128), BinaryHeap::new(), Vec::new());
        let period = generator.periods[start.kind as usize];
        let mut search =
            Self { generator, simulator, start, period, nodes, latest, open, landings };
        for initial_turn in start.initial_turns(&generator.rules) {
            let Some(state) = start.state(search.simulator, initial_turn) else { continue };
            if let AfterStep::InPlay(state) =
                search.simulator.step(&state, first_releases(generator, &state), 0)
            {
                let action = Action { presses: [initial_turn, None], ..Action::default() };
                search.add(Node {
                    state,
                    tick: 0,
                    ready: start.ready,
                    parent: NO_NODE,
                    action,
                    previous_here: NO_NODE,
                });
            }
        }
        search
    }

    pub fn all_placements(mut self) -> Vec<Placement> {
        while let Some(Reverse((_, index))) = self.open.pop() {
            self.expand(index);
        }
        self.landings.into_iter().map(|(placement, ..)| placement).collect()
    }

    pub fn route_to(mut self, goal: Placement) -> Option<Route> {
        let (mut checked, mut found) = (0, None);
        while found.is_none() {
            let Reverse((_, index)) = self.open.pop()?;
            self.expand(index);
            found = self.landings[checked..].iter().find(|landing| landing.0 == goal).copied();
            checked = self.landings.len();
        }
        let (_, mut index, last) = found?;
        let mut actions = vec![last];
        while let Node { parent, action, .. } = self.nodes[index as usize]
            && parent != NO_NODE
        {
            actions.push(action);
            index = parent;
        }
        let initial_turn = self.nodes[index as usize].action.presses[0];
        let first = self.start.state(self.simulator, initial_turn)?;
        let timed = actions
            .iter()
            .rev()
            .flat_map(|action| action.inputs().map(|input| (action.tick, input)));
        let inputs = first_releases(self.generator, &first)
            .map(|release| (0, release))
            .chain(timed)
            .collect();
        Route::tried(self.generator, self.simulator, self.start, (goal, initial_turn), inputs)
    }

    fn expand(&mut self, index: u32) {
        let Node { state, tick, ready, .. } = self.nodes[index as usize];
        let held = [Button::Left, Button::Right, Button::SoftDrop]
            .into_iter()
            .find(|&button| state.is_pressed(button));
        let stay = Action { tick, ..Action::default() };
        let moves_at = self.wait(index, stay);
        if held.is_some() {
            self.act(index, Action { release: held, ..stay }, 0);
        }
        if held == Some(Button::SoftDrop) {
            return;
        }
        if moves_at == FOR_EVER && held.is_none() {
            self.go_down_without_gravity(index, stay);
        }

        let (rules, holds) = (&self.generator.rules, self.generator.input_speed.holds_directions());
        let earliest = ready.map(|ready| ready.max(tick));
        let both_ready = earliest[SHIFT].max(earliest[TURN]);
        let shift = |side| Action {
            release: held,
            presses: [Some(side), None],
            kept: holds.then_some(side),
            tick,
        };
        let turn = |button| Action { presses: [Some(button), None], ..stay };
        // A blocked press does nothing, unless it charges auto-shift.
        let (active, board) = (state.active(), self.simulator.board());
        let can_shift = [-1, 1].map(|right| holds || active.shifted(board, right).is_some());
        let can_turn = Turn::ALL
            .map(|turn| earliest[TURN] < moves_at && active.turned(rules, board, turn).is_some());
        let (shifts, last) = (SIDES.into_iter().zip(can_shift), both_ready.min(moves_at - 1));
        let turns = TURNS
            .into_iter()
            .zip(can_turn)
            .zip(Turn::ALL)
            .filter(|&(_, turn)| rules.rotation.allows(turn))
            .map(|(each, _)| each);
        for (side, _) in shifts.clone().filter(|&(_, is_free)| is_free) {
            self.act_between(index, shift(side), earliest[SHIFT], last);
        }
        for (button, _) in turns.clone().filter(|&(_, is_free)| is_free) {
            self.act_between(index, turn(button), earliest[TURN], last);
        }
        let pairs = turns.flat_map(|turn| shifts.clone().map(move |shift| (shift, turn)));
        for ((side, _), (button, _)) in
            pairs.filter(|(shift, turn)| both_ready < moves_at && (shift.1 || turn.1))
        {
            let action =
                Action { tick: both_ready, presses: [Some(side), Some(button)], ..shift(side) };
            self.act(index, action, 1);
            // The other ways of reading buttons have an order of their own.
            if rules.controls.reading == Reading::Immediate {
                self.act(index, Action { presses: [Some(button), Some(side)], ..action }, 1);
            }
        }
    }

    /// Tries `action` at tick `first` and, if that is useful, at later ticks up to `last`.
    ///
    /// Pressing later helps only if the press restarts a timer, which leaves more time until the
    /// other kind of press (shift or rotation) is ready. Trying `last` shows whether it does, so
    /// the ticks in between are tried only if `last` adds a node.
    fn act_between(&mut self, index: u32, action: Action, first: u32, last: u32) {
        if first > last {
            return;
        }
        self.act(index, Action { tick: first, ..action }, 1);
        if last > first && self.act(index, Action { tick: last, ..action }, 1) {
            let frame = (ticks_a_second(&self.generator.rules) / 60).max(1);
            for tick in (first..last).step_by(frame as usize).skip(1) {
                self.act(index, Action { tick, ..action }, 1);
            }
        }
    }

    /// With no gravity, only a drop takes the piece down or locks it.
    fn go_down_without_gravity(&mut self, index: u32, stay: Action) {
        let (drops, state) = (&self.generator.rules.drops, self.nodes[index as usize].state);
        if drops.hard {
            self.act(index, Action { presses: [Some(Button::HardDrop), None], ..stay }, 1);
        }
        if !state.active().is_resting() || drops.soft_lock != SoftLock::Never {
            let down = Some(Button::SoftDrop);
            self.act(index, Action { presses: [down, None], kept: down, ..stay }, 1);
        }
    }

    /// Waits until the piece moves or locks, and returns that tick, or `FOR_EVER` if it never does.
    fn wait(&mut self, index: u32, stay: Action) -> u32 {
        let Node { mut state, mut tick, .. } = self.nodes[index as usize];
        let place = state.active().piece();
        // With soft drop held on a resting piece, timers may fire for ever without changing
        // anything.
        let is_stuck =
            |state: &PieceState| state.is_pressed(Button::SoftDrop) && state.active().is_resting();
        let mut idle_steps = 0;
        while idle_steps < 3
            && let Some(ticks) = self.simulator.ticks_until_change(&state)
        {
            tick = tick.saturating_add(ticks);
            match self.simulator.step(&state, None, ticks) {
                _ if tick >= FOR_EVER => break,
                AfterStep::InPlay(later) if later.active().piece() == place => state = later,
                after => {
                    self.arrive(index, stay, after, tick);
                    return tick;
                }
            }
            idle_steps += u32::from(is_stuck(&state));
        }
        FOR_EVER
    }

    /// Waits for the action's tick, performs the action, and lets `ticks` pass. Returns whether
    /// that added a node.
    fn act(&mut self, index: u32, action: Action, ticks: u32) -> bool {
        let Node { mut state, tick, .. } = self.nodes[index as usize];
        if action.tick > tick {
            let AfterStep::InPlay(later) = self.simulator.step(&state, None, action.tick - tick)
            else {
                return false;
            };
            state = later;
        }
        let after = self.simulator.step(&state, action.inputs(), ticks);
        self.arrive(index, action, after, action.tick + ticks)
    }

    fn arrive(&mut self, parent: u32, action: Action, after: AfterStep, tick: u32) -> bool {
        match after {
            AfterStep::InPlay(state) => {
                let mut ready = self.nodes[parent as usize].ready;
                for button in action.presses.into_iter().flatten() {
                    if let Some(thumb) = InputSpeed::thumb_for(Input::Press(button)) {
                        ready[thumb] =
                            action.tick + self.generator.input_speed.ticks_between_taps();
                    }
                }
                return self.add(Node {
                    state,
                    tick,
                    ready,
                    parent,
                    action,
                    previous_here: NO_NODE,
                });
            }
            AfterStep::Locked(locked, _) => {
                let placement = self.generator.name(locked);
                if self.landings.iter().all(|landing| landing.0 != placement) {
                    self.landings.push((placement, parent, action));
                }
            }
            _ => {}
        }
        false
    }

    fn add(&mut self, mut node: Node) -> bool {
        let piece = node.state.active().piece();
        let place = (usize::from(piece.x()) * 4 + piece.orientation() as usize % self.period) * 64
            + usize::from(piece.y() % 64);
        let Some(latest) = self.latest.get_mut(place) else { return false };
        let waits = |node: &Node| node.ready.map(|ready| ready.saturating_sub(node.tick));
        let mut earlier = *latest;
        while let Some(other) = self.nodes.get(earlier as usize) {
            if let Some(slack) = self.simulator.slack_ticks(&other.state, &node.state)
                && waits(other)
                    .into_iter()
                    .zip(waits(&node))
                    .all(|(other, own)| other.saturating_sub(slack) <= own)
            {
                return false;
            }
            earlier = other.previous_here;
        }
        node.previous_here = std::mem::replace(latest, self.nodes.len() as u32);
        self.open.push(Reverse((node.tick, self.nodes.len() as u32)));
        self.nodes.push(node);
        true
    }
}

/// The releases that begin a route: every held button, except one direction if the player uses
/// auto-shift.
fn first_releases(generator: &TimedGenerator, state: &PieceState) -> impl Iterator<Item = Input> {
    let kept = SIDES
        .into_iter()
        .find(|&side| generator.input_speed.holds_directions() && state.is_pressed(side));
    releases(state).filter(move |&release| Some(release) != kept.map(Input::Release))
}

/// The number of quarter turns (1, 2 or 4) after which a piece has the same cells, at the same
/// offset in its rotation box, and the same kicks.
pub(super) fn period(rules: &Rules, kind: Kind) -> usize {
    let traits = |index: usize| {
        let (shape, from) =
            (rules.shape(kind, Orientation::ALL[index % 4]), Orientation::ALL[index % 4]);
        (
            shape.columns(),
            shape.left(),
            shape.bottom(),
            Turn::ALL.map(|turn| rules.kick_list(kind, from, turn)),
        )
    };
    [1, 2]
        .into_iter()
        .find(|period| (0..4).all(|index| traits(index) == traits(index + period)))
        .unwrap_or(4)
}
