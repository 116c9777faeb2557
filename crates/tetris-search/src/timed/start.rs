//! Where a timed search begins.

use tetris_core::sim::PieceState;
use tetris_core::{Button, Kind, PieceSimulator, Rules, Turn};

/// Indices into pairs such as `ready`. Shifts and rotations each have their own rate limit.
pub(super) const SHIFT: usize = 0;
pub(super) const TURN: usize = 1;

/// The button for each rotation, in the order of `Turn::ALL`.
pub(super) const TURNS: [Button; 3] = [Button::Clockwise, Button::Anticlockwise, Button::HalfTurn];

/// The start of a route: the piece, the level, and how long until the player can press a button.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RouteStart {
    pub(super) kind: Kind,
    pub(super) state: Option<PieceState>,
    pub(super) level: u32,
    /// The earliest ticks at which the player can shift and rotate.
    pub(super) ready: [u32; 2],
}

impl RouteStart {
    /// The piece in play, from [`View::piece_state`](tetris_core::View::piece_state).
    pub fn in_play(state: PieceState, level: u32) -> Self {
        Self { kind: state.active().piece().kind(), state: Some(state), level, ready: [0; 2] }
    }

    /// A piece at the moment it spawns. If the rules have initial rotation (IRS), the route may
    /// begin with a rotation button already held.
    pub fn entering(kind: Kind, level: u32) -> Self {
        Self { kind, state: None, level, ready: [0; 2] }
    }

    /// Forbids shifts for the first `shift` ticks and rotations for the first `turn` ticks. Use
    /// this for a reaction time, or for what is left of the interval since the last press.
    #[must_use]
    pub fn after_waiting(self, shift: u32, turn: u32) -> Self {
        Self { ready: [shift, turn].map(|ticks| ticks.min(u32::MAX / 2)), ..self }
    }

    /// The piece's state at the start of the search, with `initial_turn` held as the piece spawns.
    pub(super) fn state(
        &self,
        simulator: &PieceSimulator<'_>,
        initial_turn: Option<Button>,
    ) -> Option<PieceState> {
        self.state.or_else(|| simulator.enter(self.kind, initial_turn))
    }

    /// The choices of initial rotation: `None`, then each button that can be held during the spawn.
    pub(super) fn initial_turns(&self, rules: &Rules) -> impl Iterator<Item = Option<Button>> {
        let is_possible = rules.rotation.initial && self.state.is_none() && self.ready[TURN] == 0;
        [None].into_iter().chain(turn_buttons(rules).filter(move |_| is_possible).map(Some))
    }
}

pub(super) fn turn_buttons(rules: &Rules) -> impl Iterator<Item = Button> {
    Turn::ALL
        .into_iter()
        .zip(TURNS)
        .filter(|&(turn, _)| rules.rotation.allows(turn))
        .map(|(_, button)| button)
}
