//! The plain search. It moves the piece one step at a time with the rotation code of `tetris_core`,
//! so it is slow but works under any rules. Tests check the faster searches against it.

use tetris_core::{ActivePiece, Board, Capacity, Kind, Piece, Placement, Spin, Turn};

use super::set::Places;
use super::{MoveGenerator, Moves, full};

impl MoveGenerator {
    /// The same placements as [`moves`](Self::moves), found one step at a time. It is slow, and
    /// serves as a reference to check or time other generators against.
    pub fn plain_moves<C: Capacity>(&self, board: &Board<C>, kind: Kind) -> Moves {
        self.search_plainly(board, kind, &|piece| self.placement(piece))
    }

    /// Like [`moves`](Self::moves), but does not merge orientations that have the same shape.
    pub fn moves_by_orientation<C: Capacity>(&self, board: &Board<C>, kind: Kind) -> Moves {
        self.search_plainly(board, kind, &Placement::from)
    }

    #[inline(never)]
    fn search_plainly<C: Capacity>(
        &self,
        board: &Board<C>,
        kind: Kind,
        name: &dyn Fn(Piece) -> Placement,
    ) -> Moves {
        if self.needs_full_board::<C>(kind) {
            return self.search_plainly(&full(board), kind, name);
        }
        let mut moves = Moves::new(kind);
        let Some(start) =
            self.entering(board, kind).map(ActivePiece::piece).filter(|start| start.y() < 64)
        else {
            return moves;
        };
        let (mut seen, mut pending) = (Places::EMPTY, Places::EMPTY);
        let drops_straight = self.drops_straight();
        let mut arrive = |pending: &mut Places, piece: Piece, spin: Spin| {
            if seen.insert(piece.into()) {
                pending.insert(piece.into());
            }
            if !board.fits(piece.moved(0, -1)) && board.fits(piece) {
                moves.insert(name(piece).with_spin(spin));
            } else if drops_straight && board.fits(piece.moved(0, -1)) {
                moves.insert(name(board.dropped(piece.moved(0, -1))));
            }
        };
        arrive(&mut pending, start, Spin::None);
        while let Some(place) = pending.pop(kind) {
            let piece = self.piece(place);
            let steps = [piece.moved(-1, 0), piece.moved(1, 0), piece.moved(0, -1)];
            for &moved in &steps[..3 - usize::from(drops_straight)] {
                if board.fits(moved) {
                    arrive(&mut pending, moved, Spin::None);
                }
            }
            for turn in Turn::ALL {
                if let Some((turned, spin)) = self.rules.turn(board, piece, turn) {
                    arrive(&mut pending, turned, spin);
                }
            }
        }
        moves
    }
}
