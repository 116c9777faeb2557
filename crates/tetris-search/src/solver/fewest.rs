//! Finds the fewest solutions that cover every solvable queue. This is the set cover problem,
//! solved by branch and bound. A solution *serves* a queue if the queue's pieces can be played
//! in an order that builds the solution.
//!
//! The lower bound comes from Lagrangian relaxation. Give each queue a price, and each solution a
//! cost of 1 minus the prices of the queues it serves. Every cover then has at least as many
//! solutions as the sum of all the prices and all the negative costs.

use rustc_hash::FxHashMap;

use super::slices::pause;
use crate::bits::BitSet;

/// A step is a unit of work, about one inner-loop iteration. After this many, about ten seconds,
/// the best cover so far is returned unproven. The limit is in steps rather than time so that the
/// answer is the same on every machine.
const MAX_STEPS: u64 = 6_000_000_000;
/// A pause lets the caller cancel the search, or draw a frame.
const STEPS_BETWEEN_PAUSES: u64 = 200_000;
const ROUNDING: f64 = 1e-6;

/// One element to cover: a group of queues that are served by exactly the same solutions.
#[derive(Clone, Debug)]
struct Need {
    /// The solutions that serve these queues.
    servers: Vec<u32>,
    price: f64,
}

/// A node of the branch and bound: the solutions chosen so far, and the needs still uncovered.
#[derive(Clone, Debug)]
struct Subproblem {
    chosen: Vec<u32>,
    needs: Vec<Need>,
}

impl Subproblem {
    fn choose(&mut self, solution: u32) {
        self.chosen.push(solution);
        self.needs.retain(|need| !need.servers.contains(&solution));
    }

    fn rule_out(&mut self, is_out: impl Fn(u32) -> bool) {
        self.needs.iter_mut().for_each(|need| need.servers.retain(|&each| !is_out(each)));
    }

    fn size(&self) -> u64 {
        self.needs.iter().map(|need| 2 + need.servers.len() as u64).sum()
    }
}

/// `queues_of` lists the queues that each solution serves. Returns the sorted indices of the
/// solutions in the cover, and whether it is proven that no cover is smaller.
pub(super) async fn smallest(queues_of: Vec<Vec<u32>>) -> (Vec<u32>, bool) {
    let solutions = queues_of.len();
    let mut servers_of = FxHashMap::<u32, Vec<u32>>::default();
    for (solution, queues) in (0..).zip(queues_of) {
        queues.into_iter().for_each(|queue| servers_of.entry(queue).or_default().push(solution));
    }
    let mut needs = Vec::from_iter(servers_of.into_values());
    needs.sort_unstable();
    needs.dedup();
    let needs = needs.into_iter().map(|servers| Need { servers, price: 0.0 }).collect();

    let mut cover =
        SetCover { solutions, best: Vec::from_iter(0..solutions as u32), steps: 0, next_pause: 0 };
    let mut pending = vec![Subproblem { chosen: Vec::new(), needs }];
    let mut price_rounds = 400;
    while let Some(part) = pending.pop_if(|_| cover.steps < MAX_STEPS) {
        pending.extend(cover.split(part, price_rounds).await.into_iter().flatten());
        price_rounds = 40;
    }
    cover.best.sort_unstable();
    (cover.best, pending.is_empty())
}

#[derive(Clone, Copy)]
enum Mark {
    Supersets,
    Subsets,
}

struct SetCover {
    solutions: usize,
    best: Vec<u32>,
    steps: u64,
    next_pause: u64,
}

impl SetCover {
    async fn work(&mut self, steps: u64) {
        self.steps += steps;
        if self.steps >= self.next_pause {
            self.next_pause = self.steps + STEPS_BETWEEN_PAUSES;
            pause().await;
        }
    }

