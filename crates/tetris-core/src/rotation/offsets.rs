//! The built-in kick offsets, as `(right, up)`. Each table is indexed by the orientation before the
//! rotation.

pub(super) type List = &'static [(i8, i8)];
type QuarterTurns = [[(i8, i8); 5]; 4];

pub(super) const IN_PLACE: List = &[(0, 0)];
pub(super) const ARS: List = &[(0, 0), (1, 0), (-1, 0)];

pub(super) const SRS_CLOCKWISE: QuarterTurns = [
    [(0, 0), (-1, 0), (-1, 1), (0, -2), (-1, -2)],
    [(0, 0), (1, 0), (1, -1), (0, 2), (1, 2)],
    [(0, 0), (1, 0), (1, 1), (0, -2), (1, -2)],
    [(0, 0), (-1, 0), (-1, -1), (0, 2), (-1, 2)],
];
pub(super) const SRS_ANTICLOCKWISE: QuarterTurns = reversed(SRS_CLOCKWISE);

pub(super) const SRS_I_CLOCKWISE: QuarterTurns = [
    [(0, 0), (-2, 0), (1, 0), (-2, -1), (1, 2)],
    [(0, 0), (-1, 0), (2, 0), (-1, 2), (2, -1)],
    [(0, 0), (2, 0), (-1, 0), (2, 1), (-1, -2)],
    [(0, 0), (1, 0), (-2, 0), (1, -2), (-2, 1)],
];
pub(super) const SRS_I_ANTICLOCKWISE: QuarterTurns = reversed(SRS_I_CLOCKWISE);

pub(super) const PLUS_I_CLOCKWISE: QuarterTurns = [
    [(0, 0), (1, 0), (-2, 0), (-2, -1), (1, 2)],
    [(0, 0), (-1, 0), (2, 0), (-1, 2), (2, -1)],
    [(0, 0), (2, 0), (-1, 0), (2, 1), (-1, -2)],
    [(0, 0), (1, 0), (-2, 0), (1, -2), (-2, 1)],
];
pub(super) const PLUS_I_ANTICLOCKWISE: QuarterTurns = [
    [(0, 0), (-1, 0), (2, 0), (2, -1), (-1, 2)],
    [(0, 0), (-1, 0), (2, 0), (-1, -2), (2, 1)],
    [(0, 0), (-2, 0), (1, 0), (-2, 1), (1, -2)],
    [(0, 0), (1, 0), (-2, 0), (1, 2), (-2, -1)],
];

pub(super) const HALF: [[(i8, i8); 6]; 4] = [
    [(0, 0), (0, 1), (1, 1), (-1, 1), (1, 0), (-1, 0)],
    [(0, 0), (1, 0), (1, 2), (1, 1), (0, 2), (0, 1)],
    [(0, 0), (0, -1), (-1, -1), (1, -1), (-1, 0), (1, 0)],
    [(0, 0), (-1, 0), (-1, 2), (-1, 1), (0, 2), (0, 1)],
];
pub(super) const PLUS_I_HALF: [[(i8, i8); 2]; 4] =
    [[(0, 0), (0, 1)], [(0, 0), (1, 0)], [(0, 0), (0, -1)], [(0, 0), (-1, 0)]];

/// Derives the anticlockwise kicks. In plain SRS, they are the negated offsets of the clockwise
/// rotation that they undo.
const fn reversed(clockwise: QuarterTurns) -> QuarterTurns {
    let mut back = clockwise;
    let mut index = 0;
    while index < 20 {
        let (from, test) = (index / 5, index % 5);
        let (right, up) = clockwise[(from + 3) % 4][test];
        back[from][test] = (-right, -up);
        index += 1;
    }
    back
}

#[rustfmt::skip]
pub(super) const NEARBY_CLOCKWISE: [(i8, i8); 13] = [
    (0, 0), (1, 0), (-1, 0), (0, -1), (1, -1), (-1, -1), (0, 1), (2, 0), (-2, 0), (1, 1), (-1, 1),
    (0, -2), (0, 2),
];
/// The mirror image of the clockwise list.
pub(super) const NEARBY_ANTICLOCKWISE: [(i8, i8); 13] = {
    let (mut mirrored, mut index) = (NEARBY_CLOCKWISE, 0);
    while index < mirrored.len() {
        (mirrored[index].0, index) = (-mirrored[index].0, index + 1);
    }
    mirrored
};
