//! Custom tables: shapes, kicks, speeds, delays, points and attack.

mod builder;
mod by_level;
mod error;
#[cfg(feature = "owned-tables")]
mod explicit;
mod kick_lists;
#[cfg(feature = "serde")]
mod stored;

use core::fmt;
use core::hash::{Hash, Hasher};

pub use builder::TablesBuilder;
pub use error::TableError;

use self::by_level::{Delays, Speeds, delay_at};
use self::kick_lists::KickLists;
use super::{AttackRows, Gravity, Points, Rules, Speed};
use crate::list::List;
use crate::rotation::Shape;
use crate::{Kind, Orientation, Turn};

/// Custom tables that override the built-in ones selected in [`Rules`]. Anything that they leave
/// out still follows the rules' other fields.
///
/// ```
/// use tetris_core::rules::Tables;
/// use tetris_core::{Engine, Game, Kind, Orientation, Rules, Turn};
///
/// static MINE: Tables = Tables::builder()
///     .kicks(&[Kind::I], Orientation::North, Turn::Clockwise, &[(0, 1), (0, 2)])
///     .speeds(&[(1, 1, 800), (5, 1, 200), (10, 1, 0)])
///     .lock_delays(&[(10, 300)])
///     .build();
///
/// let mut game = Engine::new(Rules::guideline().with_tables(&MINE), 7)?;
/// assert_eq!(game.view().ticks_until_change(), Some(800));
/// # Ok::<(), tetris_core::SetupError>(())
/// ```
///
/// The tables take about 3 KB and need no allocator.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Tables {
    /// Indexed like a [`Table`](crate::rotation::Table). A kind has either all four shapes or none.
    shapes: [Option<&'static Shape>; 28],
    /// Two bit sets, indexed by kind: the kinds that have custom shapes, and those whose custom
    /// shapes differ from SRS.
    kinds_with_shapes: u8,
    kinds_unlike_srs: u8,
    kicks: KickLists,
    speeds: Speeds,
    entry_delays: Delays,
    clear_delays: Delays,
    lock_delays: Delays,
    pub(super) points: Option<Points>,
    pub(super) attack: Option<AttackRows>,
    pub(super) combos: List<u8, 32>,
}

impl Tables {
    const fn is_empty(&self) -> bool {
        self.kinds_with_shapes == 0
            && self.kicks.is_empty()
            && self.speeds.as_slice().is_empty()
            && self.entry_delays.as_slice().is_empty()
            && self.clear_delays.as_slice().is_empty()
            && self.lock_delays.as_slice().is_empty()
            && self.points.is_none()
            && self.attack.is_none()
            && self.combos.as_slice().is_empty()
    }

    #[inline]
    pub(crate) const fn shape(&self, kind: Kind, facing: Orientation) -> Option<&'static Shape> {
        self.shapes[kind as usize * 4 + facing as usize]
    }

    /// Whether every kind has its SRS shapes. `others_have` says whether the kinds without custom
    /// shapes do.
    #[inline]
    pub(super) const fn has_srs_shapes(&self, others_have: bool) -> bool {
        self.kinds_unlike_srs == 0 && (others_have || self.kinds_with_shapes == 0b111_1111)
    }

    #[inline]
    pub(crate) const fn kicks(
        &self,
        kind: Kind,
        from: Orientation,
        turn: Turn,
    ) -> Option<&[(i8, i8)]> {
        self.kicks.get(kind, from, turn)
    }

    /// The falling speed at `level`. The first entry also applies below its own level.
    pub(super) fn speed(&self, level: u32) -> Option<Speed> {
        let entry =
            self.speeds.iter().rfind(|entry| entry.level <= level).or(self.speeds.first())?;
        Some(if entry.ticks == 0 {
            Speed::INSTANT
        } else {
            Speed { step: entry.rows, span: entry.ticks }
        })
    }

    #[inline]
    pub(super) fn entry_delay(&self, level: u32) -> Option<u16> {
        delay_at(&self.entry_delays, level)
    }

    #[inline]
    pub(super) fn clear_delay(&self, level: u32) -> Option<u16> {
        delay_at(&self.clear_delays, level)
    }

    #[inline]
    pub(super) fn lock_delay(&self, level: u32) -> Option<u16> {
        delay_at(&self.lock_delays, level)
    }

    pub(super) fn has_lock_delays(&self) -> bool {
        !self.lock_delays.is_empty()
    }
}

/// How [`Rules`] holds its custom tables. They can be stored inline only with the `owned-tables`
/// feature, so firmware without that feature pays only for a pointer.
#[derive(Clone)]
#[repr(u8)]
#[cfg_attr(feature = "owned-tables", expect(clippy::large_enum_variant, reason = "no allocator"))]
pub(super) enum TableStorage {
    None,
    Static(&'static Tables),
    #[cfg(feature = "owned-tables")]
    Owned(Tables),
}

impl TableStorage {
    #[inline(always)]
    const fn get(&self) -> Option<&Tables> {
        match self {
            Self::None => None,
            Self::Static(tables) => Some(tables),
            #[cfg(feature = "owned-tables")]
            Self::Owned(tables) => Some(tables),
        }
    }
}

impl PartialEq for TableStorage {
    fn eq(&self, other: &Self) -> bool {
        self.get() == other.get()
    }
}

impl Eq for TableStorage {}

impl Hash for TableStorage {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.get().hash(state);
    }
}

impl fmt::Debug for TableStorage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.get().fmt(f)
    }
}

impl Rules {
    /// Returns these rules with the given custom tables, replacing any earlier ones. If the tables
    /// include speeds, `gravity` is set to [`Gravity::Table`].
    #[must_use]
    pub const fn with_tables(self, tables: &'static Tables) -> Rules {
        self.with_table_storage(TableStorage::Static(tables))
    }

    /// Like [`with_tables`](Self::with_tables), for tables built at run time. Requires the
    /// `owned-tables` feature.
    #[cfg(feature = "owned-tables")]
    #[must_use]
    pub const fn with_owned_tables(self, tables: Tables) -> Rules {
        self.with_table_storage(TableStorage::Owned(tables))
    }

    const fn with_table_storage(mut self, storage: TableStorage) -> Rules {
        self.tables = match storage.get() {
            Some(tables) if !tables.is_empty() => {
                if !tables.speeds.as_slice().is_empty() {
                    self.gravity = Gravity::Table;
                }
                storage
            }
            _ => TableStorage::None,
        };
        self
    }

    /// The custom tables, if these rules have any.
    #[inline(always)]
    pub const fn tables(&self) -> Option<&Tables> {
        self.tables.get()
    }
}
