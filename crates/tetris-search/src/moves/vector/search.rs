//! The parameters of the search of one batch: the piece, where it starts and which rows are stored.

use fearless_simd::Level;
use tetris_core::{Kind, Piece, Spin};

use super::motion::Motion;

#[derive(Clone, Copy, Debug)]
pub(in crate::moves) struct Search<'a> {
    pub(super) level: Level,
    pub(super) motion: &'a Motion,
    pub(super) width: usize,
    pub(super) ceiling: u8,
    pub(super) spawn: Piece,
    /// Whether a new piece falls one row as soon as it spawns.
    pub(super) drops: bool,
    /// Whether a piece may spawn on top of filled cells, and move out of them.
    pub(super) may_overlap: bool,
    /// If set, the stacks are so far below the spawn that the search starts from every position
    /// in or above this row, called the sky. Otherwise it starts from the spawn.
    pub(super) sky: Option<u8>,
    /// The lowest board row that is stored in the words. Rows below it have no room for the piece.
    pub(super) floor: u8,
}

impl Search<'_> {
    /// The height of the tallest stack that can be searched from the sky. Negative if none can.
    #[inline(always)]
    pub(super) fn tallest_under_sky(&self) -> i32 {
        let (shape, y) = (self.spawn.shape(), i32::from(self.spawn.y()));
        let (ceiling, size) = (i32::from(self.ceiling), i32::from(shape.box_size()));
        if y + i32::from(shape.height()) > ceiling || size > self.width as i32 {
            return -1;
        }
        // The piece turns in open air, with its turning box under the ceiling.
        let box_row = (y - i32::from(self.drops) - i32::from(shape.bottom())).min(ceiling - size);
        // The ceiling can block a corner, so a resting piece must not touch it.
        (box_row + self.motion.sky_margin).min(ceiling - size - 1)
    }

    /// Chooses the start for stacks of up to this height. Also returns how many rows the words
    /// should hold. From the spawn, kicks can lift the piece higher than that, which the flood fill
    /// reports.
    #[inline(always)]
    pub(super) fn for_height(self, height: u8) -> (Self, u8) {
        let rows = height.saturating_add(self.motion.headroom);
        if i32::from(height) <= self.tallest_under_sky() {
            return (Self { sky: Some(height), ..self }, rows);
        }
        let rows = self.spawn.y().saturating_add(3 + self.motion.lift).max(height + 1);
        (Self { sky: None, ..self }, rows)
    }

    /// Whether a stack of this height might make the piece spawn in a way that the flood fill
    /// cannot follow: on top of filled cells, or immobile, which it would take for a spin.
    #[inline(always)]
    pub(super) fn may_spawn_oddly(&self, height: u8) -> bool {
        let top = self.spawn.y().saturating_add(self.spawn.shape().height());
        (self.may_overlap || self.motion.when_immobile != Spin::None)
            && (height >= self.spawn.y() || top > self.ceiling)
    }

    /// Whether words of this many rows are longer than every shift that the kicks need.
    #[inline(always)]
    pub(super) fn can_shift_in(&self, rows: u8) -> bool {
        self.motion.headroom < rows
    }

    #[inline(always)]
    pub(super) fn kind(&self) -> Kind {
        self.spawn.kind()
    }
}
