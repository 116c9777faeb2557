//! Rotating a piece under a rule set, with kicks and spin detection.

use super::kicks::{Kicked, kick};
use super::spins::is_t;
use crate::board::{Board, Capacity};
use crate::piece::{Kind, Orientation, Piece, Spin, Turn};
use crate::rotation::Spins;
use crate::rules::Rules;

/// The furthest that a computed kick (`WallPush`, `Nudge` or `Ars`) can move a piece.
const FURTHEST_PUSH: i8 = 4;

impl Rules {
    /// Rotates a piece as the engine does, including kicks. Returns the rotated piece and the spin
    /// that it would score, or `None` if the rotation is blocked or the rules do not allow it.
    ///
    /// ```
    /// use tetris_core::{Board, Kind, Orientation, Rules, Spin, Turn, rotation::SRS};
    ///
    /// let board: Board = "XX........\nX...XXXXXX\nXX.XXXXXXX".parse()?;
    /// let piece = SRS.shape(Kind::T, Orientation::East).at(2, 0);
    /// let (turned, spin) = Rules::guideline().turn(&board, piece, Turn::Clockwise).unwrap();
    /// assert_eq!((turned.x(), turned.y(), spin), (1, 0, Spin::Full));
    /// # Ok::<(), tetris_core::ParseBoardError>(())
    /// ```
    #[inline(always)]
    pub fn turn<C: Capacity>(
        &self,
        board: &Board<C>,
        piece: Piece,
        turn: Turn,
    ) -> Option<(Piece, Spin)> {
        self.turn_and_find_floor(board, piece, turn).map(|(piece, spin, _)| (piece, spin))
    }

    /// Like [`turn`](Self::turn), but also returns the row on which the rotated piece would land. A
    /// single pass over the board both tests the rotation in place and finds that row.
    #[inline(always)]
    pub(crate) fn turn_and_find_floor<C: Capacity>(
        &self,
        board: &Board<C>,
        piece: Piece,
        turn: Turn,
    ) -> Option<(Piece, Spin, u8)> {
        if !self.rotation.allows(turn) {
            return None;
        }
        let turned = self.turn_in_place(piece, turn);
        let (kicked, floor) = match board.floor_if_fits(turned) {
            Some(floor) => (Kicked { piece: turned, test: 0 }, floor),
            None => {
                let kicked = kick(&self.rotation.kicks, board, &piece.shape, turned, turn)?;
                (kicked, board.dropped(kicked.piece).y)
            }
        };
        Some((kicked.piece, self.spins.judge(board, turned, kicked, turn), floor))
    }

    /// Rotates a piece without kicks, so its turning box stays where it is. The result might not
    /// [fit](Board::fits).
    #[inline(always)]
    pub const fn turn_in_place(&self, piece: Piece, turn: Turn) -> Piece {
        piece.with_shape(self.shape(piece.kind(), piece.orientation().turned(turn)))
    }

    /// The `(right, up)` offsets that are tried, in order, when this rotation is blocked in place.
    ///
    /// Returns `None` if a fixed list cannot describe the kicks: for `WallPush` and `Nudge`, and
    /// for the rotations that the centre-column rule of `Ars` applies to.
    pub fn kick_list(&self, kind: Kind, from: Orientation, turn: Turn) -> Option<&[(i8, i8)]> {
        let (kicks, from) = (&self.rotation.kicks, self.shape(kind, from));
        kicks.computed_by(&from, turn).is_none().then(|| &kicks.offsets_of(&from, turn)[1..])
    }

    /// Whether there are T-spins: the rules have spins, and their T is the tetromino.
    #[inline]
    pub fn has_t_spins(&self) -> bool {
        self.spins != Spins::None && is_t(&self.shape(Kind::T, Orientation::North))
    }

    /// Whether a rotation from any free position ends on the cells of `piece` and scores `spin`.
    /// Every orientation with the same cells counts, since S, Z and I each have two such
    /// orientations.
    // Inlined, so that the compiler can leave the search out of firmware that has no spins.
    #[inline(always)]
    pub(crate) fn can_spin_into<C: Capacity>(
        &self,
        board: &Board<C>,
        piece: Piece,
        spin: Spin,
    ) -> bool {
        self.spins != Spins::None
            && Orientation::ALL.into_iter().any(|orientation| {
                let shape = self.shape(piece.kind(), orientation);
                shape.masks() == piece.shape.masks()
                    && self.search_for_spin(board, shape.at(piece.x, piece.y), spin)
            })
    }

    fn search_for_spin<C: Capacity>(&self, board: &Board<C>, piece: Piece, spin: Spin) -> bool {
        let undoings = [Turn::Anticlockwise, Turn::Clockwise, Turn::Half];
        Turn::ALL.into_iter().zip(undoings).any(|(turn, undoing)| {
            let unturned = self.turn_in_place(piece, undoing);
            let arrives_by = |(right, up): (i8, i8)| {
                let from = unturned.moved(right.wrapping_neg(), up.wrapping_neg());
                board.fits(from) && self.turn(board, from, turn) == Some((piece, spin))
            };
            match self.kick_list(piece.kind(), unturned.orientation(), turn) {
                Some(offsets) => [(0, 0)].iter().chain(offsets).copied().any(arrives_by),
                None => (-FURTHEST_PUSH..=FURTHEST_PUSH)
                    .flat_map(|by| [(by, 0), (0, by)])
                    .any(arrives_by),
            }
        })
    }
}
