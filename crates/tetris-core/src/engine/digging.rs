//! Garbage for the digging goals: the rows that a dig starts with, and the rows that a cheese race
//! keeps adding.

use core::borrow::Borrow;

use super::Engine;
use crate::array::Array;
use crate::board::{Capacity, Garbage};
use crate::factory::Holes;
use crate::factory::bits::Bits;
use crate::rules::{Goal, Rules};

const MAX_CHEESE_AT_ONCE: u8 = 10;

/// The garbage of a cheese race that is not on the board yet.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Cheese {
    pub rows_to_come: u32,
    /// How many garbage rows the board is refilled to.
    pub rows_at_once: u8,
    pub holes: Holes,
}

impl<F, C: Capacity, R: Borrow<Rules>, H> Engine<F, C, R, H> {
    /// Puts the goal's garbage under the starting stack.
    pub(super) fn add_starting_garbage(&mut self, seed: u64) {
        let (Goal::Dig(rows) | Goal::Cheese(rows)) = self.rules().goal else { return };
        let room = self.rules().dig_room().saturating_sub(self.board().stack_height());
        let (mut holes, rules) = (Holes::new(seed), self.rules.borrow());
        if let (Goal::Cheese(_), Some(cheese)) = (rules.goal, self.cheese.value_mut()) {
            let rows_at_once = room.min(MAX_CHEESE_AT_ONCE).min(rules.height / 2).max(1);
            *cheese = Some(Cheese { rows_to_come: rows, rows_at_once, holes });
            _ = self.top_up_cheese();
            return;
        }
        self.progress.rows_to_dig = (rows as u8).min(room).max(1);
        for _ in 0..self.progress.rows_to_dig {
            // Only a stack that already reaches the ceiling can lose cells here.
            _ = self.stack.add_garbage(Garbage::new(1, holes.next_hole(rules.width)));
        }
    }

    /// Refills the board with garbage in a cheese race, and returns how many rows were added.
    /// During play it adds no more rows than have just cleared, so it cannot push the stack past
    /// the ceiling.
    #[inline]
    pub(super) fn top_up_cheese(&mut self) -> u8 {
        let Some(Some(cheese)) = self.cheese.value_mut() else { return 0 };
        let missing = cheese.rows_at_once.saturating_sub(self.progress.rows_to_dig);
        let rows = cheese.rows_to_come.min(missing.into()) as u8;
        for _ in 0..rows {
            let hole = cheese.holes.next_hole(self.rules.borrow().width);
            _ = self.stack.add_garbage(Garbage::new(1, hole));
        }
        cheese.rows_to_come -= u32::from(rows);
        self.progress.rows_to_dig += rows;
        rows
    }

    pub(super) fn reseed_cheese(&mut self, seed: u64) {
        if let Some(Some(cheese)) = self.cheese.value_mut() {
            cheese.holes.bits = Bits::reseeded(seed);
        }
    }

    #[inline]
    pub(super) fn cheese_to_come(&self) -> u32 {
        let cheese = self.cheese.value().and_then(Option::as_ref);
        cheese.map_or(0, |cheese| cheese.rows_to_come)
    }
}
