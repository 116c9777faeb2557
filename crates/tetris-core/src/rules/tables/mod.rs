//! Your own tables, and how they fill the fields of the rules.

mod builder;
#[cfg(feature = "owned-tables")]
mod explicit;

pub use builder::TablesBuilder;

use super::by_level::{DelayTable, Delays, Speeds};
use super::{
    AttackRows, ClearDelay, ComboTable, EntryDelay, Gravity, LockTrigger, Points, Rules,
    ScoreSystem,
};
use crate::custom::{Custom, Source};
use crate::piece::Kinds;
use crate::rotation::{KickLists, Kicks, PieceSet, Shapes};

/// A bundle of your own shapes, kicks, speeds, delays, points and attack, for
/// [`Rules::with_tables`]. It is checked as it is built, so in a `static` a mistake is a compile
/// error. (A [`Table`](crate::rotation::Table) is only the shapes.)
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
/// The tables take about 7 KB and need no allocator.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Tables {
    /// The tetrominoes that have been redrawn, and no other kinds.
    pub(crate) shapes: PieceSet,
    pub(crate) kicks: KickLists,
    pub(crate) speeds: Speeds,
    pub(crate) entry_delays: Delays,
    pub(crate) clear_delays: Delays,
    pub(crate) lock_delays: Delays,
    pub(crate) points: Option<Points>,
    pub(crate) attack: Option<AttackRows>,
    pub(crate) combos: Option<ComboTable>,
}

impl Rules {
    /// Fills the fields that `tables` has something for, and leaves the others as they are.
    ///
    /// | Table | Field | What the field's present value still gives |
    /// |---|---|---|
    /// | Shapes | `rotation.shapes` | Its other pieces, unless the tables draw all seven tetrominoes |
    /// | Kicks | `rotation.kicks` | The built-in kicks of turns that have no list |
    /// | Speeds | `gravity` | |
    /// | Delays | `delays.entry`, `delays.clear`, `lock.trigger` | The delay below the first level |
    /// | Points | `scoring.system` | The level multiplier, and points for drops |
    /// | Attack, combos | `attack.table`, `attack.combos` | |
    ///
    /// Assigning to one of those fields afterwards replaces the table in it.
    #[must_use]
    pub const fn with_tables(self, tables: &'static Tables) -> Rules {
        self.filled_from(tables)
    }

    /// Like [`with_tables`](Self::with_tables), for tables built at run time. Requires the
    /// `owned-tables` feature.
    #[cfg(feature = "owned-tables")]
    #[must_use]
    pub const fn with_owned_tables(self, tables: Tables) -> Rules {
        self.filled_from(&tables)
    }

    const fn filled_from(mut self, tables: Source<'_, Tables>) -> Rules {
        if tables.shapes.kinds.0 == Kinds::TETROMINOES.0 {
            self.rotation.shapes = Shapes::Own(Custom::of(&tables.shapes));
        }
        // Without the feature, the builder can only draw all seven together.
        #[cfg(feature = "owned-tables")]
        if matches!(tables.shapes.kinds.0.count_ones(), 1..7) {
            let (mut set, mut kinds) = (self.rotation.shapes.to_set(), tables.shapes.kinds);
            while let Some(kind) = kinds.pop() {
                set.draw(kind, tables.shapes.pictures(kind));
            }
            self = self.with_owned_pieces(set);
        }
        if !tables.kicks.is_empty() {
            self.rotation.kicks =
                Kicks::Own(Custom::of(&tables.kicks), self.rotation.kicks.system());
        }
        if !tables.speeds.as_slice().is_empty() {
            self.gravity = Gravity::Table(Custom::of(&tables.speeds));
        }
        if let Some(table) = DelayTable::new(&tables.entry_delays, self.delays.entry.usual()) {
            self.delays.entry = EntryDelay::ByLevel(table);
        }
        if let Some(table) = DelayTable::new(&tables.clear_delays, self.delays.clear.usual()) {
            self.delays.clear = ClearDelay::ByLevel(table);
        }
        if let Some(table) = DelayTable::new(&tables.lock_delays, self.lock.trigger.usual()) {
            self.lock.trigger = LockTrigger::ByLevel(table.or_its_first());
        }
        if let Some(points) = &tables.points {
            self.scoring.system =
                ScoreSystem::Own(Custom::of(points), self.scoring.system.formula());
        }
        if let Some(rows) = tables.attack {
            self.attack.table = rows;
        }
        if let Some(combos) = tables.combos {
            self.attack.combos = combos;
        }
        self
    }
}
