//! A set-up as someone gives it: by its moves, or as a drawing.

use std::sync::Arc;

use tetris_core::{Board, Capacity, Cell, Kind, Piece, Stack};

use super::new_field;
use crate::moves::full;
use crate::solver::error::{MAX_PIECES_TO_TILE, SolveError, too_many_pieces};
use crate::solver::options::Options;
use crate::solver::puzzle::Puzzle;
use crate::solver::queues::QueueTree;
use crate::solver::solution::Tracer;

/// A set-up to build: a starting board, and the cells that each piece must fill on it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Plan {
    board: Board,
    marks: Vec<Mark>,
}

/// One cell to fill.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Mark {
    place: (u8, u8),
    kind: Kind,
    /// Which of the moves fills it. It is 0 throughout a drawing.
    piece: usize,
}

impl Plan {
    /// The set-up that `moves` build on `stack`. Each is a piece where it locks, after the clears
    /// that the earlier ones made.
    ///
    /// With no moves, the stack is a drawing: its grey cells are the board, and its coloured cells
    /// are the pieces. Where pieces of one kind touch, every way to tell them apart counts.
    pub fn of(stack: &Stack<impl Capacity>, moves: &[Piece]) -> Result<Self, SolveError> {
        let (mut board, mut marks) = (full(stack.board()), Vec::new());
        let mut tracer = Tracer::new(&board);
        for (piece, &each) in moves.iter().enumerate() {
            let cause = || {
                format!("piece {}, {}, is not a tetromino on free cells", piece + 1, each.kind())
            };
            let cells = tracer.lock(each).ok_or_else(|| SolveError::Board(cause()))?;
            marks.extend(cells.map(|place| Mark { place, kind: each.kind(), piece }));
        }
        let (width, top) = (board.width(), if moves.is_empty() { board.stack_height() } else { 0 });
        for (x, y) in (0..width).flat_map(|x| (0..top).map(move |y| (x, y))) {
            if let Some(kind) = stack.cell(x, y).and_then(Cell::kind) {
                board.set(x, y, false);
                marks.push(Mark { place: (x, y), kind, piece: 0 });
            }
        }
        let cells_of = |kind| marks.iter().filter(|mark| mark.kind == kind).count();
        if marks.is_empty() {
            Err(SolveError::Board(
                "it has no pieces; draw them in their colours, or place one on each page"
                    .to_owned(),
            ))
        } else if let Some(&Mark { kind, .. }) =
            marks.iter().find(|mark| cells_of(mark.kind) % 4 != 0)
        {
            let cause = format!(
                "it has {} cells of {kind}, which are not whole pieces; draw the starting board in grey",
                cells_of(kind)
            );
            Err(SolveError::Board(cause))
        } else if marks.len() / 4 > MAX_PIECES_TO_TILE {
            Err(too_many_pieces(marks.len() / 4, MAX_PIECES_TO_TILE))
        } else {
            Ok(Self { board, marks })
        }
    }

    /// The set-up flipped from left to right, in which S and Z change places, as do L and J.
    #[must_use]
    pub fn mirrored(&self) -> Self {
        let (mut board, last) = (self.board.clone(), self.board.width() - 1);
        for (x, y) in (0..=last).flat_map(|x| (0..self.board.stack_height()).map(move |y| (x, y))) {
            board.set(x, y, self.board.is_filled(last - x, y));
        }
        let flip = |&Mark { place: (x, y), kind, piece }: &Mark| Mark {
            place: (last - x, y),
            kind: mirror_image(kind),
            piece,
        };
        Self { board, marks: self.marks.iter().map(flip).collect() }
    }

    /// The starting board in grey, with all the pieces drawn on it. A piece that is placed after a
    /// line clear may be split in two.
    pub fn drawing(&self) -> Stack {
        let rows = self.height().max(self.board.height()).min(60);
        let mut stack = Stack::new(self.board.width(), rows).expect("a size within the limits");
        for (x, y) in (0..self.board.width()).flat_map(|x| (0..self.height()).map(move |y| (x, y)))
        {
            stack.set(x, y, self.board.is_filled(x, y).then_some(Cell::Garbage));
        }
        self.marks
            .iter()
            .for_each(|&Mark { place: (x, y), kind, .. }| stack.set(x, y, Some(Cell::Piece(kind))));
        stack
    }

    fn height(&self) -> u8 {
        self.marks
            .iter()
            .map(|mark| mark.place.1.saturating_add(1))
            .fold(self.board.stack_height(), u8::max)
    }

    /// The puzzle whose only tiles are the pieces of this set-up.
    pub(super) fn puzzle(
        &self,
        options: &Options,
        queues: Arc<QueueTree>,
    ) -> Result<Puzzle, SolveError> {
        let options = Options { board: self.board.clone(), ..options.clone() };
        options.check("a set-up's cover")?;
        let mark_at = |place| {
            self.marks.iter().find(|mark| mark.place == place).map(|mark| (mark.kind, mark.piece))
        };
        let mut field =
            new_field(&options, self.height(), &|x, y| mark_at((x, y)).is_some(), true)?;
        field.keep_tiles(|tile, places| {
            let first = mark_at(places[0]);
            first.is_some_and(|(kind, _)| kind == tile.kind())
                && places.iter().all(|&place| mark_at(place) == first)
        });
        Puzzle::on(options, field, queues)
    }
}

fn mirror_image(kind: Kind) -> Kind {
    match kind {
        Kind::J => Kind::L,
        Kind::L => Kind::J,
        Kind::S => Kind::Z,
        Kind::Z => Kind::S,
        _ => kind,
    }
}
