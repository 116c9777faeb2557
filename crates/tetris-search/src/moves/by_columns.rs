//! A flood fill for any shapes, kicks and board size, which handles a whole column of positions in
//! one `u64`. It finds the spins of immobile pieces, but not T-spins.

use tetris_core::{Board, Capacity, Kind, Orientation, Piece, Placement, Spin, Turn};

use super::MoveGenerator;
use crate::bits::ones;

/// For each column, a bit for each row in which the piece's lowest cells can be.
type Plane = [u64; 64];

struct Flood {
    width: usize,
    fits: [Plane; 4],
    reached: [Plane; 4],
}

/// A turn into an orientation, and how far it moves the piece's leftmost and lowest cells.
#[derive(Clone, Copy)]
struct Step {
    to: usize,
    right: isize,
    up: i32,
}

impl Step {
    /// The step that turns a piece at column 0 and row 0 into `turned`.
    fn of(turned: Piece) -> Self {
        let (right, up) = (turned.x() as i8, turned.y() as i8);
        Self { to: turned.orientation() as usize, right: right.into(), up: up.into() }
    }

    fn kicked(self, (right, up): (i8, i8)) -> Self {
        Self { right: self.right + isize::from(right), up: self.up + i32::from(up), ..self }
    }
}

impl MoveGenerator {
    /// Visits the placements in the order of [`Moves`](super::Moves). `start` must fit, and
    /// must not be immobile.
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
            let places = &mut fits[..=usize::from(board.width() - shape.width())];
            places.fill(under_ceiling);
            for (right, up) in shape.cells() {
                (right..).zip(&mut *places).for_each(|(x, rows)| *rows &= !(board.column(x) >> up));
            }
        }
        flood.reached[start.orientation() as usize][usize::from(start.x())] = 1 << start.y();

        // Kicks are slow, so try them only when sweeps and rotations without kicks find nothing new.
        let mut pending = 1u8 << start.orientation() as u8;
        while pending != 0 {
            let from = pending.trailing_zeros() as usize;
            pending &= pending - 1;
            flood.sweep(from);
            for turn in Turn::ALL.into_iter().filter(|&turn| self.rules.rotation.allows(turn)) {
                let step = Step::of(self.rules.turn_in_place(shapes[from].at(0, 0), turn));
                for x in 0..flood.width {
                    pending |= flood.take(step, x, &mut { flood.reached[from][x] });
                }
            }
            if pending == 0 {
                pending = self.try_kicks(board, start.kind(), &mut flood);
            }
        }

        // Only a turn leads to an immobile position, so each that was reached is a spin.
        let spin = self.rules.spins.when_immobile(Kind::I);
        for &wanted in &[Spin::None, spin][..1 + usize::from(spin != Spin::None)] {
            for (first, orientation) in Orientation::ALL.into_iter().enumerate() {
                let has_same_cells =
                    |other: usize| shapes[other].columns() == shapes[first].columns();
                if (0..first).any(has_same_cells) {
                    continue;
                }
                let twins =
                    [0, 1, 2, 3].map(|other| if has_same_cells(other) { other } else { first });
                let fits = |x: usize| flood.fits[first].get(x).map_or(0, |&rows| rows);
                for x in 0..flood.width {
                    let rows = twins.iter().fold(0, |rows, &twin| rows | flood.reached[twin][x]);
                    let can_move = fits(x.wrapping_sub(1)) | fits(x + 1) | fits(x) >> 1;
                    let has_wanted_spin = match wanted {
                        _ if spin == Spin::None => u64::MAX,
                        Spin::None => can_move,
                        _ => !can_move,
                    };
                    for from_top in ones((rows & !(fits(x) << 1) & has_wanted_spin).reverse_bits())
                    {
                        let (x, y) = (x as u8, 63 - from_top as u8);
                        visit(Placement::new(start.kind(), orientation, x, y).with_spin(wanted));
                    }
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
            // table moves a piece by at most four rows, and the rotation itself by four more.
            let kick_height = kicks
                .map_or(4, |kicks| kicks.iter().map(|kick| kick.1.unsigned_abs()).fold(0, u8::max));
            let unreached =
                (0..flood.width).fold(0, |rows, x| rows | flood.fits[to][x] ^ flood.reached[to][x]);
            if unreached == 0 {
                continue;
            }
            let near = (0..kick_height.saturating_add(4).min(63))
                .fold(unreached, |rows, _| rows | rows << 1 | rows >> 1);
            let in_place = Step::of(self.rules.turn_in_place(shape.at(0, 0), turn));
            for x in 0..flood.width {
                let mut blocked =
                    flood.reached[from as usize][x] & !flood.fits_after(in_place, x) & near;
                let Some(kicks) = kicks else {
                    for y in ones(blocked) {
                        if let Some((piece, _)) =
                            self.rules.turn(board, shape.at(x as u8, y as u8), turn)
                        {
                            gained |= flood.reach(to, piece.x().into(), 1 << piece.y());
                        }
                    }
                    continue;
                };
                for &kick in kicks {
                    if blocked == 0 {
                        break;
                    }
                    gained |= flood.take(in_place.kicked(kick), x, &mut blocked);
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

    /// Takes `step` from those of `rows` in column `x` where the piece then fits, and leaves the
    /// other rows in `rows`. The return value is the same as for [`reach`](Self::reach).
    #[inline]
    fn take(&mut self, step: Step, x: usize, rows: &mut u64) -> u8 {
        let moving = *rows & self.fits_after(step, x);
        if moving == 0 {
            return 0;
        }
        *rows ^= moving;
        self.reach(step.to, x.wrapping_add_signed(step.right), moved_vertically(moving, step.up))
    }

    /// The rows of column `x` from which the piece fits after `step`.
    #[inline]
    fn fits_after(&self, step: Step, x: usize) -> u64 {
        let fits = self.fits[step.to].get(x.wrapping_add_signed(step.right));
        fits.map_or(0, |&rows| moved_vertically(rows, -step.up))
    }

    /// Marks `rows` as reached. Returns `1 << orientation` if any of them is new, and otherwise 0.
    fn reach(&mut self, orientation: usize, x: usize, rows: u64) -> u8 {
        let is_new = rows & !self.reached[orientation][x] != 0;
        self.reached[orientation][x] |= rows;
        u8::from(is_new) << orientation
    }
}

fn moved_vertically(rows: u64, up: i32) -> u64 {
    if up < 0 {
        rows.unbounded_shr(up.unsigned_abs())
    } else {
        rows.unbounded_shl(up.unsigned_abs())
    }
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
