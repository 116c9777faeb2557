//! Copies the built-in tables into custom tables, as a starting point for edits.

use super::kick_lists::all_turns;
use super::{TableStorage, Tables, TablesBuilder};
use crate::list::List;
use crate::rules::{Gravity, Rules, Speed};
use crate::{Kind, Orientation};

impl Rules {
    /// Returns equivalent rules whose shapes, kicks, speeds, points and attack are spelled out as
    /// custom [`Tables`], ready to edit. Requires the `owned-tables` feature.
    ///
    /// Rules that a table cannot express stay built in: TGM's score formula, and the kicks for
    /// which [`kick_list`](Self::kick_list) returns `None`.
    ///
    /// ```
    /// use tetris_core::Rules;
    ///
    /// let rules = Rules::nes().with_explicit_tables();
    /// let changed = rules.tables().unwrap().clone().into_builder().combos(&[0, 1, 2]).build();
    /// let rules = rules.with_owned_tables(changed);
    /// ```
    #[must_use]
    pub fn with_explicit_tables(&self) -> Rules {
        let mut tables = self.tables().cloned().map_or(Tables::builder(), Tables::into_builder);
        for kind in Kind::ALL {
            tables = tables.kind_shapes(Orientation::ALL.map(|facing| self.shape(kind, facing)));
        }
        for (kind, from, turn) in all_turns().filter(|&(.., turn)| self.rotation.allows(turn)) {
            if let Some(offsets) = self.kick_list(kind, from, turn) {
                tables = if_it_fits(tables, |tables| tables.kicks(&[kind], from, turn, offsets));
            }
        }
        if let Some(&points) = self.points() {
            tables = tables.points(points);
        }
        tables = tables.attack(*self.attack_rows()).combos(self.combo_rows());

        let mut rules = self.clone();
        if let Some(speeds) = self.curve_as_speeds()
            && let Ok(with_speeds) = tables.clone().speeds(&speeds).try_build()
        {
            (tables, rules.gravity) = (with_speeds.into_builder(), Gravity::Table);
        }
        rules.tables = TableStorage::Owned(tables.build());
        rules
    }

    /// Converts a built-in gravity curve to `(level, rows, ticks)` entries, one for each change of
    /// speed.
    fn curve_as_speeds(&self) -> Option<List<(u32, u32, u32), 64>> {
        let levels = match self.gravity {
            Gravity::Guideline => 1..20,
            Gravity::Nes => 0..30,
            Gravity::Tgm => 0..501,
            _ => return None,
        };
        let mut speeds = List::default();
        for level in levels {
            let (rows, ticks) = in_lowest_terms(self.speed(level));
            let is_new = speeds.last().is_none_or(|&(_, r, t)| (r, t) != (rows, ticks));
            if is_new && !speeds.extend(&[(level, rows, ticks)]) {
                return None;
            }
        }
        Some(speeds)
    }
}

/// Applies `change`, or returns `tables` unchanged if there is no room for the result.
fn if_it_fits(
    tables: TablesBuilder,
    change: impl Fn(TablesBuilder) -> TablesBuilder,
) -> TablesBuilder {
    change(tables.clone()).try_build().map_or(tables, Tables::into_builder)
}

fn in_lowest_terms(speed: Speed) -> (u32, u32) {
    if speed.is_instant() {
        return (1, 0);
    }
    let (mut divisor, mut rest) = (speed.step, speed.span);
    while rest != 0 {
        (divisor, rest) = (rest, divisor % rest);
    }
    (speed.step / divisor, speed.span / divisor)
}
