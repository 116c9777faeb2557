//! Evaluates every way to place one more piece on the boards of a layer.

use std::ops::Range;

use fearless_simd::Level;
use rayon::prelude::*;
use tetris_core::{Capacity, Kind, Rules};
use tetris_search::MoveGenerator;
use tetris_search::simd::{Children, LANES};

use super::budget::Allowance;
use super::evaluate::{BoardValue, evaluate};
use super::layer::Layer;
use super::learned::{self, Circumstances, Learned};
use super::outlook::Outlook;
use super::plan::{LOST, Plan, Standing};
use super::shortlist::{Candidate, Keeper};
use super::slices::Slice;
use super::weights::Weights;
use crate::network::Network;

/// Each thread has its own `Keeper`, so more threads would exceed the memory limit.
const MAX_THREADS: usize = 8;
const PARENTS_IN_A_JOB: usize = 2 * LANES;

pub(super) struct Judge<'a> {
    pub rules: &'a Rules,
    pub weights: &'a Weights,
    /// If there is one, it values the boards, and `weights` values only the clears.
    pub network: Option<&'a Network>,
    pub generator: &'a MoveGenerator,
    pub level: Level,
    /// The rows below this are left out of the evaluation.
    pub floor: u8,
    pub slice: &'a Slice,
    pub in_parallel: bool,
}

/// The next piece of the queue.
#[derive(Clone, Copy)]
pub(super) struct Dealt {
    pub kind: Kind,
    pub may_swap: bool,
    /// The pieces after this one.
    pub outlook: Outlook,
}

/// One kind to place on some boards of a layer.
struct Job {
    parents: Range<usize>,
    kind: Kind,
    reserve: Option<Kind>,
}

