//! What the solver returns.

use std::sync::Arc;

use tetris_core::{Cell, Kind, Placement, Stack};

use super::field::TileId;
use super::placer::placement;
use super::puzzle::Puzzle;
use super::tasks::Tasks;
use crate::bits::BitSet;

/// One way to fill the board.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Solution {
    placements: Vec<Placement>,
    /// For each piece, its cells on the starting board.
    cells: Vec<[(u8, u8); 4]>,
    lines: u8,
    queues: u64,
}

impl Solution {
    pub(super) fn new(puzzle: &Puzzle, order: &[TileId], queues: usize) -> Self {
        let (field, mut empty) = (&puzzle.field, puzzle.start.empty);
        let (placements, cells) = order
            .iter()
            .map(|&id| {
                let (tile, placed) = (field.tile(id), placement(puzzle, id, empty));
                empty ^= tile.cells;
                (placed, tile.numbers.map(|number| field.places[usize::from(number)]))
            })
            .unzip();
        Self { placements, cells, lines: field.lines, queues: queues as u64 }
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

    /// Draws all the pieces on the starting board at once. A piece that is placed after a line
    /// clear may be split in two, above and below the cleared row.
    pub fn draw_on(&self, stack: &mut Stack) {
        for (placement, cells) in self.placements.iter().zip(&self.cells) {
            cells.iter().for_each(|&(x, y)| stack.set(x, y, Some(Cell::Piece(placement.kind))));
        }
    }

    /// How many of the pattern's queues can build this solution.
    pub fn queues_solved(&self) -> u64 {
        self.queues
    }
}

/// Which queues of a pattern can clear.
#[derive(Clone, Debug)]
pub struct Chance {
    tasks: Arc<Tasks>,
    failing: BitSet,
    saves: Option<[u64; 7]>,
}

impl Chance {
    pub(super) fn new(tasks: Arc<Tasks>) -> Self {
        let mut unsolved = std::mem::take(&mut tasks.findings().unsolved);
        let solved = |unsolved: &BitSet| (tasks.puzzle.queues.total() - unsolved.len()) as u64;
        let saves = Vec::from_iter(unsolved[1..].iter().map(solved)).try_into().ok();
        Self { failing: unsolved.swap_remove(0), saves, tasks }
    }

    /// The number of distinct queues, after each is cut to the pieces that the clear can use.
    pub fn total(&self) -> u64 {
        self.tasks.puzzle.queues.total() as u64
    }

    /// The length that the pattern's queues were cut to: the pieces that the clear needs, and one
    /// more if hold is allowed. `None` if no queue was longer than that.
    pub fn cut_to(&self) -> Option<usize> {
        self.tasks.puzzle.cut_to
    }

    /// The number of queues that can make a perfect clear.
    pub fn solvable(&self) -> u64 {
        self.total() - self.failing.len() as u64
    }

    /// The queues that cannot make a perfect clear, in alphabetical order.
    pub fn failing(&self) -> impl Iterator<Item = Vec<Kind>> {
        self.failing.iter().map(|number| self.tasks.puzzle.queues.queue(number))
    }

    /// How many queues can clear with a piece of this kind left over. `None` unless the search was
    /// [`chance_with_saves`](crate::PerfectClear::chance_with_saves).
    pub fn saves(&self, kind: Kind) -> Option<u64> {
        Some(self.saves?[kind as usize])
    }
}

/// Solutions for the queues of a pattern.
#[derive(Clone, Debug)]
pub struct Solutions {
    pub(super) chance: Chance,
    pub(super) list: Vec<Solution>,
    pub(super) is_proven_smallest: bool,
}

impl Solutions {
    /// Which queues can build at least one of the solutions.
    pub fn chance(&self) -> &Chance {
        &self.chance
    }

    /// The solutions. Those that the most queues can build come first.
    pub fn list(&self) -> &[Solution] {
        &self.list
    }

    /// Whether it is proven that no smaller set of solutions covers the same queues. Only
    /// [`fewest_solutions`](crate::PerfectClear::fewest_solutions) tries to prove that.
    pub fn is_proven_smallest(&self) -> bool {
        self.is_proven_smallest
    }
}
