//! One answer of the solver: some pieces on a board, in an order of play.

use std::fmt;
use std::sync::{Arc, OnceLock};

use tetris_core::{Board, Cell, Kind, Piece, Placement, Spin, Stack};

use super::field::TileId;
use super::placer::{placement, ways_to};
use super::puzzle::{Puzzle, spin_judge};
use super::queues::QueueTree;
use crate::MoveGenerator;

/// What all the solutions of one search share.
#[derive(Debug)]
pub(super) struct Scene {
    board: Board,
    generator: MoveGenerator,
    spin_judge: OnceLock<MoveGenerator>,
    queues: Option<Arc<QueueTree>>,
}

impl Scene {
    pub fn new(board: Board, generator: MoveGenerator) -> Self {
        Self { board, generator, spin_judge: OnceLock::new(), queues: None }
    }

    pub fn of(puzzle: &Puzzle) -> Arc<Self> {
        let scene = Self::new(puzzle.field.board.clone(), puzzle.generator.clone());
        Arc::new(Self { queues: Some(Arc::clone(&puzzle.queues)), ..scene })
    }
}

/// Pieces to place on a board: a perfect clear, a set-up or a combo.
#[derive(Clone, Debug)]
pub struct Solution {
    scene: Arc<Scene>,
    placements: Vec<Placement>,
    /// For each piece, its cells on the starting board.
    cells: Vec<[(u8, u8); 4]>,
    lines: u8,
    count: u64,
    queues: Option<Vec<u32>>,
}

impl PartialEq for Solution {
    fn eq(&self, other: &Self) -> bool {
        (&self.scene.board, &self.placements, self.count)
            == (&other.scene.board, &other.placements, other.count)
    }
}

impl Eq for Solution {}

impl Solution {
    pub(super) fn of_tiles(puzzle: &Puzzle, scene: Arc<Scene>, order: &[TileId]) -> Self {
        let (field, mut empty) = (&puzzle.field, puzzle.start.empty);
        let place = |&id: &TileId| {
            let (tile, placed) = (field.tile(id), placement(puzzle, id, empty));
            empty ^= tile.cells;
            (placed, field.places_of(tile))
        };
        let (placements, cells) = order.iter().map(place).unzip();
        let lines = field.lines - field.open_rows(empty).count_ones() as u8;
        Self { scene, placements, cells, lines, count: 1, queues: None }
    }

    /// `placements` start on the scene's board without its full rows.
    pub(super) fn of_moves(scene: Scene, placements: Vec<Placement>) -> Self {
        let mut tracer = Tracer::new(&scene.board);
        tracer.clear();
        let pieces = placements.iter().map(|&placement| scene.generator.piece(placement));
        let cells = pieces.filter_map(|piece| tracer.lock(piece)).collect();
        Self {
            scene: Arc::new(scene),
            placements,
            cells,
            lines: tracer.cleared(),
            count: 1,
            queues: None,
        }
    }

    pub(super) fn built_by(self, count: usize, mut queues: Option<Vec<u32>>) -> Self {
        queues.iter_mut().for_each(|queues| queues.sort_unstable());
        Self { count: count as u64, queues, ..self }
    }

    /// The number of lines that the solution clears, including any rows that started full.
    pub fn lines(&self) -> u8 {
        self.lines
    }

    /// The placements in an order of play. Each is in the coordinates of the board at that moment,
    /// after any earlier line clears. Rows that start full are gone before the first placement.
    ///
    /// Use hold whenever a placement's kind is not that of the current piece.
    /// [`MoveGenerator::keys`](crate::MoveGenerator::keys) gives the keys for a placement.
    pub fn placements(&self) -> &[Placement] {
        &self.placements
    }

    /// The board that the placements start on: the starting board in grey, without its full rows.
    pub fn start(&self) -> Stack {
        let mut stack = Stack::from(self.scene.board.clone());
        stack.clear_full_rows();
        stack
    }

