//! Keeping the best of very many placements.

use tetris_core::{Kind, Placement};

#[derive(Clone, Copy)]
pub(super) struct Candidate {
    pub value: i32,
    pub parent: u32,
    pub placement: Placement,
    pub reserve: Option<Kind>,
}

impl Candidate {
    /// The best first. No two tie, so the order in which threads find them makes no difference.
    #[inline(always)]
    pub fn order(&self) -> u128 {
        let Placement { kind, orientation, x, y, spin, .. } = self.placement;
        let place = u64::from_be_bytes([0, 0, 0, kind as u8, orientation as u8, x, y, spin as u8]);
        u128::from(i32::MAX.abs_diff(self.value)) << 96
            | u128::from(self.parent) << 64
            | u128::from(place)
    }
}

/// The best candidates so far.
pub(super) struct Shortlist {
    pub candidates: Vec<Candidate>,
    room: usize,
    least_value: i32,
}

impl Shortlist {
    pub fn new(room: usize) -> Self {
        Self { candidates: Vec::new(), room, least_value: i32::MIN }
    }

    #[inline(always)]
    pub fn offer(&mut self, candidate: Candidate) {
        if candidate.value >= self.least_value {
            self.candidates.push(candidate);
            if self.candidates.len() >= 2 * self.room {
                self.trim();
            }
        }
    }

    pub fn trim(&mut self) {
        if self.candidates.len() > self.room {
            self.least_value =
                self.candidates.select_nth_unstable_by_key(self.room, Candidate::order).1.value;
            self.candidates.truncate(self.room);
        }
    }
}
