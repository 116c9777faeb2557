//! Game statistics.

use core::fmt;

use crate::count::count_up;
use crate::piece::{Kind, Spin};
use crate::rules::Outcome;

/// Counts of pieces and clears by kind. See [`View::tally`](crate::View::tally).
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Tally {
    pub(crate) counts: Counts,
    pub(crate) other_pieces: OtherPieces,
}

/// The part of a [`Tally`] that a game of tetrominoes needs.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Counts {
    pub tetrominoes: [u32; 7],
    /// Indexed by spin, and then by the number of lines cleared.
    pub clears: [[u32; 6]; 3],
    pub perfect_clears: u32,
    pub finesse_faults: u32,
    pub best_combo: u16,
}

/// A count for each kind after the tetrominoes.
pub(crate) type OtherPieces = [u32; Kind::COUNT - 7];

impl Tally {
    /// How many pieces of this kind have locked.
    pub fn pieces(&self, kind: Kind) -> u32 {
        match (kind as usize).checked_sub(7) {
            Some(other) => self.other_pieces[other],
            None => self.counts.tetrominoes[kind as usize],
        }
    }

    /// How many locks had this spin and cleared this many lines. 5 counts larger clears too.
    pub fn clears(&self, lines: u8, spin: Spin) -> u32 {
        self.counts.clears[spin as usize].get(usize::from(lines)).copied().unwrap_or(0)
    }

    /// How many clears emptied the board.
    pub fn perfect_clears(&self) -> u32 {
        self.counts.perfect_clears
    }

    /// The highest [`Outcome::combo`].
    pub fn best_combo(&self) -> u16 {
        self.counts.best_combo
    }
}

impl Counts {
    #[inline]
    pub fn count(&mut self, outcome: &Outcome, other_pieces: Option<&mut OtherPieces>) {
        let add_one = |count: &mut u32| count_up!(*count);
        let index = outcome.piece.kind() as usize;
        match self.tetrominoes.get_mut(index) {
            Some(count) => add_one(count),
            None => other_pieces.into_iter().for_each(|others| add_one(&mut others[index - 7])),
        }
        let by_lines = &mut self.clears[outcome.spin as usize];
        if outcome.lines == 0 {
            return add_one(&mut by_lines[0]);
        }
        add_one(&mut by_lines[usize::from(outcome.lines.min(5))]);
        if outcome.perfect_clear {
            add_one(&mut self.perfect_clears);
        }
        self.best_combo = self.best_combo.max(outcome.combo);
    }
}

/// A rate with two decimal places, which displays as `1.25`. It is serialized as a whole number of
/// hundredths.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Rate(pub(crate) u64);

impl Rate {
    /// The rate times 100, rounded down.
    pub const fn hundredths(self) -> u64 {
        self.0
    }
}

impl fmt::Display for Rate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}.{:02}", self.0 / 100, self.0 % 100)
    }
}

/// A grade from Tetris The Grand Master (TGM). From worst to best, grades display as `9` down to
/// `1`, then `S1` to `S9`, then `GM`. A better grade compares as greater.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Grade(u8);

impl Grade {
    pub(crate) const GRAND_MASTER: Grade = Grade(18);

    /// Every grade, from the lowest.
    #[cfg(feature = "serde")]
    pub(crate) fn all() -> impl Iterator<Item = Grade> {
        (0..=Self::GRAND_MASTER.0).map(Grade)
    }

    #[rustfmt::skip]
    pub(crate) fn name(self) -> &'static str {
        const NAMES: [&str; 19] = [
            "9", "8", "7", "6", "5", "4", "3", "2", "1",
            "S1", "S2", "S3", "S4", "S5", "S6", "S7", "S8", "S9", "GM",
        ];
        NAMES[usize::from(self.0)]
    }

    pub(crate) fn for_score(score: u64) -> Grade {
        const HUNDREDS: [u16; 17] =
            [4, 8, 14, 20, 35, 55, 80, 120, 160, 220, 300, 400, 520, 660, 820, 1000, 1200];
        Grade(HUNDREDS.partition_point(|&needed| u64::from(needed) * 100 <= score) as u8)
    }
}

impl fmt::Display for Grade {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}
