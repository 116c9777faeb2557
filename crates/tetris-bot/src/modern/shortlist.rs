//! Keeps the best few of a large number of candidate placements.

use tetris_core::{Kind, Placement};

use super::plan::LOST;

/// Collects the best of the candidates that it is offered. `root` is the index of the first move of
/// the candidate's plan.
pub(super) trait Keeper: Send {
    fn would_keep(&self, root: u16, value: i32) -> bool;
    fn offer(&mut self, root: u16, candidate: Candidate);
    fn merged(self, other: Self) -> Self;
}

/// The best value that each first move leads to.
pub(super) struct BestByRoot(pub Vec<i32>);

impl BestByRoot {
    /// The value of a first move if none of its plans lets the next piece spawn.
    pub const NONE: i32 = 2 * LOST;
}

impl Keeper for BestByRoot {
    #[inline(always)]
    fn would_keep(&self, root: u16, value: i32) -> bool {
        value > self.0[usize::from(root)]
    }

    fn offer(&mut self, root: u16, candidate: Candidate) {
        let best = &mut self.0[usize::from(root)];
        *best = candidate.value.max(*best);
    }

    fn merged(self, other: Self) -> Self {
        Self(self.0.into_iter().zip(other.0).map(|(a, b)| a.max(b)).collect())
    }
}

#[derive(Clone, Copy)]
pub(super) struct Candidate {
    pub value: i32,
    /// The part of `value` that is the risk of garbage right after this move.
    pub risk: i16,
    pub parent: u32,
    pub placement: Placement,
    pub reserve: Option<Kind>,
}

impl Candidate {
    /// A sort key that puts the best candidate first. No two candidates have the same key, so the
    /// order in which threads find them makes no difference.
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
    candidates: Vec<Candidate>,
    room: usize,
    least_value: i32,
}

impl Shortlist {
    pub fn new(room: usize) -> Self {
        Self { candidates: Vec::new(), room, least_value: i32::MIN }
    }

    pub fn len(&self) -> usize {
        self.candidates.len()
    }

    /// The best first.
    pub fn sorted(mut self) -> Vec<Candidate> {
        self.trim();
        self.candidates.sort_unstable_by_key(Candidate::order);
        self.candidates
    }

    fn trim(&mut self) {
        if self.candidates.len() > self.room {
            self.least_value =
                self.candidates.select_nth_unstable_by_key(self.room, Candidate::order).1.value;
            self.candidates.truncate(self.room);
        }
    }
}

impl Keeper for Shortlist {
    #[inline(always)]
    fn would_keep(&self, _: u16, value: i32) -> bool {
        value >= self.least_value
    }

    #[inline(always)]
    fn offer(&mut self, _: u16, candidate: Candidate) {
        self.candidates.push(candidate);
        if self.candidates.len() >= 2 * self.room {
            self.trim();
        }
    }

    fn merged(mut self, other: Self) -> Self {
        other.candidates.into_iter().for_each(|candidate| self.offer(0, candidate));
        self
    }
}