    /// Branches on one solution, and returns the subproblems without it and with it. `None` if
    /// `part` cannot lead to a better cover than the best so far.
    async fn split(&mut self, mut part: Subproblem, price_rounds: u32) -> Option<[Subproblem; 2]> {
        self.simplify(&mut part).await?;
        let (bound, costs) = self.lower_bound(&mut part, price_rounds).await;
        self.try_greedily(part.clone(), &costs).await;
        // How much the bound can rise before no cover from here can beat the best so far.
        let slack = self.best.len() as f64 - 1.0 - part.chosen.len() as f64 - bound + ROUNDING;
        if slack < 0.0 {
            return None;
        }
        part.rule_out(|solution| costs[solution as usize] > slack);
        let hardest = part.needs.iter().min_by_key(|need| need.servers.len())?;
        let &cheapest = hardest
            .servers
            .iter()
            .min_by(|&&a, &&b| costs[a as usize].total_cmp(&costs[b as usize]))?;
        let mut without = part.clone();
        without.rule_out(|solution| solution == cheapest);
        part.choose(cheapest);
        Some([without, part])
    }

    /// Makes forced choices, and removes redundant needs and solutions. `None` if some need can no
    /// longer be served.
    async fn simplify(&mut self, part: &mut Subproblem) -> Option<()> {
        loop {
            let size = part.size();
            while let Some(need) = part.needs.iter().find(|need| need.servers.len() <= 1) {
                part.choose(*need.servers.first()?);
                self.work(part.size()).await;
            }
            // If need B has all the servers of need A, then covering A covers B, so drop B.
            let implied = self
                .mark(Mark::Supersets, part.needs.iter().map(|need| &need.servers[..]).collect())
                .await;
            let mut is_implied = implied.into_iter();
            part.needs.retain(|_| is_implied.next() == Some(false));

            // Drop a solution if another one serves every need that it serves.
            let mut needs_of = vec![Vec::new(); self.solutions];
            for (index, need) in (0..).zip(&part.needs) {
                need.servers.iter().for_each(|&solution| needs_of[solution as usize].push(index));
            }
            let is_useless =
                self.mark(Mark::Subsets, needs_of.iter().map(|needs| &needs[..]).collect()).await;
            part.rule_out(|solution| is_useless[solution as usize]);
            if part.size() == size {
                return Some(());
            }
        }
    }

    /// Marks each set that is a superset, or a subset, of another. Of equal sets, all but one are
    /// marked. If the comparisons take too much work or memory, the remaining sets are left
    /// unmarked.
    async fn mark(&mut self, which: Mark, sets: Vec<&[u32]>) -> Vec<bool> {
        const MAX_BITS: usize = 1 << 30;
        let length =
            sets.iter().filter_map(|set| set.last()).max().map_or(0, |&last| last as usize + 1);
        let mut order = Vec::from_iter((0..sets.len()).filter(|&index| !sets[index].is_empty()));
        order.sort_by_key(|&index| match which {
            Mark::Supersets => sets[index].len(),
            Mark::Subsets => usize::MAX - sets[index].len(),
        });
        let (mut kept, mut marks) = (Vec::<BitSet>::new(), vec![false; sets.len()]);
        let limit = self.steps + MAX_STEPS / 20;
        for index in order {
            let mut set = BitSet::empty(length);
            sets[index].iter().for_each(|&number| set.insert(number as usize));
            marks[index] = kept.iter().any(|other| match which {
                Mark::Supersets => other.is_subset_of(&set),
                Mark::Subsets => set.is_subset_of(other),
            });
            self.work((2 * kept.len() + sets[index].len() + 20) as u64).await;
            kept.extend((!marks[index]).then_some(set));
            if self.steps > limit || kept.len() * length > MAX_BITS {
                break;
            }
        }
        marks
    }

