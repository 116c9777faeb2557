//! What happens between pieces: locking, garbage, game over and the delays.

use tetris_core::rules::{ClearDelay, EntryDelay, Goal, LockOut};
use tetris_core::{Cell, Garbage, Orientation, Outcome, Placement, Spin, Status, Turn};

use super::piece::Piece;
use super::{Falling, Model};

const GARBAGE_BATCHES: usize = 32;

#[derive(Clone, Debug)]
pub struct Batch {
    pub rows: u16,
    pub hole: u8,
    pub ready_at: u64,
}

impl Model {
    pub(super) fn lock(&mut self) {
        let falling = self.falling.take().unwrap();
        let piece = falling.piece;
        if !self.fits(piece) {
            self.status = Status::BlockOut;
            return;
        }
        for cell in piece.cells() {
            self.grid.set(cell, Some(Cell::Piece(piece.kind)));
        }
        let before = self.grid.rows.clone();
        let is_lost =
            self.rules.top_out.lock_out == LockOut::BeforeClears && self.locks_out(piece, &[]);
        let cleared =
            if is_lost { Vec::new() } else { self.grid.clear_full_rows(self.first_still_row()) };
        self.rows_to_dig -= cleared.iter().filter(|&&y| y < self.rows_to_dig).count();

        let shape = self.engine_shapes.shape(piece.kind, piece.orientation);
        let mut outcome = Outcome::new(shape.at(piece.left() as u8, piece.bottom() as u8));
        outcome.spin = falling.spin;
        outcome.lines = cleared.len() as u8;
        outcome.row_mask = cleared.iter().map(|y| 1 << y).sum();
        outcome.perfect_clear = self.grid.stack_height() == 0;
        outcome.clears_garbage = cleared.iter().any(|&y| before[y].contains(&Some(Cell::Garbage)));
        self.reward(&mut outcome, falling.soft_rows);
        for rows in self.rules.packets(&outcome, self.ticks) {
            let left = self.send(rows);
            if outcome.sent == 0 || !self.has_correction("opener_rows_sent") {
                self.rows_sent += u32::from(left);
            }
            outcome.sent += left;
        }
        self.outcomes.push(outcome);
        self.hold_used = false;
        self.top_up_cheese();

        if self.has_won() {
            self.status = Status::Won;
        } else if self.locks_out(piece, &cleared) {
            self.status = Status::LockOut;
        } else if cleared.is_empty() && !self.raise_garbage() {
            self.status = Status::TopOut;
        } else {
            self.start_delays(piece, !cleared.is_empty());
        }
    }

    /// Cancels garbage with one packet, and returns the rows that are left to send.
    fn send(&mut self, rows: u16) -> u16 {
        let queued: u32 = self.garbage.iter().map(|batch| u32::from(batch.rows)).sum();
        let is_doubled =
            self.pieces <= self.rules.attack.opener_pieces.into() && queued >= self.rows_sent;
        let left = (0..rows).filter(|_| self.take_garbage_row().is_none()).count() as u16;
        for _ in 0..if is_doubled { rows } else { 0 } {
            self.take_garbage_row();
        }
        left
    }

    fn first_still_row(&self) -> usize {
        if self.rules.hidden_cells_fall { self.grid.rows.len() } else { self.rules.height.into() }
    }

    pub(super) fn has_won(&self) -> bool {
        let rate = self.rules.tick_rate;
        match self.rules.goal {
            Goal::None => false,
            Goal::Lines(lines) => self.lines >= lines,
            Goal::Level(level) => self.level >= level,
            Goal::Seconds(seconds) => {
                self.ticks * u64::from(rate.seconds) >= u64::from(seconds) * u64::from(rate.ticks)
            }
            Goal::Dig(_) | Goal::Cheese(_) => self.rows_to_dig == 0,
            other => panic!("the model lacks {other:?}"),
        }
    }

    fn locks_out(&self, piece: Piece, cleared: &[usize]) -> bool {
        let top = usize::from(self.rules.height);
        let locked = piece.cells().map(|(_, y)| y as usize);
        let mut left = locked.clone().filter(|y| !cleared.contains(y)).map(|y| {
            let fell = cleared.iter().filter(|&&row| row < y && y < self.first_still_row());
            y - fell.count()
        });
        match self.rules.top_out.lock_out {
            LockOut::Never => false,
            LockOut::WhollyAbove => locked.clone().all(|y| y >= top),
            LockOut::PartlyAbove => left.any(|y| y >= top),
            LockOut::TopRow => left.any(|y| y >= top - 1),
            LockOut::BeforeClears => locked.clone().any(|y| y >= top),
            other => panic!("the model lacks {other:?}"),
        }
    }

