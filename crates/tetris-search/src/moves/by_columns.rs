//! A flood fill for any shapes, kicks and board size, which handles a whole column of positions in
//! one `u64`. It does not detect spins.

use tetris_core::{Board, Capacity, Kind, Orientation, Piece, Placement, Turn};

use super::MoveGenerator;
use crate::bits::ones;

/// For each column, a bit for each row in which the piece's lowest cells can be.
type Plane = [u64; 64];

struct Flood {
    width: usize,
    fits: [Plane; 4],
    reached: [Plane; 4],
}

impl MoveGenerator {
    /// Visits the placements in the order of [`Moves`](super::Moves). `start` must fit.
    #[inline(never)]
    pub(super) fn moves_by_columns<C: Capacity>(
        &self,
        board: &Board<C>,
        start: Piece,
        visit: &mut dyn FnMut(Placement),
    ) {
        let shapes = Orientation::ALL.map(|facing| self.rules.shape(start.kind(), facing));
        let mut flood =
            Flood { width: board.width().into(), fits: [[0; 64]; 4], reached: [[0; 64]; 4] };
        for (fits, shape) in flood.fits.iter_mut().zip(shapes) {
            let under_ceiling = u64::MAX >> (63 - (board.ceiling() - shape.height()));
            for x in 0..=board.width() - shape.width() {
                let under_cells = shape.cells().map(|(right, up)| board.column(x + right) >> up);
                fits[usize::from(x)] =
                    under_cells.iter().fold(under_ceiling, |rows, cells| rows & !cells);
            }
        }
        flood.reached[start.orientation() as usize][usize::from(start.x())] = 1 << start.y();

        // Kicks are slow, because they are tried one position at a time. So try them only when
        // sweeps and rotations without kicks find nothing new.
        let mut pending = 1u8 << start.orientation() as u8;
        while pending != 0 {
            let from = pending.trailing_zeros() as usize;
            pending &= pending - 1;
            flood.sweep(from);
            for turn in Turn::ALL.into_iter().filter(|&turn| self.rules.rotation.allows(turn)) {
                let turned = self.rules.turn_in_place(shapes[from].at(0, 0), turn);
                pending |= flood.turn_in_place(from, turned);
            }
            if pending == 0 {
                pending = self.try_kicks(board, start.kind(), &mut flood);
            }
        }

        for (first, orientation) in Orientation::ALL.into_iter().enumerate() {
            let has_same_cells =
                |&other: &usize| shapes[other].columns() == shapes[first].columns();
            if (0..first).any(|earlier| has_same_cells(&earlier)) {
                continue;
            }
            for x in 0..flood.width {
                let twins = (first..4).filter(has_same_cells);
                let rows = twins.fold(0, |rows, twin| rows | flood.reached[twin][x]);
                let cannot_fall = rows & !(flood.fits[first][x] << 1);
                for from_top in ones(cannot_fall.reverse_bits()) {
                    visit(Placement::new(start.kind(), orientation, x as u8, 63 - from_top as u8));
                }
            }
        }
    }

    /// Tries every rotation that needs a kick and might reach a new position. Returns a mask of the
    /// orientations that gained a position.
    fn try_kicks<C: Capacity>(&self, board: &Board<C>, kind: Kind, flood: &mut Flood) -> u8 {
        let mut gained = 0;
        for (from, turn) in
            Orientation::ALL.into_iter().flat_map(|from| Turn::ALL.map(|turn| (from, turn)))
        {
            let (shape, to) = (self.rules.shape(kind, from), from.turned(turn) as usize);
            let kicks = self.rules.kick_list(kind, from, turn);
            if kicks == Some(&[]) || !self.rules.rotation.allows(turn) {
                continue;
            }
            // Only positions near an unreached row are worth trying. A kick system with no fixed
            // table moves a piece by at most four rows, and the rotation itself by three more.
            let kick_height = kicks
                .map_or(4, |kicks| kicks.iter().map(|kick| kick.1.unsigned_abs()).fold(0, u8::max));
            let unreached =
                (0..flood.width).fold(0, |rows, x| rows | flood.fits[to][x] ^ flood.reached[to][x]);
            let near = (0..kick_height.saturating_add(3).min(63))
                .fold(unreached, |rows, _| rows | rows << 1 | rows >> 1);
            let turned = self.rules.turn_in_place(shape.at(0, 0), turn);
            for x in 0..flood.width {
                let blocked_rows = !flood.fits_after_turn(x, turned);
                for y in ones(flood.reached[from as usize][x] & blocked_rows & near) {
                    if let Some((piece, _)) =
                        self.rules.turn(board, shape.at(x as u8, y as u8), turn)
                    {
                        gained |= flood.reach(to, piece.x().into(), 1 << piece.y());
                    }
                }
            }
        }
        gained
    }
}

impl Flood {
    /// Adds every position that can be reached by moving sideways and falling.
    fn sweep(&mut self, orientation: usize) {
        let (fits, reached) = (&self.fits[orientation], &mut self.reached[orientation]);
        loop {
            let mut beside = 0;
            for x in 0..self.width {
                beside = fall(reached[x] | beside & fits[x], fits[x]);
                reached[x] = beside;
            }
            let mut can_move_right = 0;
            for x in (0..self.width - 1).rev() {
                reached[x] = fall(reached[x] | reached[x + 1] & fits[x], fits[x]);
                can_move_right |= reached[x] & fits[x + 1] & !reached[x + 1];
            }
            if can_move_right == 0 {
                return;
            }
        }
    }

    /// Applies one rotation, without kicks, to every reached position of orientation `from`.
    /// `turned` is the result of that rotation for a piece at column 0 and row 0, so its
    /// coordinates, read as `i8`, are the rotation's offset. The return value is the same
    /// as for [`reach`](Self::reach).
    fn turn_in_place(&mut self, from: usize, turned: Piece) -> u8 {
        let mut gained = 0;
        for x in 0..self.width {
            let rows = self.reached[from][x] & self.fits_after_turn(x, turned);
            if rows != 0 {
                let to_x = x.wrapping_add_signed((turned.x() as i8).into());
                gained |= self.reach(
                    turned.orientation() as usize,
                    to_x,
                    moved_vertically(rows, turned.y() as i8),
                );
            }
        }
        gained
    }

    /// The rows of column `x` from which the rotation needs no kick.
    fn fits_after_turn(&self, x: usize, turned: Piece) -> u64 {
        let to_x = x.wrapping_add_signed((turned.x() as i8).into());
        let fits = self.fits[turned.orientation() as usize].get(to_x);
        fits.map_or(0, |&rows| moved_vertically(rows, -(turned.y() as i8)))
    }

    /// Marks `rows` as reached. Returns `1 << orientation` if any of them is new, and otherwise 0.
    fn reach(&mut self, orientation: usize, x: usize, rows: u64) -> u8 {
        let is_new = rows & !self.reached[orientation][x] != 0;
        self.reached[orientation][x] |= rows;
        u8::from(is_new) << orientation
    }
}

fn moved_vertically(rows: u64, up: i8) -> u64 {
    if up < 0 { rows >> -up } else { rows << up }
}

/// Adds every row of `open` that the piece can fall to from `reached`. The distance doubles at each
/// step, so six steps cover 64 rows.
#[inline]
fn fall(mut reached: u64, mut open: u64) -> u64 {
    if reached >> 1 & open & !reached == 0 {
        return reached;
    }
    for rows in [1, 2, 4, 8, 16, 32] {
        reached |= reached >> rows & open;
        open &= open >> rows;
    }
    reached
}
