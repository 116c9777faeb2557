//! What a view shows of a line clear delay or an entry delay.

use core::borrow::Borrow;

use super::{Engine, Phase};
use crate::array::Array;
use crate::board::{Capacity, Cells, Grid, Stack};
use crate::rules::{ClearDelay, Rules};
use crate::view::{Delay, ShownDelay};

/// What only an animation needs to know of the delay that is running. It does not affect play.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct DelayRecord<C: Capacity> {
    /// The delay's ticks, from its start. 0 if they are not known.
    pub length: u16,
    /// During a line clear, the stack with its full rows still in it.
    pub before_clear: Option<Stack<C>>,
    /// The rows of cheese that have risen under that stack since.
    pub rows_risen: u8,
}

impl<C: Capacity> DelayRecord<C> {
    #[inline(always)]
    pub fn none() -> Self {
        Self { length: 0, before_clear: None, rows_risen: 0 }
    }
}

impl<F, C: Capacity, R: Borrow<Rules>, H> Engine<F, C, R, H> {
    #[inline(always)]
    pub(super) fn record_delay(&mut self, length: u16, rows_risen: u8) {
        if let Some(record) = self.delay.value_mut() {
            (record.length, record.rows_risen) = (length, rows_risen);
        }
    }

    #[inline(always)]
    pub(super) fn record_stack_before_clear(&mut self) {
        if let Some(record) = self.delay.value_mut()
            && !matches!(self.rules.borrow().delays.clear, ClearDelay::Ticks(0))
        {
            copy_stack(&mut record.before_clear, &self.stack);
        }
    }

    /// The parts of the record that are valid now: the length, and during a clear, the rest.
    #[inline(always)]
    pub(crate) fn delay_record(&self) -> (u16, Option<(&Stack<C>, u8)>) {
        match (self.phase, self.delay.value()) {
            (Phase::Clearing { .. }, Some(record)) => (
                record.length,
                record.before_clear.as_ref().map(|stack| (stack, record.rows_risen)),
            ),
            (Phase::Entering { .. }, Some(record)) => (record.length, None),
            _ => (0, None),
        }
    }

    #[inline(always)]
    pub(super) fn clearing_rows(&self) -> u64 {
        if let Phase::Clearing { rows, .. } = self.phase { C::Grid::unpack_rows(rows) } else { 0 }
    }

    #[inline(always)]
    pub(super) fn shown_delay(&self) -> Option<ShownDelay<'_>> {
        let (kind, ticks_left) = match self.phase {
            Phase::Clearing { ticks_left, .. } => (Delay::Clear, ticks_left),
            Phase::Entering { ticks_left } => (Delay::Entry, ticks_left),
            Phase::Falling | Phase::Over(_) => return None,
        };
        let (length, before_clear) = self.delay_record();
        let before_clear = before_clear.map(|(stack, risen)| (stack as &dyn Cells, risen));
        Some(ShownDelay { kind, ticks_left, length, before_clear })
    }
}

#[inline(never)]
fn copy_stack<C: Capacity>(to: &mut Option<Stack<C>>, from: &Stack<C>) {
    match to {
        Some(stack) => stack.copy_from(from),
        None => *to = Some(from.clone()),
    }
}