    fn start_delays(&mut self, piece: Piece, cleared: bool) {
        let entry = match (self.rules.delays.entry, piece.box_bottom() + 1) {
            (EntryDelay::Ticks(ticks), _) => ticks.into(),
            (_, ..=1) => 10,
            (_, 2..=5) => 12,
            (_, 6..=9) => 14,
            (_, 10..=13) => 16,
            (_, 14..) => 18,
        };
        let entry = self.delay(&self.tables.entry_delays, entry);
        let steps_from =
            self.ticks + if self.has_correction("nes_clear_timing") { entry + 2 } else { 0 };
        let clear = match self.rules.delays.clear {
            ClearDelay::Ticks(ticks) => ticks.into(),
            _ => (1..).filter(|wait| (steps_from + wait).is_multiple_of(4)).nth(4).unwrap(),
        };
        let clear = if cleared { self.delay(&self.tables.clear_delays, clear) } else { 0 };
        self.clear_ends_at = self.ticks + clear;
        self.enters_at = self.clear_ends_at + entry;
        if self.enters_at == self.ticks {
            self.deal();
        }
    }

    pub(super) fn queue_garbage(&mut self, Garbage { rows, hole, .. }: Garbage) {
        let ready_at = self.ticks + u64::from(self.rules.attack.garbage_wait);
        if rows == 0 {
            return;
        }
        if self.garbage.len() < GARBAGE_BATCHES {
            self.garbage.push_back(Batch { rows: 0, hole, ready_at });
        }
        let last = self.garbage.back_mut().unwrap();
        last.rows = last.rows.saturating_add(rows);
        last.ready_at = ready_at;
    }

    /// Takes the oldest row out of the queue, and returns its hole.
    fn take_garbage_row(&mut self) -> Option<u8> {
        let oldest = self.garbage.front_mut()?;
        let hole = oldest.hole;
        oldest.rows -= 1;
        self.garbage.retain(|batch| batch.rows > 0);
        Some(hole)
    }

    /// Raises the garbage that is ready, and returns whether every cell stayed under the ceiling.
    fn raise_garbage(&mut self) -> bool {
        let mut survived = true;
        for _ in 0..self.rules.attack.garbage_cap {
            if self.garbage.front().is_some_and(|oldest| oldest.ready_at <= self.ticks) {
                let hole = self.take_garbage_row().unwrap();
                survived &= self.grid.raise(hole);
                if self.rows_to_dig > 0 {
                    self.rows_to_dig += 1;
                }
            }
        }
        survived
    }

    pub(super) fn place(&mut self, Placement { kind, orientation, x, y, spin, .. }: Placement) {
        let Some(in_play) = self.falling.as_ref().map(|falling| falling.piece.kind) else { return };
        if !self.kinds.contains(kind) {
            return;
        }
        let in_sight = self.held.or(self.previews().next());
        let enters = self.entering(kind).is_some();
        let through_hold = self.can_hold() && in_sight == Some(kind) && enters;
        let piece = self.shape(kind, orientation).at(x.into(), y.into());
        let allowed = (kind == in_play || through_hold)
            && self.fits(piece)
            && self.rests(piece)
            && (spin == Spin::None || self.some_turn_ends(piece, spin));
        if !allowed {
            return;
        }
        if kind != in_play {
            self.swap_with_hold();
        }
        self.falling = Some(Falling { spin, ..Falling::new(piece) });
        self.lock();
    }

    fn some_turn_ends(&self, piece: Piece, spin: Spin) -> bool {
        let (width, ceiling) = (i32::from(self.rules.width), self.grid.ceiling());
        let everywhere = (0..width).flat_map(|x| (0..ceiling).map(move |y| (x, y)));
        Orientation::ALL.into_iter().any(|orientation| {
            let start = self.shape(piece.kind, orientation).at(0, 0);
            let starts = everywhere.clone().map(|(x, y)| start.moved(x, y));
            starts.filter(|&start| self.fits(start)).any(|start| {
                let mut ends = Turn::ALL.into_iter().filter_map(|turn| self.turned(start, turn));
                ends.any(|(end, its_spin)| {
                    its_spin == spin && end.cells().all(|cell| piece.cells().any(|own| own == cell))
                })
            })
        })
    }
}
