//! Computes the published features of many placements at once, one in each lane of a SIMD vector.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, f32x4};
use tetris_core::{Board, Capacity, Piece};

use super::Features;
use super::features::{self, PUBLISHED};
use super::lanes::{LANES, LaneColumn, with_columns};

impl Features {
    /// Fills a table with the features of many pieces, several times as fast as [`of`](Self::of).
    /// Each `(index, piece)` gets its [array](Self::to_array) in `table[index]`, and the other rows
    /// get zeros. The indices must ascend and the pieces must fit the board.
    ///
    /// ```
    /// use tetris_bot::Features;
    /// use tetris_core::{Board, Kind, Orientation, rotation::SRS};
    ///
    /// let board: Board = Board::new(10, 20)?;
    /// let piece = SRS.shape(Kind::S, Orientation::North).at(0, 0);
    /// let mut table = [[1.0; 9]; 2];
    /// Features::tabulate(&board, &[(1, piece)], &mut table);
    /// assert_eq!(table, [[0.0; 9], Features::of(&board, piece).unwrap().to_array()]);
    /// # Ok::<(), tetris_core::SetupError>(())
    /// ```
    ///
    /// # Panics
    ///
    /// May panic if an index is outside the table, or a piece outside the board.
    pub fn tabulate(
        board: &Board<impl Capacity>,
        pieces: &[(usize, Piece)],
        table: &mut [[f32; PUBLISHED]],
    ) {
        with_columns(board, |columns| {
            tabulate(Level::new(), columns, board.height(), pieces, table)
        });
    }
}

#[inline(never)]
pub(super) fn tabulate(
    level: Level,
    columns: &[u64],
    height: u8,
    pieces: &[(usize, Piece)],
    table: &mut [[f32; PUBLISHED]],
) {
    let filled_rows = columns.iter().fold(0, |rows, column| rows | column);
    let stack_height = (u64::BITS - filled_rows.leading_zeros()) as u8;
    let tops = pieces.iter().map(|(_, piece)| piece.y() + piece.shape().height());
    // Take the narrowest lanes that leave an empty row on top. The limits are powers of two, so `|`
    // does as well as a maximum, and is quicker.
    match tops.fold(stack_height, |all, top| all | top) {
        ..16 => dispatch!(level, simd => in_lanes::<_, u16>(simd, columns, height, pieces, table)),
        16..32 => {
            dispatch!(level, simd => in_lanes::<_, u32>(simd, columns, height, pieces, table))
        }
        _ => dispatch!(level, simd => in_lanes::<_, u64>(simd, columns, height, pieces, table)),
    }
}

#[inline(always)]
fn in_lanes<S: Simd, W: LaneColumn>(
    simd: S,
    columns: &[u64],
    height: u8,
    pieces: &[(usize, Piece)],
    table: &mut [[f32; PUBLISHED]],
) {
    let zero = W::Native::<S>::splat(simd, W::of(0));
    let wall = zero | W::of((1 << height) - 1);
    // Rows too high for a lane are empty, so each has one transition at each wall.
    let transitions_above = W::of(2 * u64::from(height).saturating_sub(8 * size_of::<W>() as u64));
    // The columns between two walls, with room for the empty columns on the right of a shape.
    let mut walled = [wall; 64 + 5];
    let groups = pieces.chunks(W::Native::<S>::LEN);
    let (mut zeroed, share) = (0, table.len() / groups.len().max(1));
    for pieces in groups {
        // A row `y` is held as `1 << y`, so that multiplying by it lifts each lane's piece.
        let (mut row, mut twice_height) = (zero, zero);
        walled[1..=columns.len()].fill(zero);
        for (lane, &(_, piece)) in pieces.iter().enumerate() {
            let window = &mut walled[1 + usize::from(piece.x())..][..5];
            for (column, cells) in window.iter_mut().zip(piece.shape().columns()) {
                column.as_mut_slice()[lane] = W::of(cells.into());
            }
            row.as_mut_slice()[lane] = W::of(1 << piece.y());
            twice_height.as_mut_slice()[lane] =
                W::of((2 * piece.y() + piece.shape().height() - 1).into());
        }
        let walled = &mut walled[..columns.len() + 2];
        walled[columns.len() + 1] = wall;
        let mut full = !zero;
        for (after, &column) in walled[1..].iter_mut().zip(columns) {
            *after = (*after * row) | W::of(column);
            full &= *after;
        }
        let eroded =
            features::clear_rows::<S, W>(simd, &mut walled[1..=columns.len()], columns, full);
        // Zeroing a large table waits on memory, so each group does a share while it counts.
        let end =
            pieces.last().map_or(0, |&(index, _)| index + 1).max(zeroed + share).min(table.len());
        zero_rows(&mut table[zeroed..end]);
        zeroed = end;
        let mut counts = features::published::<S, W>(simd, eroded, walled, wall);
        counts[1] += transitions_above;

        let mut floats = [[0.0; LANES]; PUBLISHED];
        for (float, count) in floats[0].iter_mut().zip(twice_height.as_slice()) {
            *float = count.to_float() / 2.0;
        }
        for (floats, counts) in floats[1..].iter_mut().zip(&counts) {
            for (float, count) in floats.iter_mut().zip(counts.as_slice()) {
                *float = count.to_float();
            }
        }
        write_rows(simd, &floats, pieces, table);
    }
    zero_rows(&mut table[zeroed..]);
}

/// Fills less than 2 KB at a time. Above that, `memset` takes an instruction that later work cannot
/// overlap.
#[inline(always)]
fn zero_rows(rows: &mut [[f32; PUBLISHED]]) {
    rows.chunks_mut(48).for_each(|rows| rows.as_flattened_mut().fill(0.0));
}

/// Turns lanes into rows of the table, in blocks of four features by four pieces.
#[inline(always)]
fn write_rows<S: Simd>(
    simd: S,
    floats: &[[f32; LANES]; PUBLISHED],
    pieces: &[(usize, Piece)],
    table: &mut [[f32; PUBLISHED]],
) {
    for (first, pieces) in (0..LANES).step_by(4).zip(pieces.chunks(4)) {
        let (left, right) =
            (transposed(simd, &floats[..4], first), transposed(simd, &floats[4..8], first));
        for lane in 0..4 {
            let Some(&(index, _)) = pieces.get(lane) else { return };
            let row = &mut table[index];
            row[..4].copy_from_slice(left[lane].as_slice());
            row[4..8].copy_from_slice(right[lane].as_slice());
            row[8] = floats[8][first + lane];
        }
    }
}

#[inline(always)]
fn transposed<S: Simd>(simd: S, features: &[[f32; LANES]], first: usize) -> [f32x4<S>; 4] {
    let [a, b, c, d] = [
        f32x4::from_slice(simd, &features[0][first..][..4]),
        f32x4::from_slice(simd, &features[1][first..][..4]),
        f32x4::from_slice(simd, &features[2][first..][..4]),
        f32x4::from_slice(simd, &features[3][first..][..4]),
    ];
    let [a, b, c, d] = [a.zip_low(c), a.zip_high(c), b.zip_low(d), b.zip_high(d)];
    [a.zip_low(c), a.zip_high(c), b.zip_low(d), b.zip_high(d)]
}