    /// Adjusts the prices by the subgradient method. Returns the best bound found, and each
    /// solution's cost at those prices: 1 minus the prices of the needs it serves. Choosing a
    /// solution raises the bound by at least its cost.
    async fn lower_bound(&mut self, part: &mut Subproblem, rounds: u32) -> (f64, Vec<f64>) {
        let goal = self.best.len() as f64 - part.chosen.len() as f64;
        let (mut best, mut step_size) = ((f64::MIN, Vec::new()), 1.0);
        for round in 0..rounds {
            let mut costs = vec![1.0; self.solutions];
            for need in &part.needs {
                need.servers.iter().for_each(|&solution| costs[solution as usize] -= need.price);
            }
            let bound = part
                .needs
                .iter()
                .map(|need| need.price)
                .chain(costs.iter().map(|cost| cost.min(0.0)))
                .sum();
            // A need's price rises if no solution with a negative cost serves it, and falls if
            // several do.
            let gradient_of = |need: &Need| {
                let gradient = 1.0
                    - need.servers.iter().filter(|&&each| costs[each as usize] < 0.0).count()
                        as f64;
                if need.price > 0.0 { gradient } else { gradient.max(0.0) }
            };
            let gradients = Vec::from_iter(part.needs.iter().map(gradient_of));
            let squared_norm: f64 = gradients.iter().map(|gradient| gradient * gradient).sum();
            if bound > best.0 {
                best = (bound, costs);
            }
            self.work(2 * part.size() + self.solutions as u64).await;
            if best.0 > goal - 1.0 + ROUNDING || squared_norm == 0.0 || self.steps > MAX_STEPS {
                break;
            }
            for (need, gradient) in part.needs.iter_mut().zip(gradients) {
                need.price = (need.price
                    + step_size * (goal - bound).min(3.0) * gradient / squared_norm)
                    .max(0.0);
            }
            // The step shrinks eight times over the rounds. The constants affect only the speed.
            step_size *= if round % (rounds / 8) == rounds / 8 - 1 { 0.6 } else { 1.0 };
        }
        best
    }

    /// Completes `part` by always choosing the solution that serves the most, weighted by price.
    /// Keeps the resulting cover if it is the smallest so far.
    async fn try_greedily(&mut self, mut part: Subproblem, costs: &[f64]) {
        while !part.needs.is_empty() && part.chosen.len() + 1 < self.best.len() {
            let mut worth = vec![0.0; self.solutions];
            for need in &part.needs {
                let share = need.price + 0.1 / need.servers.len() as f64;
                need.servers.iter().for_each(|&solution| worth[solution as usize] += share);
            }
            let score = |solution: usize| worth[solution] / (1.0 + costs[solution].max(0.0));
            let top = (0..self.solutions).max_by(|&a, &b| score(a).total_cmp(&score(b)));
            part.choose(top.expect("a need has a server") as u32);
            self.work(2 * part.size() + self.solutions as u64).await;
        }
        if part.needs.is_empty() && part.chosen.len() < self.best.len() {
            self.best = part.chosen;
        }
    }
}

#[cfg(test)]
mod tests {
    use std::pin::pin;

    use proptest::prelude::*;

    use super::super::slices::run_slice;
    use super::*;
    use crate::bits::ones;

    proptest! {
        #[test]
        fn the_cover_is_as_small_as_the_smallest_of_all_subsets(
            sets in prop::collection::vec(any::<(u32, u32)>().prop_map(|(a, b)| a & b | 1 << (a % 32)), 0..14),
        ) {
            let union = |chosen: u64| ones(chosen).fold(0, |all, index| all | sets[index]);
            let everything = (1 << sets.len()) - 1;
            let least = (0..=everything).filter(|&chosen| union(chosen) == union(everything)).map(u64::count_ones).min();

            let lists = sets.iter().map(|&set| ones(set.into()).map(|queue| queue as u32).collect());
            let mut search = pin!(smallest(lists.collect()));
            let (cover, is_proven) = std::iter::repeat_with(|| run_slice(search.as_mut())).flatten().next().unwrap();
            prop_assert_eq!(union(cover.iter().map(|index| 1 << index).sum()), union(everything));
            prop_assert_eq!((Some(cover.len() as u32), is_proven), (least, true));
        }
    }
}
