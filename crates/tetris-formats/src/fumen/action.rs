//! A page's piece and flags, packed into one number.

use tetris_core::rotation::SRS;
use tetris_core::{Kind, Orientation, Piece};

use super::page::{CELLS, HEIGHT, KINDS, Page, WIDTH, code_of};

const ORIENTATIONS: [Orientation; 4] =
    [Orientation::South, Orientation::East, Orientation::North, Orientation::West];

const RISES: usize = 1;
const MIRRORS: usize = 2;
const COLOURS: usize = 4;
const HAS_COMMENT: usize = 8;
const DOES_NOT_LOCK: usize = 16;

/// The cell that fumen stores as a piece's position, as an offset from the bottom left of the
/// piece's bounding box.
fn anchor(kind: Kind, orientation: Orientation) -> (usize, usize) {
    let is_upright = matches!(orientation, Orientation::East | Orientation::West);
    let shape = SRS.shape(kind, orientation);
    match kind {
        Kind::O => (0, 1),
        Kind::I if is_upright => (0, 2),
        Kind::I => (1, 0),
        Kind::Z if is_upright => (0, 1),
        Kind::S | Kind::Z => (1, 1),
        // J, L and T are stored by the centre of their box.
        _ => (1 - usize::from(shape.left()), 1 - usize::from(shape.bottom())),
    }
}

pub(super) fn pack(page: &Page, is_first: bool, has_comment: bool) -> usize {
    let flags = [page.rises, page.mirrors, page.colours && is_first, has_comment, !page.locks];
    let flags = flags.into_iter().rfold(0, |flags, flag| 2 * flags + usize::from(flag));
    let place = |piece: Piece| {
        let (right, up) = anchor(piece.kind(), piece.orientation());
        let cell =
            (HEIGHT - 1 - usize::from(piece.y()) - up) * WIDTH + usize::from(piece.x()) + right;
        let rotation =
            ORIENTATIONS.iter().position(|&each| each == piece.orientation()).unwrap_or(0);
        usize::from(code_of(piece.kind())) + 8 * (rotation + 4 * cell)
    };
    page.piece.map_or(0, place) + 32 * CELLS * flags
}

/// Sets a page's piece and flags, and returns whether a comment follows. `height` is the height of
/// the field, which depends on the fumen version.
pub(super) fn unpack(action: usize, height: usize, page: &mut Page) -> Result<bool, &'static str> {
    let cells = WIDTH * (height + 1);
    let (code, rotation, cell, flags) =
        (action % 8, action / 8 % 4, action / 32 % cells, action / 32 / cells);
    if flags >= 2 * DOES_NOT_LOCK {
        return Err("its flags are unknown");
    }
    (page.rises, page.mirrors) = (flags & RISES != 0, flags & MIRRORS != 0);
    (page.colours, page.locks) = (flags & COLOURS != 0, flags & DOES_NOT_LOCK == 0);
    page.piece = None;
    if let Some(&kind) = KINDS.get(code.wrapping_sub(1)) {
        let (shape, (right, up)) =
            (SRS.shape(kind, ORIENTATIONS[rotation]), anchor(kind, ORIENTATIONS[rotation]));
        let x =
            (cell % WIDTH).checked_sub(right).filter(|x| x + usize::from(shape.width()) <= WIDTH);
        let y = height
            .checked_sub(1 + cell / WIDTH + up)
            .filter(|y| y + usize::from(shape.height()) <= HEIGHT);
        let (x, y) = x.zip(y).ok_or("its piece is outside the field")?;
        page.piece = Some(shape.at(x as u8, y as u8));
    }
    Ok(flags & HAS_COMMENT != 0)
}
