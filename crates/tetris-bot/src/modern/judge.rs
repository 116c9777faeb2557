//! Evaluates every way to place one more piece on the boards of a layer.

use std::ops::Range;

use fearless_simd::Level;
use rayon::prelude::*;
use tetris_core::{Capacity, Kind, Rules};
use tetris_search::MoveGenerator;
use tetris_search::simd::{Children, LANES};

use super::budget::{Allowance, children_of_a_board};
use super::evaluate::{BoardValue, evaluate};
use super::layer::Layer;
use super::plan::{LOST, Plan};
use super::shortlist::{Candidate, Keeper};
use super::slices::Slice;
use super::weights::Weights;

/// Each thread has its own `Keeper`, so more threads would exceed the memory limit.
const MAX_THREADS: usize = 8;
const PARENTS_IN_A_JOB: usize = 2 * LANES;

pub(super) struct Judge<'a> {
    pub rules: &'a Rules,
    pub weights: &'a Weights,
    pub generator: MoveGenerator,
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
    /// How many other pieces will probably come after this one and before the next T.
    pub wait_for_t: u8,
}

/// One kind to place on some boards of a layer.
struct Job {
    parents: Range<usize>,
    kind: Kind,
    reserve: Option<Kind>,
}

impl Judge<'_> {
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
        let for_a_parent = u64::from(children_of_a_board(self.rules.width)) / 2;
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
            dealt.wait_for_t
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
        let mut values = [BoardValue::default(); LANES];
        let visit = &mut |children: &Children| {
            evaluate(self.level, weights, has_t_spins, &children.boards, &mut values);
            for (lane, value) in values[..children.boards.count].iter().enumerate() {
                let (parent, placement) =
                    (children.parents[lane] as usize, children.placement(lane));
                let (plan, quiet) = &parents[parent];
                let value = value.raised(self.floor);
                let standing = match children.cleared[lane] {
                    0 => *quiet,
                    cleared => {
                        let (lock, cleared) = (
                            (rules.piece(placement), placement.spin),
                            u64::from(cleared) << self.floor,
                        );
                        plan.after(rules, weights, lock, cleared, value.height == 0)
                            .standing(weights, rules)
                    }
                };
                let value = standing.value(weights, value, entry)
                    + weights.landing_row * i32::from(placement.y);
                if keeper.would_keep(plan.root, value) {
                    let piece = rules.piece(placement).moved(0, plan.risen as i8);
                    let is_lost =
                        rules.locks_out(piece, u64::from(children.cleared[lane]) << self.floor);
                    let (value, parent) =
                        (value + LOST * i32::from(is_lost), (first + parent) as u32);
                    keeper.offer(plan.root, Candidate { value, parent, placement, reserve });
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
