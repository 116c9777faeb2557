//! What the steps that move a piece need from their surroundings.
//!
//! The engine and the simulator each implement [`Host`], and so get the same steps from the traits
//! `Moves`, `Buttons` and `Ticks`. The steps reach their state through methods, not through a
//! struct of references, so that the compiler can fold constant rules into them.

use super::active_piece::ActivePiece;
use super::input::Button;
use super::pad::Pad;
use crate::board::{Board, Capacity};
use crate::piece::{Kind, Turn};
use crate::rules::{Rules, Speed};

/// The piece in play and its timers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Falling {
    pub active: ActivePiece,
    /// The number of shift and turn presses, for judging finesse.
    pub presses: u8,
    /// Rows soft-dropped, for the scoring systems that award drop points when the piece locks.
    pub soft_rows: u8,
    /// Ticks spent resting, which count towards the lock delay.
    pub rested: u16,
    /// Ticks until gravity starts. Only the game's first piece has this delay.
    pub start_delay: u16,
    /// Progress towards the next row, in the units of `Speed::span`. `fall_count` is for gravity
    /// and `soft_count` is for soft drop.
    pub fall_count: u32,
    pub soft_count: u32,
}

impl Falling {
    #[inline]
    pub fn new(active: ActivePiece) -> Self {
        Self {
            active,
            presses: 0,
            soft_rows: 0,
            rested: 0,
            start_delay: 0,
            fall_count: 0,
            soft_count: 0,
        }
    }

    /// A placeholder value for when no piece is in play.
    #[inline]
    pub fn unused(rules: &Rules) -> Self {
        Self::new(ActivePiece::above(rules.spawn_piece(Kind::I), 0))
    }

    #[inline]
    pub fn is_resting(&self) -> bool {
        self.active.is_resting()
    }
}

/// What a step did to the piece. Each is the [`Event`](crate::Event) of the same name.
#[derive(Clone, Copy)]
pub(crate) enum PieceEvent {
    Shifted(i8),
    Turned(Turn, (i8, i8)),
    Blocked(Button),
    Landed,
    Fell(u8),
    HardDropped(u8),
}

pub(crate) trait Host {
    type Capacity: Capacity;
    /// Where events go: the engine's callback, or `()` in a simulator.
    type Listener<'a>: ?Sized;

    fn rules(&self) -> &Rules;
    fn board(&self) -> &Board<Self::Capacity>;
    fn level(&self) -> u32;
    fn gravity(&self) -> Speed;
    fn falling(&self) -> &Falling;
    fn falling_mut(&mut self) -> &mut Falling;
    fn pad(&self) -> &Pad;
    fn pad_mut(&mut self) -> &mut Pad;
    /// Whether a piece is in play. If not, `falling` is out of date.
    fn is_falling(&self) -> bool;
    /// How many pieces have locked, which tells the piece in play from the next.
    fn pieces(&self) -> u32;

    fn report(&mut self, motion: PieceEvent, emit: &mut Self::Listener<'_>);
    /// Notes the points that a drop earns under Guideline scoring.
    fn count_drop(&mut self, points: u8);
    /// Locks the piece in play where it is.
    fn lock(&mut self, emit: &mut Self::Listener<'_>);
    /// Uses hold, and returns whether the piece has left play.
    fn hold(&mut self, emit: &mut Self::Listener<'_>) -> bool;
}
