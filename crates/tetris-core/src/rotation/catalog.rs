//! Shapes that are drawn at run time, with nothing allocated or leaked.
//!
//! A shape points to a `'static` geometry. There are few ways to draw a tetromino in a small box, so
//! all of those are listed here. Other pieces are too many to list. For them only the *frames* are
//! listed, which are geometries without cells, and the shape carries its cells itself.

use super::entry::Entry;
use super::geometry::{Geometry, Masks, NO_TETROMINO, pack};
use super::picture::{MAX_SIZE, Picture};
use crate::piece::{Kind, Orientation};

/// Packed, so that a piece's position fits in what would be padding.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
#[repr(Rust, packed(2))]
pub(super) struct Handle {
    geometry: &'static Geometry,
    /// The [packed](pack) masks, if the geometry is a frame.
    own_masks: u32,
    kind: Kind,
    orientation: Orientation,
}

impl Handle {
    /// A handle to a tetromino's entry in a table.
    #[inline(always)]
    pub const fn to(entry: &'static Entry, kind: Kind, orientation: Orientation) -> Self {
        Self { geometry: &entry.geometry, own_masks: 0, kind, orientation }
    }

    pub const fn missing(kind: Kind, orientation: Orientation) -> Self {
        Self::to(&Entry::MISSING, kind, orientation)
    }

    /// The handle for a picture that has at least one cell.
    pub const fn new(kind: Kind, orientation: Orientation, picture: Picture) -> Self {
        if picture.shows(kind) {
            let mut index = 0;
            while !TETROMINOES[index].0.is_same_as(picture) {
                index += 1;
            }
            return Self { geometry: &TETROMINOES[index].1, own_masks: 0, kind, orientation };
        }
        let drawn = Geometry::of(picture, false);
        let geometry = &FRAMES[frame_index(&drawn)];
        Self { geometry, own_masks: pack(drawn.masks), kind, orientation }
    }

    #[inline(always)]
    pub const fn handle(&self) -> Self {
        *self
    }

    #[inline(always)]
    pub const fn kind(self) -> Kind {
        self.kind
    }

    #[inline(always)]
    pub const fn orientation(self) -> Orientation {
        self.orientation
    }

    #[inline(always)]
    pub const fn geometry(self) -> &'static Geometry {
        self.geometry
    }

    #[inline(always)]
    pub const fn mask(self, index: usize) -> u8 {
        self.geometry.masks[index] | (self.own_masks >> (MAX_SIZE * index)) as u8 & 0b11111
    }

    #[inline(always)]
    pub const fn packed_masks(self) -> u32 {
        let is_frame = self.geometry.tetromino_height == NO_TETROMINO;
        if is_frame { self.own_masks } else { pack(self.geometry.masks) }
    }

    #[inline(always)]
    pub const fn masks(self) -> Masks {
        if self.geometry.tetromino_height != NO_TETROMINO {
            return self.geometry.masks;
        }
        [self.mask(0), self.mask(1), self.mask(2), self.mask(3), self.mask(4)]
    }

    pub const fn picture(&self) -> Picture {
        self.geometry.picture(self.masks())
    }
}

/// Every way to draw a tetromino in a box of 2, 3, 4 and 5 rows.
static TETROMINOES: [(Picture, Geometry); 1 + 36 + 113 + 228] = {
    let (mut all, mut found, mut index) = ([(Picture::empty(1), Geometry::BLANK); _], 0, 0);
    // One flat loop over every kind, rotation (`form`), box size and position in the box.
    while index < 7 * 4 * 4 * 25 {
        let (kind, form, size) = (Kind::ALL[index / 400], index / 100 % 4, 2 + index / 25 % 4);
        if let Some(picture) = Picture::placed(kind, form, size, index / 5 % 5, index % 5) {
            (all[found], found) = ((picture, Geometry::of(picture, true)), found + 1);
        }
        index += 1;
    }
    assert!(found == all.len());
    all
};

/// Every bounding box in a turning box of 1, 2, 3, 4 and 5 rows.
static FRAMES: [Geometry; FRAMES_BEFORE[MAX_SIZE]] = {
    let (mut frames, mut index) = ([Geometry::BLANK; _], 0);
    while index < 5 * 5 * 5 * 5 * 5usize {
        let [left, bottom, width, height, box_size] = [
            (index % 5) as u8,
            (index / 5 % 5) as u8,
            (index / 25 % 5 + 1) as u8,
            (index / 125 % 5 + 1) as u8,
            (index / 625 + 1) as u8,
        ];
        if left + width <= box_size && bottom + height <= box_size {
            let frame = Geometry { left, bottom, width, height, box_size, ..Geometry::BLANK };
            frames[frame_index(&frame)] = frame;
        }
        index += 1;
    }
    frames
};

/// How many frames have a turning box of up to 0, 1, 2, 3, 4 and 5 rows.
const FRAMES_BEFORE: [usize; MAX_SIZE + 1] = [0, 1, 10, 46, 146, 371];

const fn frame_index(frame: &Geometry) -> usize {
    /// Numbers the runs of squares in a line, those that end first before the others.
    const fn run(start: u8, length: u8) -> usize {
        let end = (start + length) as usize;
        end * (end - 1) / 2 + start as usize
    }
    let (size, across) = (frame.box_size, run(frame.left, frame.width));
    let runs_in_a_line = run(0, size + 1);
    FRAMES_BEFORE[size as usize - 1] + across * runs_in_a_line + run(frame.bottom, frame.height)
}
