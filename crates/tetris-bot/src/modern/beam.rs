//! The beam search. At each depth it places one more piece on each kept board, and keeps the best
//! results. After the last preview, it tries each piece that could come next.

use fearless_simd::Level;
use tetris_core::{Board, Capacity, Kind, Placement, Standard};
use tetris_search::MoveGenerator;

use super::budget::{Allowance, Budget};
use super::judge::{Dealt, Judge};
use super::layer::Layer;
use super::outlook::Outlook;
use super::plan::{LOST, Plan};
use super::shortlist::{BestByRoot, Shortlist};
use super::slices::Slice;
use super::weights::Weights;
use crate::Position;
use crate::network::Network;

/// The most memory for the boards of one layer. Together with the candidates and the previous
/// layer, this keeps a search under 256 MB.
const LAYER_BYTES: usize = 8 << 20;
/// More candidates are collected than will be kept, because many turn out to be the same board,
/// reached by moves in a different order.
pub(super) const CANDIDATES_FOR_EACH_KEPT: usize = 3;
/// The evaluator holds only 32 rows. If the stack is taller than this, its bottom rows are left
/// out, so that there is room above for more pieces.
const ROWS_SEEN: u8 = 24;
/// The step past the previews, `guess`, gets as much of the budget as this many known pieces do.
const SHARES_TO_GUESS: usize = 3;
/// What sorting the candidates and building a board of the next layer take from a slice.
const NODES_TO_KEEP_A_BOARD: u64 = 8;

pub(super) struct Found {
    /// The first moves: the best, and then the rest, ordered by the board that each leaves.
    pub moves: Vec<Placement>,
    pub value: i32,
}

pub(super) struct Search<'a> {
    pub position: &'a Position,
    pub weights: &'a Weights,
    pub network: Option<&'a Network>,
    pub budget: Budget,
    pub slice: &'a Slice,
    pub in_parallel: bool,
}

impl Search<'_> {
    /// Runs the search. If `first` is given, considers only plans that start with that placement.
    pub async fn run(&self, first: Option<Placement>) -> Found {
        let (rules, board, weights) = (self.position.rules(), self.position.board(), self.weights);
        let Ok(generator) = MoveGenerator::new(rules) else {
            return Found { moves: Vec::new(), value: LOST };
        };
        let (floor, level) = (board.stack_height().saturating_sub(ROWS_SEEN), Level::new());
        let judge = Judge {
            rules,
            weights,
            network: self.network,
            generator: &generator,
            level,
            floor,
            slice: self.slice,
            in_parallel: self.in_parallel,
        };
        let allowance = Allowance::start(self.budget, judge.nodes_for_a_parent());
        match board.to_capacity::<Standard>() {
            Ok(board) if rules.has_only_tetrominoes() => {
                self.run_on(board, &judge, allowance, first).await
            }
            _ => self.run_on(board.clone(), &judge, allowance, first).await,
        }
    }

    async fn run_on<C: Capacity>(
        &self,
        board: Board<C>,
        judge: &Judge<'_>,
        mut allowance: Allowance,
        first: Option<Placement>,
    ) -> Found {
        let Position { rules, queue, held, can_hold, .. } = self.position;
        let (reserve, coming) = match (held, &queue[..]) {
            (None, [current, coming @ ..]) if *can_hold && !coming.is_empty() => {
                (Some(*current), coming)
            }
            _ => (held.filter(|_| rules.hold), &queue[..]),
        };
        let plan = Plan {
            queued: self.position.garbage_queued().min(rules.height.into()) as u16,
            garbage_rows: self.position.garbage_height(),
            ..Plan::empty(reserve, self.position.exchange.streak)
        };
        let guesses = &self.position.bag.clone().unwrap_or_else(|| rules.deal().collect());
        let mut layer = Layer { boards: vec![board], plans: vec![plan] };
        let (mut found, mut best_root) = (Found { moves: Vec::new(), value: LOST }, 0);
        for (depth, &kind) in coming.iter().enumerate() {
            let (later, is_first) = (&coming[depth + 1..], depth == 0);
            let dealt = Dealt {
                kind,
                may_swap: !is_first || *can_hold,
                outlook: Outlook::new(later, guesses),
            };
            let parents_left = allowance.parents().saturating_sub(layer.plans.len());
            let width = match later {
                [] => parents_left / guesses.chunk_by(PartialEq::eq).count(),
                _ => (parents_left / (later.len() + SHARES_TO_GUESS)).max(1),
            };
            let width = width.min(LAYER_BYTES / size_of::<Board<C>>());
            let room =
                if is_first { usize::MAX / 2 } else { (CANDIDATES_FOR_EACH_KEPT * width).max(1) };
            let deadline = Some(allowance).filter(|_| !is_first);
            let shortlist = judge.children(&layer, dealt, deadline, || Shortlist::new(room)).await;
            self.slice.spend(NODES_TO_KEEP_A_BOARD * width.min(shortlist.len()) as u64).await;
            let mut candidates = shortlist.sorted();
            if is_first {
                let is_allowed = |placement| {
                    first.is_none_or(|first| first == placement)
                        && self.position.is_within_reach(placement)
                };
                candidates.retain(|candidate| is_allowed(candidate.placement));
                found.moves = candidates.iter().map(|candidate| candidate.placement).collect();
            }
            let Some(best) = candidates.first() else {
                (found.value, layer.plans) = (found.value + LOST, Vec::new());
                break;
            };
            (found.value, best_root) = (best.value, layer.plans[best.parent as usize].root.into());
            let parents = layer.plans.len();
            layer = layer.next((rules, self.weights), &candidates, width, is_first);
            allowance.spend(parents);
        }
        // If every remaining plan has the same first move, `guess` cannot change the choice. It can
        // change only the value, which matters only when `first` is given.
        let has_choice = layer.plans.iter().any(|plan| usize::from(plan.root) != best_root);
        if has_choice || (first.is_some() && !layer.plans.is_empty()) {
            let guessed = guess(judge, &layer, guesses, found.moves.len(), allowance).await;
            (best_root, found.value) = guessed.unwrap_or((best_root, found.value));
        }
        if let Some(up_to_best) = found.moves.get_mut(..=best_root) {
            up_to_best.rotate_right(1);
        }
        found
    }
}

/// Searches one piece past the previews. Returns the index and value of the first move that does
/// best on average over `kinds`, which are sorted, or `None` if time runs out.
///
/// The player will see that piece before making the second move, so each kind can have its own best
/// plan.
async fn guess<C: Capacity>(
    judge: &Judge<'_>,
    layer: &Layer<C>,
    kinds: &[Kind],
    roots: usize,
    allowance: Allowance,
) -> Option<(usize, i32)> {
    let mut totals = vec![0; roots];
    let alike = Vec::from_iter(kinds.chunk_by(PartialEq::eq));
    for (tried, &same) in alike.iter().enumerate() {
        if allowance.is_late() && 2 * tried < alike.len() {
            return None;
        }
        let rest: Vec<_> = kinds.iter().copied().filter(|&other| other != same[0]).collect();
        let dealt = Dealt { kind: same[0], may_swap: true, outlook: Outlook::new(&[], &rest) };
        let best =
            judge.children(layer, dealt, None, || BestByRoot(vec![BestByRoot::NONE; roots])).await;
        for (total, best) in totals.iter_mut().zip(best.0) {
            *total += best / kinds.len() as i32 * same.len() as i32;
        }
    }
    let running = layer.plans.iter().map(|plan| usize::from(plan.root));
    running.map(|root| (root, totals[root])).min_by_key(|&(root, total)| (-total, root))
}
