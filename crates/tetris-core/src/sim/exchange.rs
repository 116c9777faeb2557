//! What a lock does to the stack, the streak and the garbage queue.

use super::streak::Streak;
use crate::board::{Capacity, Stack};
use crate::piece::{Piece, Spin};
use crate::rules::{Outcome, Rules};

/// A player's side of the exchange of garbage: everything besides the stack that decides what a
/// lock sends. Get a game's from [`View::exchange`](crate::View::exchange).
///
/// ```
/// use tetris_core::{Kind, Orientation, Rules, Spin, Stack, sim::Exchange};
///
/// let (rules, mut stack) = (Rules::guideline(), "XXXXXXXXX.\n".repeat(5).parse::<Stack>()?);
/// let mut before = Exchange::default();
/// before.garbage_queued = 3;
/// let upright = rules.shape(Kind::I, Orientation::East).at(9, 0);
/// let (after, lock) = before.lock(&rules, &mut stack, upright, Spin::None);
/// assert_eq!((lock.lines, lock.attack, lock.sent, after.garbage_queued), (4, 4, 1, 0));
/// # Ok::<(), tetris_core::ParseBoardError>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Exchange {
    /// The combo and back-to-back state.
    pub streak: Streak,
    /// Rows of incoming garbage in the queue.
    pub garbage_queued: u32,
    /// Rows sent in the [opener phase](crate::rules::Attack::opener_pieces).
    pub opener_rows_sent: u32,
    /// Pieces locked.
    pub pieces: u32,
    /// Ticks played.
    pub ticks: u64,
}

impl Exchange {
    /// Locks a piece in `stack` and clears any full rows. Returns the new state, and the outcome
    /// with everything but its points. No garbage rises. A piece that does not fit is not added.
    #[inline]
    #[must_use]
    pub fn lock<C: Capacity>(
        mut self,
        rules: &Rules,
        stack: &mut Stack<C>,
        piece: Piece,
        spin: Spin,
    ) -> (Self, Outcome) {
        if stack.board().fits(piece) {
            stack.lock_fitting(piece);
        }
        let mut lock = Outcome { spin, ..Outcome::new(piece) };
        let rows = rules.rows_to_clear(stack, piece);
        self.clear_rows(rules, stack, rows, &mut lock);
        (self, lock)
    }

    /// The rest of [`lock`](Self::lock), once the piece is in the stack. It works in place, because
    /// copying an outcome would be a noticeable part of a lock's cost.
    #[inline(always)]
    pub(crate) fn clear_rows<C: Capacity>(
        &mut self,
        rules: &Rules,
        stack: &mut Stack<C>,
        rows: u64,
        lock: &mut Outcome,
    ) {
        self.pieces = self.pieces.saturating_add(1);
        if rows == 0 {
            return self.streak.count(rules, lock, self.ticks);
        }
        (lock.row_mask, lock.clears_garbage) = (rows, stack.has_garbage_in(rows));
        stack.remove_rows(rows, rules.hidden_cells_fall);
        (lock.lines, lock.perfect_clear) = (rows.count_ones() as u8, stack.board().is_empty());
        self.streak.count(rules, lock, self.ticks);
        let opener_pieces = rules.attack.opener_pieces;
        lock.sent = match opener_pieces > 0 && self.pieces <= opener_pieces.into() {
            true => self.cancel_in_opener(rules, lock),
            false => self.cancel(lock.attack),
        };
    }

    /// Spends `attack` on cancelling queued rows, and returns the attack left over.
    #[inline(always)]
    pub(crate) fn cancel(&mut self, attack: u16) -> u16 {
        let cancelled = self.garbage_queued.min(attack.into());
        self.garbage_queued -= cancelled;
        attack - cancelled as u16
    }

    /// Like [`cancel`](Self::cancel), but a packet cancels twice its rows while the player has at
    /// least as many queued as they have sent.
    #[inline(always)]
    fn cancel_in_opener(&mut self, rules: &Rules, lock: &Outcome) -> u16 {
        let mut sent = 0;
        for packet in rules.packets(lock, self.ticks) {
            let is_behind = self.garbage_queued >= self.opener_rows_sent;
            let left = self.cancel(packet);
            if is_behind {
                self.cancel(packet);
            }
            // Of one lock's packets, the league counts only the first that gets through.
            if sent == 0 || rules.quirks.opener_counts_every_packet {
                self.opener_rows_sent = self.opener_rows_sent.saturating_add(left.into());
            }
            sent += left;
        }
        sent
    }
}
