//! Building custom tables, at compile time or at run time.

use super::Tables;
use crate::list::List;
use crate::piece::{Kind, Orientation, Turn};
use crate::rotation::{KickLists, PieceSet, Table, TableError};
#[cfg(feature = "owned-tables")]
use crate::rotation::{Picture, check_states, read_states};
use crate::rules::by_level::{self, DelayStep, Delays, SpeedStep};
use crate::rules::{AttackRows, ComboTable, Points};

/// A builder for [`Tables`]. It remembers the first error, which [`build`](Self::build) or
/// [`try_build`](Self::try_build) then reports.
#[derive(Clone, Debug)]
#[must_use]
pub struct TablesBuilder {
    tables: Tables,
    fault: Option<TableError>,
}

impl Tables {
    /// Creates a builder with no custom tables.
    pub const fn builder() -> TablesBuilder {
        const NO_DELAYS: Delays = List::empty(DelayStep { level: 0, ticks: 0 });
        Tables {
            shapes: PieceSet::EMPTY,
            kicks: KickLists::NONE,
            speeds: List::empty(SpeedStep { level: 0, rows: 0, ticks: 0 }),
            entry_delays: NO_DELAYS,
            clear_delays: NO_DELAYS,
            lock_delays: NO_DELAYS,
            points: None,
            attack: None,
            combos: None,
        }
        .into_builder()
    }

    /// Converts these tables back into a builder, to add or replace some of them.
    pub const fn into_builder(self) -> TablesBuilder {
        TablesBuilder { tables: self, fault: None }
    }
}

/// Rotation.
impl TablesBuilder {
    /// Sets the shapes of all seven tetrominoes.
    pub const fn shapes(mut self, table: &Table) -> Self {
        self.tables.shapes.draw_table(table);
        self
    }

    /// Sets the shapes of one tetromino from 1, 2 or 4 pictures in the notation of rules files, such
    /// as `".##/##./..."`. The first is the spawn orientation, and the rest follow clockwise. With
    /// fewer than four, the pictures repeat. Requires the `owned-tables` feature.
    ///
    /// For other pieces, see [`PieceSet`].
    #[cfg(feature = "owned-tables")]
    pub fn pictures(self, kind: Kind, pictures: &[&str]) -> Self {
        match read_states(kind, pictures) {
            Ok(states) => self.redraw(kind, states),
            Err(error) => self.fail(error),
        }
    }

    #[cfg(feature = "owned-tables")]
    pub(crate) fn redraw(mut self, kind: Kind, states: [Picture; 4]) -> Self {
        match check_states(kind, states, true) {
            Ok(()) => self.tables.shapes.draw(kind, states),
            Err(error) => return self.fail(error),
        }
        self
    }

    /// Sets the `(right, up)` offsets that `kinds` try, in order, when the rotation `turn` from the
    /// orientation `from` is blocked. An empty list means no kicks.
    ///
    /// The rotation in place is always tried first, so a leading `(0, 0)` is skipped. A list can
    /// have at most 64 offsets, and all lists together at most 768. Identical lists count once.
    pub const fn kicks(
        mut self,
        kinds: &[Kind],
        from: Orientation,
        turn: Turn,
        offsets: &[(i8, i8)],
    ) -> Self {
        let mut index = 0;
        while index < kinds.len() {
            if let Err(fault) = self.tables.kicks.set(kinds[index], from, turn, offsets) {
                return self.fail(TableError::kicks(kinds[index], from, fault));
            }
            index += 1;
        }
        self
    }
}

/// Speeds and delays. Each entry applies from its level upwards, so levels must be in increasing
/// order.
impl TablesBuilder {
    /// Sets up to 64 falling speeds as `(level, rows, ticks)`. A `ticks` of 0 means instant gravity.
    /// The first speed also applies below its level.
    pub const fn speeds(mut self, speeds: &[(u32, u32, u32)]) -> Self {
        match by_level::speeds(speeds) {
            Ok(list) => self.tables.speeds = list,
            Err(fault) => return self.fail(TableError::new("speeds", fault)),
        }
        self
    }

    /// Sets up to 32 entry delays (ARE) as `(level, ticks)`.
    pub const fn entry_delays(mut self, delays: &[(u16, u16)]) -> Self {
        match by_level::delays(delays, true) {
            Ok(list) => self.tables.entry_delays = list,
            Err(fault) => return self.fail(TableError::new("entry_delays", fault)),
        }
        self
    }

    /// Sets up to 32 line-clear delays as `(level, ticks)`.
    pub const fn clear_delays(mut self, delays: &[(u16, u16)]) -> Self {
        match by_level::delays(delays, true) {
            Ok(list) => self.tables.clear_delays = list,
            Err(fault) => return self.fail(TableError::new("clear_delays", fault)),
        }
        self
    }

    /// Sets up to 32 lock delays as `(level, ticks)`.
    pub const fn lock_delays(mut self, delays: &[(u16, u16)]) -> Self {
        match by_level::delays(delays, false) {
            Ok(list) => self.tables.lock_delays = list,
            Err(fault) => return self.fail(TableError::new("lock_delays", fault)),
        }
        self
    }
}

/// Points and attack.
impl TablesBuilder {
    /// Sets the points for locking a piece. The [`ScoreSystem`](crate::rules::ScoreSystem) still
    /// decides the level multiplier and the points for drops.
    pub const fn points(mut self, points: Points) -> Self {
        if points.perfect_clear[0] != 0 {
            return self
                .fail(TableError::new("points", "a perfect clear of no lines must score 0"));
        }
        self.tables.points = Some(points);
        self
    }

    /// Sets the garbage rows that each clear sends.
    pub const fn attack(mut self, rows: AttackRows) -> Self {
        if rows.sends_without_lines() {
            return self.fail(TableError::new("attack", AttackRows::NEEDS_LINES));
        }
        self.tables.attack = Some(rows);
        self
    }

    /// Sets the garbage rows added for combo 0, 1, 2 and so on. There can be up to 32 entries, and
    /// longer combos use the last.
    pub const fn combos(mut self, rows: &[u8]) -> Self {
        self.tables.combos = ComboTable::new(rows);
        if self.tables.combos.is_none() && !rows.is_empty() {
            return self.fail(TableError::new("combos", "there can be at most 32 entries"));
        }
        self
    }
}

impl TablesBuilder {
    const fn fail(mut self, error: TableError) -> Self {
        if self.fault.is_none() {
            self.fault = Some(error);
        }
        self
    }

    /// Returns the finished tables.
    ///
    /// # Panics
    ///
    /// Panics if a table is invalid, naming the table and the problem. In a `const` or `static`,
    /// this is a compile error.
    #[track_caller]
    pub const fn build(self) -> Tables {
        match self.fault {
            None => self.tables,
            Some(error) => error.panic(),
        }
    }

    /// Returns the finished tables, or the first error found in them.
    pub const fn try_build(self) -> Result<Tables, TableError> {
        match self.fault {
            None => Ok(self.tables),
            Some(error) => Err(error),
        }
    }
}
