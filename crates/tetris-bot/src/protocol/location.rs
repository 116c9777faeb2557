//! Converts to and from the protocol's coordinates, which locate a piece by its SRS centre of
//! rotation.

use tetris_core::rotation::SRS;
use tetris_core::{Kind, Orientation, Placement};

/// The centre cell's offset from the bottom left of the piece's bounding box.
fn centre_offset(kind: Kind, orientation: Orientation) -> (u8, u8) {
    let shape = SRS.shape(kind, orientation);
    match kind {
        Kind::I => [(1, 0), (0, 2), (2, 0), (0, 1)][orientation as usize],
        Kind::O => [(0, 0), (0, 1), (1, 1), (1, 0)][orientation as usize],
        _ => (1 - shape.left(), 1 - shape.bottom()),
    }
}

/// The `(x, y)` of a placement's centre cell, under SRS.
///
/// ```
/// use tetris_core::{Kind, Orientation, Placement};
///
/// assert_eq!(tetris_bot::protocol::centre_of(Placement::new(Kind::T, Orientation::South, 3, 0)), (4, 1));
/// ```
pub fn centre_of(placement: Placement) -> (u8, u8) {
    let (right, up) = centre_offset(placement.kind, placement.orientation);
    (placement.x.saturating_add(right), placement.y.saturating_add(up))
}

/// The placement with its centre at `(x, y)`. `None` if the piece would stick out through the left
/// wall or the floor, or is far off the board.
pub(super) fn from_centre(
    kind: Kind,
    orientation: Orientation,
    x: i64,
    y: i64,
) -> Option<Placement> {
    let (right, up) = centre_offset(kind, orientation);
    let corner = |centre: i64, offset| u8::try_from(centre).ok()?.checked_sub(offset);
    Some(Placement::new(kind, orientation, corner(x, right)?, corner(y, up)?))
}
