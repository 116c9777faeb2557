//! The queue of incoming garbage that has not yet risen onto the board.

use crate::array::Array;
use crate::board::Garbage;

/// Garbage rows that arrived together and have the same hole column. An unused slot of the queue
/// holds a batch of 0 rows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[repr(Rust, packed)]
pub struct Batch {
    pub rows: u16,
    pub ticks_to_wait: u16,
    pub hole: u8,
}

/// Batches in order of arrival. Batches that have finished waiting are therefore always at the
/// front.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct GarbageQueue<Slots> {
    slots: Slots,
}

impl<Slots: Array<Batch>> GarbageQueue<Slots> {
    pub fn new() -> Self {
        Self { slots: Array::filled(Batch::default()) }
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.batches().next().is_none()
    }

    #[inline]
    pub fn batches(&self) -> impl Iterator<Item = &Batch> {
        self.slots.as_ref().iter().take_while(|batch| batch.rows > 0)
    }

    /// Builds a queue from a snapshot's batches. Returns `None` if there are too many, or if one is
    /// empty.
    #[cfg(feature = "serde")]
    pub fn of(batches: &[Batch]) -> Option<Self> {
        let mut queue = Self::new();
        queue.slots.as_mut().get_mut(..batches.len())?.copy_from_slice(batches);
        batches.iter().all(|batch| batch.rows > 0).then_some(queue)
    }

    /// Queues one row or more. If every slot is taken, the rows are added to the last batch and use its
    /// hole.
    pub fn push(&mut self, garbage: Garbage, ticks_to_wait: u16) {
        let slots = self.slots.as_mut();
        if let Some(free) = slots.iter_mut().find(|slot| slot.rows == 0) {
            *free = Batch { rows: garbage.rows, ticks_to_wait, hole: garbage.hole };
        } else if let Some(last) = slots.last_mut() {
            last.rows = last.rows.saturating_add(garbage.rows);
            last.ticks_to_wait = ticks_to_wait;
        }
    }

    #[inline]
    pub fn elapse(&mut self, ticks: u16) {
        for batch in self.slots.as_mut().iter_mut().take_while(|batch| batch.rows > 0) {
            batch.ticks_to_wait = batch.ticks_to_wait.saturating_sub(ticks);
        }
    }

    /// Removes this many of the oldest rows, whether or not they are ready to rise.
    #[inline]
    pub fn cancel(&mut self, mut rows: u32) {
        while rows > 0 && !self.is_empty() {
            rows -= u32::from(self.take_oldest(u16::try_from(rows).unwrap_or(u16::MAX)));
        }
    }

    /// Removes up to `most` rows from the oldest batch, if that batch is ready to rise. Returns the
    /// number of rows and their hole column.
    pub fn take_ready(&mut self, most: u8) -> Option<(u8, u8)> {
        let hole = self.batches().next().filter(|oldest| oldest.ticks_to_wait == 0)?.hole;
        (most > 0).then(|| (self.take_oldest(most.into()) as u8, hole))
    }

    fn take_oldest(&mut self, most: u16) -> u16 {
        let slots = self.slots.as_mut();
        let rows = slots[0].rows.min(most);
        slots[0].rows -= rows;
        if slots[0].rows == 0 {
            let mut next = Batch::default();
            slots.iter_mut().rev().for_each(|slot| core::mem::swap(slot, &mut next));
        }
        rows
    }

    /// The total number of queued rows, and the number that are ready to rise.
    #[inline]
    pub fn rows(&self) -> (u32, u32) {
        self.batches().fold((0, 0), |(all, ready), batch| {
            let rows = u32::from(batch.rows);
            (all + rows, if batch.ticks_to_wait == 0 { ready + rows } else { ready })
        })
    }

    #[inline]
    pub fn ticks_until_ready(&self) -> Option<u32> {
        self.batches().map(|batch| batch.ticks_to_wait.into()).find(|&ticks| ticks > 0)
    }
}
