//! Which actions are legal, and which placement each one stands for.
//!
//! A *drop* is a placement without a spin that has no filled cell anywhere above it. Its action is
//! `orientation * width + x`. Every legal action is one of the move generator's placements.

use tetris_core::{Board, Capacity, Full, Kind, Orientation, Piece, Placement};
use wide::u8x16;

use super::drops::Underside;
use super::task::{Actions, Task};

/// The legal actions of one game.
#[derive(Clone, Debug, Default)]
pub(super) struct Legal {
    /// False from the time the game changes until `refresh` has run.
    pub is_current: bool,
    /// Whether some tucks or spins were left out because there were too few spare actions.
    pub has_left_out: bool,
    /// 1 for each legal action, and 0 for the others.
    pub mask: Vec<i8>,
    /// The kind of the current piece, and the kind that hold would give if that is different.
    pub kinds: [Option<Kind>; 2],
    /// The placements of the spare actions that are in use.
    pub spares: Vec<Placement>,
    pub heights: Heights,
}

/// The height of each column, padded with zeros so that a vector can be read under any column of a
/// shape.
#[derive(Clone, Debug)]
pub(super) struct Heights([u8; Full::WIDTH as usize + 20]);

impl Default for Heights {
    fn default() -> Self {
        Self([0; _])
    }
}

impl Heights {
    /// Measures every column of `board`, and returns the greatest height.
    #[inline]
    pub fn measure<C: Capacity>(&mut self, board: &Board<C>) -> u8 {
        (0..board.width()).zip(&mut self.0).fold(0, |tallest, (x, height)| {
            *height = board.column_height(x);
            tallest.max(*height)
        })
    }

    /// The row on which a shape rests when it is dropped from above the stack, at each of sixteen
    /// columns starting at `left`.
    #[inline(always)]
    fn drop_rows(&self, underside: Underside, left: u8) -> [u8; 16] {
        let resting_on = |(heights, &gap): (&[u8; 16], &u8)| {
            u8x16::from_array(*heights).saturating_sub(u8x16::splat(gap))
        };
        let under_shape = self.0[left.into()..][..20].array_windows().zip(&underside);
        under_shape.map(resting_on).fold(u8x16::ZERO, u8x16::max).to_array()
    }

    /// Whether no filled cell is above a shape at (`x`, `y`).
    ///
    /// All columns are compared at once, one in each byte of a `u64`. A byte's high bit survives
    /// the subtraction if the shape is at or above that column's height.
    #[inline]
    pub fn is_open_above(&self, underside: Underside, x: u8, y: u8) -> bool {
        const HIGH_BITS: u64 = u64::from_le_bytes([0x80; 8]);
        let heights = u64::from_le_bytes(self.0[x.into()..][..8].try_into().expect("eight bytes"));
        let lowest_cells = u64::from_le_bytes(underside) + u64::from_le_bytes([y; 8]);
        ((lowest_cells | HIGH_BITS) - heights) & HIGH_BITS == HIGH_BITS
    }
}

impl Legal {
    #[inline]
    pub fn placement(&self, task: &Task, action: usize) -> Option<Placement> {
        self.mask.get(action).filter(|&&is_legal| is_legal == 1)?;
        if let Some(spare) = action.checked_sub(2 * task.drops.count) {
            return Some(self.spares[spare]);
        }
        let kind_index = usize::from(action >= task.drops.count);
        let (orientation, x) = task.drops.places[action - kind_index * task.drops.count];
        let kind = self.kinds[kind_index]?;
        let underside = task.drops.undersides[kind as usize][orientation as usize];
        let [y, ..] = self.heights.drop_rows(underside, x);
        Some(Placement::new(kind, orientation, x, y))
    }

    /// Fills `pieces` with each legal action and the piece that it locks.
    pub fn list_pieces(&self, task: &Task, pieces: &mut Vec<(usize, Piece)>) {
        pieces.clear();
        let width = usize::from(task.rules.width);
        for (first_drop, kind) in [0, task.drops.count].into_iter().zip(self.kinds) {
            let Some(kind) = kind else { continue };
            for facing in Orientation::ALL {
                let first = first_drop + facing as usize * width;
                let shape = task.rules.shape(kind, facing);
                let underside = task.drops.undersides[kind as usize][facing as usize];
                for (left, mask) in (0..).step_by(16).zip(self.mask[first..][..width].chunks(16)) {
                    let rows = self.heights.drop_rows(underside, left);
                    for (offset, (&is_legal, y)) in mask.iter().zip(rows).enumerate() {
                        if is_legal == 1 {
                            let x = left + offset as u8;
                            pieces.push((first + usize::from(x), shape.at(x, y)));
                        }
                    }
                }
            }
        }
        let spares = self.spares.iter().map(|&placement| task.rules.piece(placement));
        pieces.extend((2 * task.drops.count..).zip(spares));
    }

    /// Makes the placements that stick out above the top illegal. The research papers' players
    /// choose only among the others, and lose when none is left.
    pub fn forbid_lock_outs(&mut self, task: &Task) {
        let loses = |placement| task.rules.locks_out(task.rules.piece(placement), 0);
        let (drops, spares) = (self.mask.len().min(2 * task.drops.count), self.spares.len());
        for action in 0..drops {
            if self.placement(task, action).is_some_and(loses) {
                self.mask[action] = 0;
            }
        }
        self.spares.retain(|&placement| !loses(placement));
        self.mask[drops..][self.spares.len()..spares].fill(0);
    }

    #[inline(never)]
    pub fn add_spare(&mut self, task: &Task, placement: Placement) {
        if task.settings.actions != Actions::Placements {
            return;
        }
        match self.mask.get_mut(2 * task.drops.count + self.spares.len()) {
            Some(is_legal) => {
                *is_legal = 1;
                self.spares.push(placement);
            }
            None => self.has_left_out = true,
        }
    }
}
