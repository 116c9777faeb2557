//! What a view offers for smooth drawing: running timers, the rows being cleared, links and tags.

use super::View;
use crate::board::{Cell, Cells, Links};
use crate::rules::Speed;

/// How far something has got. For a share between 0 and 1, divide `elapsed` by `length`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Timer {
    /// How much has passed. It is at most `length`.
    pub elapsed: u32,
    /// How much there is in all. It is at least 1.
    pub length: u32,
}

impl Timer {
    fn new(elapsed: u32, length: u32) -> Self {
        Self { elapsed: elapsed.min(length), length }
    }

    /// How much is still to pass.
    pub const fn left(self) -> u32 {
        self.length.saturating_sub(self.elapsed)
    }
}

/// A pause between two pieces.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Delay {
    /// Full rows are clearing.
    Clear,
    /// The next piece is about to enter.
    Entry,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct ShownDelay<'a> {
    pub kind: Delay,
    pub ticks_left: u16,
    /// 0 if the engine has no room to keep it.
    pub length: u16,
    /// The stack with its full rows, and how many rows have risen under it since.
    pub before_clear: Option<(&'a dyn Cells, u8)>,
}

/// Smooth drawing.
impl View<'_> {
    /// How far the piece in play is towards the row below, by gravity or soft drop. Draw it lower by
    /// that share of a cell. Nothing has elapsed if it rests, or if there is no piece.
    ///
    /// ```
    /// use tetris_core::{Engine, Game, Rules};
    ///
    /// let mut game = Engine::new(Rules::guideline(), 1)?;
    /// game.wait(250);
    /// let fall = game.view().fall_progress();
    /// assert_eq!(fall.elapsed as f32 / fall.length as f32, 0.25);
    /// # Ok::<(), tetris_core::SetupError>(())
    /// ```
    pub fn fall_progress(&self) -> Timer {
        let in_the_air =
            self.steering.filter(|(piece, ..)| !piece.is_resting() && piece.start_delay == 0);
        let Some((piece, pad, gravity)) = in_the_air else { return Timer::new(0, 1) };
        let soft = if pad.soft_dropping {
            pad.handling.soft_speed(self.rules, gravity)
        } else {
            Speed::STILL
        };
        let [by_gravity, by_soft_drop] =
            [(piece.fall_count, gravity), (piece.soft_count * u32::from(pad.soft_dropping), soft)]
                .map(|(count, speed)| Timer::new(count, speed.span));
        let share = |a: Timer, b: Timer| u64::from(a.elapsed) * u64::from(b.length);
        if share(by_soft_drop, by_gravity) > share(by_gravity, by_soft_drop) {
            by_soft_drop
        } else {
            by_gravity
        }
    }

    /// The lock delay of the piece in play, in ticks. It runs only while the piece rests. `None` if
    /// there is no piece, or the rules have no lock delay.
    pub fn lock_delay(&self) -> Option<Timer> {
        let (piece, ..) = self.steering?;
        Some(Timer::new(piece.rested.into(), self.rules.lock_delay(self.level())?.into()))
    }

    /// How many more shifts and turns can restart the lock delay. `None` if there is no piece, or
    /// the rules set no limit.
    pub fn moves_left(&self) -> Option<u8> {
        self.steering?.0.active.moves_left(self.rules)
    }

    /// The pause that is running, and its ticks.
    ///
    /// The NES's delays vary, and a [`Standard`](crate::Standard) or [`Tiny`](crate::Tiny) engine
    /// does not keep their lengths. Its timer has the length of the longest possible delay, so a
    /// shorter one starts with `elapsed` above 0.
    pub fn delay(&self) -> Option<(Delay, Timer)> {
        let ShownDelay { kind, ticks_left, length, .. } = self.delay?;
        let length = match (length, kind) {
            (0, Delay::Clear) => self.rules.longest_clear_delay(self.level()),
            (0, Delay::Entry) => self.rules.longest_entry_delay(self.level()),
            _ => length,
        };
        let length = u32::from(length.max(ticks_left));
        Some((kind, Timer::new(length - u32::from(ticks_left), length)))
    }

    /// The rows that show as [`Tile::Clearing`](super::Tile), with bit `y` for row `y`.
    pub fn clearing_rows(&self) -> u64 {
        self.clearing
    }

    /// What filled a tile that is being cleared, or `None` for any other tile. A
    /// [`Standard`](crate::Standard) or [`Tiny`](crate::Tiny) engine does not keep this, and shows
    /// garbage.
    pub fn cleared_cell(&self, x: u8, y: u8) -> Option<Cell> {
        let colour = || self.stored_row(y).and_then(|(stack, y)| stack.cell(x, y));
        (self.is_clearing(y) && x < self.width()).then(|| colour().unwrap_or(Cell::Garbage))
    }

    /// The [links](crate::Stack::links) of the locked or clearing [tile](Self::tile) at `(x, y)`.
    /// Only a [`Detailed`](crate::Detailed) engine has any.
    pub fn links(&self, x: u8, y: u8) -> Links {
        self.stored_row(y).map_or_else(Links::default, |(stack, y)| Links::at(stack, x, y))
    }

    /// The [tag](crate::Stack::tag) of the locked or clearing tile at `(x, y)`.
    pub fn tag(&self, x: u8, y: u8) -> u8 {
        self.stored_row(y).map_or(0, |(stack, y)| stack.detail(x, y).tag)
    }

    /// The stack that holds the tiles of row `y`, and their row in it.
    fn stored_row(&self, y: u8) -> Option<(&dyn Cells, u8)> {
        if !self.is_clearing(y) {
            return Some((self.stack, self.row_after_clear(y)));
        }
        let (stack, risen) = self.delay?.before_clear?;
        Some((stack, y.checked_sub(risen)?))
    }
}
