//! Where a timed search begins.

use tetris_core::{Button, Kind, PieceSimulator, PieceState, Rules, Turn};

/// Which of a player's two rates a press counts towards. It indexes pairs of times.
pub(super) const SHIFT: usize = 0;
pub(super) const TURN: usize = 1;

/// The buttons of `Turn::ALL`.
pub(super) const TURNS: [Button; 3] = [Button::Clockwise, Button::Anticlockwise, Button::HalfTurn];

/// A piece to steer, the level, and how long it is until the player can press.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RouteStart {
    pub(super) kind: Kind,
    pub(super) state: Option<PieceState>,
    pub(super) level: u32,
    /// The first tick for a shift, and for a turn.
    pub(super) ready: [u32; 2],
}

impl RouteStart {
    /// The piece in play, from [`View::piece_state`](tetris_core::View::piece_state).
    pub fn in_play(state: PieceState, level: u32) -> Self {
        Self { kind: state.active().piece().kind(), state: Some(state), level, ready: [0; 2] }
    }

    /// A piece at the moment that it enters. Under initial rotation, a turn may be held for it.
    pub fn entering(kind: Kind, level: u32) -> Self {
        Self { kind, state: None, level, ready: [0; 2] }
    }

    /// No shift for `shift` ticks, and no turn for `turn` ticks: a reaction time, or what is left of
    /// the interval since the last press.
    #[must_use]
    pub fn after_waiting(self, shift: u32, turn: u32) -> Self {
        Self { ready: [shift, turn].map(|ticks| ticks.min(u32::MAX / 2)), ..self }
    }

    /// The state in which the search starts, with this turn held as the piece enters.
    pub(super) fn state(
        &self,
        simulator: &mut PieceSimulator<'_>,
        initial_turn: Option<Button>,
    ) -> Option<PieceState> {
        self.state.or_else(|| simulator.enter(self.kind, initial_turn))
    }

    /// No turn, and then each that can be held as the piece enters.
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
