//! The boards that the search keeps at one depth.

use rustc_hash::{FxBuildHasher, FxHashSet};
use tetris_core::{Board, Capacity, Kind, Rules};

use super::plan::{LOST, Plan};
use super::shortlist::Candidate;
use super::weights::Weights;

/// One depth of the search: the plans and the boards that they leave, grouped by held piece.
pub(super) struct Layer<C: Capacity> {
    pub boards: Vec<Board<C>>,
    pub plans: Vec<Plan>,
}

impl<C: Capacity> Layer<C> {
    /// Builds the next layer from `candidates`, which are sorted best first. Keeps up to `width` of
    /// them, and skips duplicates. With `are_first_moves`, each plan's `root` is set to the index
    /// of its candidate.
    pub fn next(
        &self,
        (rules, weights): (&Rules, &Weights),
        candidates: &[Candidate],
        width: usize,
        are_first_moves: bool,
    ) -> Self {
        let mut seen =
            FxHashSet::with_capacity_and_hasher(width.min(candidates.len()), FxBuildHasher);
        let mut by_reserve = [const { (Vec::new(), Vec::new()) }; Kind::COUNT + 1];
        for (index, &Candidate { parent, placement, reserve, value, risk }) in
            candidates.iter().enumerate()
        {
            if seen.len() == width || value < LOST / 2 {
                break;
            }
            let (mut board, piece) = (self.boards[parent as usize].clone(), rules.piece(placement));
            board.lock(piece);
            let cleared = board.clear_full_rows();
            let parent = Plan { reserve, ..self.plans[parent as usize] };
            let mut plan =
                parent.after(rules, weights, (piece, placement.spin), cleared, board.is_empty());
            plan.root = if are_first_moves { index as u16 } else { plan.root };
            plan.reward += i32::from(risk)
                + weights.height_on_the_way * i32::from(board.stack_height())
                + weights.landing_row * i32::from(placement.y);
            let group = reserve.map_or(Kind::COUNT, |kind| kind as usize);
            let state = 2 * group as u64
                + u64::from(plan.streak.back_to_back())
                + 128 * u64::from(plan.risen)
                + (u64::from(plan.streak.clears_in_a_row()) << 24);
            if seen.insert(
                (0..board.width()).fold(mix(state + 1), |hash, x| mix(hash ^ board.column(x))),
            ) {
                by_reserve[group].0.push(board);
                by_reserve[group].1.push(plan);
            }
        }
        let (boards, plans): (Vec<_>, Vec<_>) = by_reserve.into_iter().unzip();
        Self { boards: boards.concat(), plans: plans.concat() }
    }
}

/// A hash step that gives the same result on every machine, which a library's hasher need not do.
#[inline(always)]
fn mix(word: u64) -> u64 {
    let product = word.wrapping_mul(0x9e37_79b9_7f4a_7c15);
    product ^ product >> 32
}
