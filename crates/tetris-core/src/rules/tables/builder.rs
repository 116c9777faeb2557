//! Building custom tables, at compile time or at run time.

use super::by_level::{self, DelayStep, Delays, SpeedStep};
use super::kick_lists::KickLists;
use super::{TableError, Tables};
use crate::list::List;
use crate::rotation::{Picture, SRS, Shape, Table};
use crate::rules::{AttackRows, Points};
use crate::{Kind, Orientation, Turn};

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
            shapes: [None; 28],
            kinds_with_shapes: 0,
            kinds_unlike_srs: 0,
            kicks: KickLists::NONE,
            speeds: List::empty(SpeedStep { level: 0, rows: 0, ticks: 0 }),
            entry_delays: NO_DELAYS,
            clear_delays: NO_DELAYS,
            lock_delays: NO_DELAYS,
            points: None,
            attack: None,
            combos: List::empty(0),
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
    /// Sets the shapes of all seven kinds.
    pub const fn shapes(mut self, table: &'static Table) -> Self {
        let mut index = 0;
        while index < 7 {
            let [north, east, south, west] = &table.shapes().as_chunks().0[index];
            self = self.kind_shapes([north, east, south, west]);
            index += 1;
        }
        self
    }

    /// Like [`shapes`](Self::shapes), for a table that is not `'static`, such as one read at run
    /// time. Requires the `owned-tables` feature.
    ///
    /// ```
    /// use tetris_core::rules::Tables;
    /// use tetris_core::{Kind, Orientation, Rules, rotation};
    ///
    /// let table = rotation::NES;
    /// let tables = Tables::builder().copied_shapes(&table).try_build().unwrap();
    /// let rules = Rules::guideline().with_owned_tables(tables);
    /// let (kind, facing) = (Kind::T, Orientation::North);
    /// assert_eq!(rules.shape(kind, facing), table.shape(kind, facing));
    /// ```
    #[cfg(feature = "owned-tables")]
    pub fn copied_shapes(self, table: &Table) -> Self {
        Kind::ALL.into_iter().fold(self, |builder, kind| {
            let pictures =
                Orientation::ALL.map(|facing| Ok(Picture::of(table.shape(kind, facing))));
            builder.kind_pictures(kind, pictures)
        })
    }

    /// Sets the shapes of one kind from 1, 2 or 4 pictures in the notation of rules files, such as
    /// `".##/##./..."`. The first is the spawn orientation, and the rest follow clockwise. With
    /// fewer than four, the pictures repeat. Requires the `owned-tables` feature.
    #[cfg(feature = "owned-tables")]
    pub fn pictures(self, kind: Kind, pictures: &[&str]) -> Self {
        if !matches!(pictures.len(), 1 | 2 | 4) {
            return self.fail(TableError::picture(kind, None, crate::rotation::WRONG_COUNT));
        }
        let picture = |turns: usize| Picture::parse(pictures[turns % pictures.len()]);
        self.kind_pictures(kind, [0, 1, 2, 3].map(picture))
    }

    #[cfg(feature = "owned-tables")]
    pub(super) fn kind_pictures(
        self,
        kind: Kind,
        pictures: [Result<Picture, &'static str>; 4],
    ) -> Self {
        let mut shapes = [SRS.shape(kind, Orientation::North); 4];
        for (turns, facing) in Orientation::ALL.into_iter().enumerate() {
            let fault = match pictures[turns].and_then(|picture| picture.static_shape(kind, facing))
            {
                Ok(shape) if turns == 0 || shape.box_size() == shapes[0].box_size() => {
                    shapes[turns] = shape;
                    continue;
                }
                Ok(_) => "all pictures of a piece must have one size",
                Err(fault) => fault,
            };
            return self.fail(TableError::picture(kind, Some(facing), fault));
        }
        self.kind_shapes(shapes)
    }

    /// Sets one kind's four shapes, in the order north, east, south, west.
    pub(super) const fn kind_shapes(mut self, shapes: [&'static Shape; 4]) -> Self {
        let (kind, tables, mut turns) = (shapes[0].kind() as usize, &mut self.tables, 0);
        tables.kinds_with_shapes |= 1 << kind;
        tables.kinds_unlike_srs &= !(1 << kind);
        while turns < 4 {
            let index = kind * 4 + turns;
            tables.shapes[index] = Some(shapes[turns]);
            if !Picture::of(shapes[turns]).is_same_as(Picture::of(&SRS.shapes()[index])) {
                tables.kinds_unlike_srs |= 1 << kind;
            }
            turns += 1;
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
    /// Sets up to 64 falling speeds as `(level, rows, ticks)`, for
    /// [`Gravity::Table`](crate::rules::Gravity::Table). A `ticks` of 0 means instant gravity. The
    /// first speed also applies below its level.
    pub const fn speeds(mut self, speeds: &[(u32, u32, u32)]) -> Self {
        match by_level::speeds(speeds) {
            Ok(list) => self.tables.speeds = list,
            Err(fault) => return self.fail(TableError::new("speeds", fault)),
        }
        self
    }

    /// Sets up to 32 entry delays (ARE) as `(level, ticks)`. Below the first entry's level,
    /// [`Delays::entry`](crate::rules::Delays::entry) applies.
    pub const fn entry_delays(mut self, delays: &[(u16, u16)]) -> Self {
        match by_level::delays(delays, true) {
            Ok(list) => self.tables.entry_delays = list,
            Err(fault) => return self.fail(TableError::new("entry_delays", fault)),
        }
        self
    }

    /// Sets up to 32 line-clear delays as `(level, ticks)`. Below the first entry's level,
    /// [`Delays::clear`](crate::rules::Delays::clear) applies.
    pub const fn clear_delays(mut self, delays: &[(u16, u16)]) -> Self {
        match by_level::delays(delays, true) {
            Ok(list) => self.tables.clear_delays = list,
            Err(fault) => return self.fail(TableError::new("clear_delays", fault)),
        }
        self
    }

    /// Sets up to 32 lock delays as `(level, ticks)`, for rules with
    /// [`LockTrigger::Delay`](crate::rules::LockTrigger::Delay). Below the first entry's level, the
    /// trigger's own delay applies.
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

    /// Sets the garbage rows that each clear sends, replacing the
    /// [`AttackTable`](crate::rules::AttackTable).
    pub const fn attack(mut self, rows: AttackRows) -> Self {
        if rows.lines[0] != 0 || rows.mini[0] != 0 || rows.spin[0] != 0 {
            return self.fail(TableError::new("attack", "a lock that clears no lines must send 0"));
        }
        self.tables.attack = Some(rows);
        self
    }

    /// Sets the garbage rows added for combo 0, 1, 2 and so on, replacing the
    /// [`ComboTable`](crate::rules::ComboTable). There can be up to 32 entries, and longer combos
    /// use the last.
    pub const fn combos(mut self, rows: &[u8]) -> Self {
        if !self.tables.combos.replace(rows) {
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