    /// Draws all the pieces on the starting board at once. A piece that is placed after a line
    /// clear may be split in two, above and below the cleared row.
    pub fn draw_on(&self, stack: &mut Stack) {
        for (placement, cells) in self.placements.iter().zip(&self.cells) {
            cells.iter().for_each(|&(x, y)| stack.set(x, y, Some(Cell::Piece(placement.kind))));
        }
    }

    /// The starting board in grey, with the pieces [drawn on](Self::draw_on) it.
    pub fn drawing(&self) -> Stack {
        let mut stack = Stack::from(self.scene.board.clone());
        self.draw_on(&mut stack);
        stack
    }

    /// The clears that the [placements](Self::placements) make, in order, each with its best spin.
    /// In another order the same pieces may make others.
    pub fn clears(&self) -> Vec<Clear> {
        let Scene { board, generator, spin_judge: judge, .. } = &*self.scene;
        let (mut board, judge) = (board.clone(), judge.get_or_init(|| spin_judge(generator)));
        board.clear_full_rows();
        let clear = |&placement: &Placement| {
            let (before, piece) = (board.clone(), generator.piece(placement));
            board.lock(piece);
            let lines =
                Some(board.clear_full_rows().count_ones() as u8).filter(|&lines| lines > 0)?;
            let spin = ways_to(judge, before, piece).map_or(Spin::None, |[_, best]| best.spin);
            Some(Clear { kind: placement.kind, lines, spin })
        };
        self.placements.iter().filter_map(clear).collect()
    }

    /// How many of the pattern's queues can build this solution.
    pub fn queues_solved(&self) -> u64 {
        self.count
    }

    /// Those queues, in alphabetical order. `None` unless the search was told to keep them.
    pub fn queues(&self) -> Option<impl Iterator<Item = Vec<Kind>>> {
        let (tree, numbers) = self.scene.queues.as_ref().zip(self.queues.as_ref())?;
        Some(numbers.iter().map(|&number| tree.queue(number as usize)))
    }
}

/// Plays pieces, and traces their cells back through the clears to the starting board.
pub(super) struct Tracer {
    pub board: Board,
    /// For each row of the board, the row of the starting board that it was.
    first_rows: Vec<u8>,
}

impl Tracer {
    pub fn new(board: &Board) -> Self {
        Self { board: board.clone(), first_rows: Vec::from_iter(0..=u8::MAX) }
    }

    /// Locks a tetromino and clears the full rows. `None` if it does not fit.
    pub fn lock(&mut self, piece: Piece) -> Option<[(u8, u8); 4]> {
        let mut cells: [(u8, u8); 4] =
            piece.cells()[..].try_into().ok().filter(|_| self.board.fits(piece))?;
        for (_, y) in &mut cells {
            *y = *self.first_rows.get(usize::from(*y))?;
        }
        self.board.lock(piece);
        self.clear();
        Some(cells)
    }

    fn clear(&mut self) {
        let (full, mut rows) = (self.board.clear_full_rows(), 0..);
        self.first_rows.retain(|_| rows.next().is_some_and(|y| full.unbounded_shr(y) & 1 == 0));
    }

    fn cleared(&self) -> u8 {
        (256 - self.first_rows.len()) as u8
    }
}

/// A lock that clears lines, with its spin. It displays as players say it, such as `T-spin mini single`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Clear {
    /// The piece.
    pub kind: Kind,
    /// How many lines it clears.
    pub lines: u8,
    /// The best spin by which it can get there.
    pub spin: Spin,
}

impl fmt::Display for Clear {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let lines =
            ["zero", "single", "double", "triple", "tetris"][usize::from(self.lines.min(4))];
        match self.spin {
            Spin::None => f.write_str(lines),
            Spin::Mini => write!(f, "{}-spin mini {lines}", self.kind),
            _ => write!(f, "{}-spin {lines}", self.kind),
        }
    }
}
