//! Copies tables out of the rules: to store them, or as a starting point for edits.

use super::{Tables, TablesBuilder};
use crate::list::List;
use crate::piece::Kind;
use crate::rotation::{Kicks, all_turns};
use crate::rules::tick_rate::in_lowest_terms;
use crate::rules::{ClearDelay, EntryDelay, Gravity, LockTrigger, Rules, ScoreSystem, Speed};

impl Rules {
    /// The shapes, kicks, speeds, delays, points and attack of these rules as [`Tables`], ready to
    /// edit. Requires the `owned-tables` feature.
    ///
    /// What a table cannot express is left out: TGM's score formula, the kicks for which
    /// [`kick_list`](Self::kick_list) returns `None`, and a [`PieceSet`](crate::rotation::PieceSet)
    /// that does more than redraw the tetrominoes.
    ///
    /// ```
    /// use tetris_core::{Kind, Rules};
    ///
    /// let tables = Rules::nes().to_tables().into_builder().pictures(Kind::O, &[".##/.##/..."]);
    /// let rules = Rules::guideline().with_owned_tables(tables.build());
    /// assert_eq!(rules.points(), Rules::nes().points());
    /// ```
    pub fn to_tables(&self) -> Tables {
        let mut tables = self.own_tables().into_builder();
        if self.has_plain_tetrominoes() {
            tables =
                Tables { shapes: self.rotation.shapes.to_set(), ..tables.build() }.into_builder();
        }
        let is_used =
            |&(kind, _, turn): &_| self.kinds().contains(kind) && self.rotation.allows(turn);
        for (kind, from, turn) in all_turns().filter(is_used) {
            if let Some(offsets) = self.kick_list(kind, from, turn) {
                tables = if_it_fits(tables, |tables| tables.kicks(&[kind], from, turn, offsets));
            }
        }
        if let Some(speeds) = self.curve_as_speeds() {
            tables = if_it_fits(tables, |tables| tables.speeds(&speeds));
        }
        let (attack, combos) = (Some(self.attack.table), Some(self.attack.combos));
        Tables { points: self.points().copied(), attack, combos, ..tables.build() }
    }

    /// Whether 28 shapes say all that there is to say about the pieces.
    pub(crate) fn has_plain_tetrominoes(&self) -> bool {
        self.rotation.shapes.own().is_none_or(|set| {
            let plain = (None, [None; Kind::COUNT], [(0, 0); Kind::COUNT]);
            self.has_only_tetrominoes() && (set.own_deal, set.colours, set.spawns) == plain
        })
    }

    /// The tables in the fields that hold either a built-in choice or the user's own table.
    pub(crate) fn own_tables(&self) -> Tables {
        let mut tables = Tables::builder().build();
        if let Some(set) = self.rotation.shapes.own().filter(|_| self.has_plain_tetrominoes()) {
            tables.shapes = *set;
        }
        if let Kicks::Own(lists, _) = &self.rotation.kicks {
            tables.kicks = **lists;
        }
        if let Gravity::Table(speeds) = &self.gravity {
            tables.speeds = **speeds;
        }
        if let EntryDelay::ByLevel(table) = &self.delays.entry {
            tables.entry_delays = *table.steps;
        }
        if let ClearDelay::ByLevel(table) = &self.delays.clear {
            tables.clear_delays = *table.steps;
        }
        if let LockTrigger::ByLevel(table) = &self.lock.trigger {
            tables.lock_delays = *table.steps;
        }
        if let ScoreSystem::Own(points, _) = &self.scoring.system {
            tables.points = Some(**points);
        }
        tables
    }

    /// Converts a built-in gravity curve to `(level, rows, ticks)` entries, one for each change of
    /// speed.
    fn curve_as_speeds(&self) -> Option<List<(u32, u32, u32), 64>> {
        let levels = match self.gravity {
            _ if self.table_tick_micros != 0 => return None,
            Gravity::Guideline => 1..20,
            Gravity::Nes => 0..30,
            Gravity::Tgm => 0..501,
            _ => return None,
        };
        let mut speeds = List::default();
        for level in levels {
            let (rows, ticks) = as_rows_and_ticks(self.speed(level));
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

fn as_rows_and_ticks(speed: Speed) -> (u32, u32) {
    let (rows, ticks) = in_lowest_terms(speed.step.into(), speed.span.into());
    if speed.is_instant() { (1, 0) } else { (rows as u32, ticks as u32) }
}