impl Judge<'_> {
    /// About how many nodes it takes to evaluate the children of one board.
    pub fn nodes_for_a_parent(&self) -> u32 {
        5 * u32::from(self.rules.width) * self.network.map_or(1, |_| learned::NODES_FOR_A_BOARD)
    }

    /// Evaluates every child of `layer`, and returns a keeper with the best of them. If `allowance`
    /// is given, stops early when its time is up.
    pub async fn children<C: Capacity, K: Keeper>(
        &self,
        layer: &Layer<C>,
        dealt: Dealt,
        allowance: Option<Allowance>,
        new_keeper: impl Fn() -> K + Sync,
    ) -> K {
        let work = |mut keeper: K, jobs: &[Job]| {
            for (index, job) in jobs.iter().enumerate() {
                if index == 0 || !allowance.is_some_and(Allowance::is_late) {
                    self.offer_children(layer, job, dealt, &mut keeper);
                }
            }
            keeper
        };
        let all_jobs = jobs(&layer.plans, dealt);
        let (mut keeper, mut later) = (new_keeper(), &all_jobs[..]);
        while !later.is_empty() {
            let jobs;
            (jobs, later) = later.split_at(self.jobs_in_this_slice(later).await);
            keeper = if self.in_parallel && jobs.len() > 4 {
                let share = jobs.len().div_ceil(rayon::current_num_threads().min(MAX_THREADS));
                let shares = jobs.par_chunks(share).map(|jobs| work(new_keeper(), jobs));
                shares.reduce(&new_keeper, K::merged).merged(keeper)
            } else {
                work(keeper, jobs)
            };
        }
        keeper
    }

    /// Takes the nodes of the first jobs from the slice, and returns how many jobs: at least one.
    async fn jobs_in_this_slice(&self, jobs: &[Job]) -> usize {
        // A board usually has two jobs: one for the piece, and one for hold.
        let for_a_parent = u64::from(self.nodes_for_a_parent()) / 2;
        let (room, mut nodes, mut count) = (self.slice.nodes_left().await, 0, 0);
        while let Some(job) = jobs.get(count).filter(|_| nodes < room) {
            (nodes, count) = (nodes + job.parents.len() as u64 * for_a_parent, count + 1);
        }
        self.slice.spend(nodes).await;
        count
    }

    fn offer_children<C: Capacity>(
        &self,
        layer: &Layer<C>,
        job: &Job,
        dealt: Dealt,
        keeper: &mut impl Keeper,
    ) {
        let (rules, first, reserve) = (self.rules, job.parents.start, job.reserve);
        let weights = &self.weights.waiting_for_t(if reserve == Some(Kind::T) {
            0
        } else {
            dealt.outlook.wait_for_t
        });
        let typical = if rules.kinds().contains(Kind::T) { Kind::T } else { job.kind };
        let (entry, has_t_spins) = (rules.spawn_piece(typical).y().into(), rules.has_t_spins());
        // Most children clear no rows, and all such children of one parent have the same
        // `Standing`. So compute it once for each parent.
        let parents = layer.plans[job.parents.clone()].iter().map(|&plan| {
            let plan = Plan { reserve, ..plan };
            let quiet = plan.after_no_clear(rules, weights, job.kind);
            (plan, quiet.standing(weights, rules))
        });
        let parents: Vec<_> = parents.collect();
        let standing = |children: &Children, lane: usize| {
            let (plan, quiet) = &parents[children.parents[lane] as usize];
            match u64::from(children.cleared[lane]) << self.floor {
                0 => *quiet,
                cleared => {
                    let placement = children.placement(lane);
                    let lock = (rules.piece(placement), placement.spin);
                    let empties = self.floor == 0
                        && children.boards.columns.iter().all(|column| column[lane] == 0);
                    plan.after(rules, weights, lock, cleared, empties).standing(weights, rules)
                }
            }
        };
        let mut learned = self.network.map(|network| {
            (Learned::new(network, self.level), Circumstances::new(reserve, dealt.outlook))
        });
        let mut values = [BoardValue::default(); LANES];
        let visit = &mut |children: &Children| {
            let boards = &children.boards;
            match &mut learned {
                None => evaluate(self.level, weights, has_t_spins, boards, &mut values),
                Some((learned, circumstances)) => {
                    for lane in 0..boards.count {
                        let Standing { streak, threat, .. } = standing(children, lane);
                        circumstances.set(lane, streak, threat as u32 + u32::from(self.floor));
                    }
                    learned.evaluate(boards, circumstances, &mut values);
                }
            }
            for (lane, value) in values[..boards.count].iter().enumerate() {
                let (parent, placement) =
                    (children.parents[lane] as usize, children.placement(lane));
                let (plan, _) = &parents[parent];
                let risk =
                    if children.cleared[lane] == 0 { plan.share_of_risk(value.risk) } else { 0 };
                let value =
                    standing(children, lane).value(weights, value.raised(self.floor), entry)
                        + weights.landing_row * i32::from(placement.y)
                        + i32::from(risk);
                if keeper.would_keep(plan.root, value) {
                    let piece = rules.piece(placement).moved(0, plan.risen as i8);
                    let is_lost =
                        rules.locks_out(piece, u64::from(children.cleared[lane]) << self.floor);
                    let (value, parent) =
                        (value + LOST * i32::from(is_lost), (first + parent) as u32);
                    keeper.offer(plan.root, Candidate { value, risk, parent, placement, reserve });
                }
            }
        };
        self.generator.for_each_child(
            &layer.boards[job.parents.clone()],
            (job.kind, self.floor),
            visit,
        );
    }
}

/// Splits a layer into jobs. Each plan can place the dealt piece, or hold it and place its
/// `reserve` instead.
fn jobs(plans: &[Plan], dealt: Dealt) -> Vec<Job> {
    let (mut jobs, mut start) = (Vec::new(), 0);
    let groups = plans.chunk_by(|a, b| a.reserve == b.reserve);
    for group in groups.flat_map(|group| group.chunks(PARENTS_IN_A_JOB)) {
        let (parents, reserve) = (start..start + group.len(), group[0].reserve);
        start = parents.end;
        jobs.push(Job { parents: parents.clone(), kind: dealt.kind, reserve });
        if let Some(kind) = reserve.filter(|&kind| dealt.may_swap && kind != dealt.kind) {
            jobs.push(Job { parents, kind, reserve: Some(dealt.kind) });
        }
    }
    jobs
}
