//! Rules out boards whose columns cannot all be filled to the top by the pieces that are left.
//!
//! A line clear never moves a cell sideways. So whatever the order of play, each column must get
//! exactly as many cells as it has empty ones. Checking only that is far quicker than searching,
//! and it decides most queues that have few kinds of piece.

use std::collections::BTreeSet;

use rustc_hash::FxHashSet;

use super::field::{Cells, Field};
use super::memory::MAX_COLUMN_FAILURES;

/// A check gives up after this many steps, and then rules nothing out.
const MAX_STEPS: u64 = 4000;

/// A number of cells for each of up to 32 columns, in four bits each, with the leftmost lowest.
type Counts = u128;

/// The number of pieces in each class, in one byte each.
type Supply = u64;

/// One thread's checks.
#[derive(Debug)]
pub(super) struct ColumnCheck {
    /// Kinds that put the same numbers of cells in each column, as S and Z do, share a class.
    class_of_kind: [usize; 7],
    /// Each way in which a piece can add cells to neighbouring columns, with the piece's class.
    profiles: Vec<(Counts, usize)>,
    cells_of_column: Vec<Cells>,
    failures: FxHashSet<(Counts, Supply)>,
    /// The steps of work that the last check took.
    pub steps: u64,
}

impl ColumnCheck {
    /// `None` if the board has too many columns to check.
    pub fn new(field: &Field) -> Option<Self> {
        let width = Some(field.board.width()).filter(|&width| width <= 32)?;
        let of_kind = field.tiles_of_kind.each_ref().map(|tiles| {
            let profile = |&id| field.tile(id).shape.cells().into_iter().map(|(x, _)| 1 << (4 * x));
            BTreeSet::<Counts>::from_iter(tiles.iter().map(|id| profile(id).sum()))
        });
        let class_of_kind: [usize; 7] = std::array::from_fn(|kind| {
            of_kind.iter().position(|each| *each == of_kind[kind]).unwrap_or(kind)
        });
        let classes = (0..7).filter(|&kind| class_of_kind[kind] == kind);
        let profiles = classes
            .flat_map(|class| of_kind[class].iter().map(move |&profile| (profile, class)))
            .collect();
        let cells_of_column =
            (0..width).map(|x| (0..field.lines).map(|y| field.cell(x, y)).sum()).collect();
        Some(Self {
            class_of_kind,
            profiles,
            cells_of_column,
            failures: Default::default(),
            steps: 0,
        })
    }

    /// False only if none of the `supplies` can fill `empty`. A supply is a number of pieces for
    /// each kind.
    pub fn might_fill(&mut self, empty: Cells, supplies: impl Iterator<Item = [u8; 7]>) -> bool {
        let columns = self.cells_of_column.iter().map(|column| (column & empty).count_ones());
        let counts = columns.rfold(0, |counts, count| counts << 4 | Counts::from(count));
        self.steps = 0;
        { supplies }.any(|of_kind| {
            let by_class = of_kind.iter().zip(self.class_of_kind);
            self.fill(counts, by_class.map(|(&count, class)| u64::from(count) << (8 * class)).sum())
        })
    }

    /// Tries each piece that can start in the leftmost column that still needs cells.
    fn fill(&mut self, counts: Counts, supply: Supply) -> bool {
        self.steps += 1;
        if counts == 0 || self.steps > MAX_STEPS {
            return true;
        }
        let counts = counts >> (counts.trailing_zeros() / 4 * 4);
        if self.failures.contains(&(counts, supply)) {
            return false;
        }
        for index in 0..self.profiles.len() {
            let (profile, class) = self.profiles[index];
            let fits = |column: u32| profile >> (4 * column) & 15 <= counts >> (4 * column) & 15;
            if supply.to_le_bytes()[class] > 0
                && (0..4).all(fits)
                && self.fill(counts - profile, supply - (1 << (8 * class)))
            {
                return true;
            }
        }
        if self.failures.len() >= MAX_COLUMN_FAILURES {
            self.failures.clear();
        }
        self.failures.insert((counts, supply));
        false
    }
}
