//! Plays for tetrises in games like the NES's, with a network that knows the level and the lines left.
//!
//! A player starts to move each piece before seeing the preview, and adjusts afterwards. So each piece
//! takes two decisions: a steering, and then a choice among the placements that it keeps in reach.

pub(crate) mod choices;
mod reach;
pub(crate) mod stage;
#[cfg(test)]
mod tests;

use tetris_core::{Kind, Placement};
use tetris_search::{RouteStart, TimedGenerator};

use self::choices::{Choice, Chooser, Odds, State, Steering, average, best_choice, odds_after};
pub(crate) use self::stage::Stage;
use crate::network::Network;
use crate::{Budget, Position};

/// The nodes from which the search looks one, and two, pieces further than the network does.
const NODES_FOR_DEPTHS: [u64; 2] = [2000, 20_000];
/// A placement is searched if the network's estimate is within this many points of the best.
const BENEFIT_OF_THE_DOUBT: i32 = 3000;
/// The most placements to search for each preview, which bounds the time of a decision.
const MOST_SEARCHED: usize = 6;

pub(crate) struct Search<'a> {
    network: &'a Network,
    stage: Stage,
    depth: usize,
}

impl<'a> Search<'a> {
    pub fn new(network: &'a Network, stage: Stage, budget: Budget) -> Self {
        let depth = match budget {
            Budget::Nodes(nodes) => NODES_FOR_DEPTHS.partition_point(|&least| least <= nodes),
            Budget::Time(_) => NODES_FOR_DEPTHS.len(),
        };
        Self { network, stage, depth }
    }

    /// About how many nodes a decision takes.
    pub fn nodes(&self) -> u64 {
        NODES_FOR_DEPTHS[..self.depth].last().copied().unwrap_or(100)
    }

    /// The legal placements, the best first.
    pub fn rank(&self, position: &Position) -> Vec<Placement> {
        let moves = position.moves();
        let values = self.values(position, &moves);
        let mut ranked: Vec<_> = moves.into_iter().zip(values).collect();
        ranked.sort_by_key(|&(placement, value)| (-value, placement.y));
        ranked.into_iter().map(|(placement, _)| placement).collect()
    }

    /// How much worse `played` is than `best`, where a tetris counts as 4.
    pub fn loss(&self, position: &Position, best: Placement, played: Placement) -> f32 {
        let [best, played] = [best, played].map(|placement| self.values(position, &[placement])[0]);
        (best - played).max(0) as f32 / (300 * self.stage.multiplier()) as f32
    }

    /// The placement to aim at until the preview is seen, `ticks` from `start`: the one whose route
    /// keeps the best adjustments in reach.
    pub fn steer(
        &self,
        position: &Position,
        generator: &TimedGenerator,
        start: &RouteStart,
        ticks: u32,
    ) -> Option<Placement> {
        let (board, mut chooser) = (position.board(), Chooser::default());
        let moves = generator.moves(board, start);
        let mut choices = self.first_choices(&mut chooser, position, &moves);
        // Each different start gets a bit, and is aimed at by the most promising placement on its way.
        let (mut aims, mut starts) = (Vec::new(), Vec::new());
        let odds = odds_after(*position.queue.first()?);
        let mut by_promise = Vec::from_iter(choices.iter().zip(&moves));
        by_promise.sort_by_cached_key(|(choice, _)| -average(&choice.values, odds));
        for aim in Vec::from_iter(by_promise.into_iter().map(|(_, &aim)| aim)) {
            let later = generator.start_after(board, start, aim, ticks);
            let Some(later) = later.filter(|later| !starts.contains(later) && starts.len() < 64)
            else {
                continue;
            };
            let in_reach = generator.moves(board, &later);
            for (choice, placement) in choices.iter_mut().zip(&moves) {
                choice.steerings |= u64::from(in_reach.contains(placement)) << aims.len();
            }
            aims.push(aim);
            starts.push(later);
            if moves.iter().all(|placement| in_reach.contains(placement)) {
                return Some(aim);
            }
        }
        match self.settle(&mut chooser, &mut choices, odds, self.depth.min(1))?.0 {
            Steering::Towards(bit) => Some(aims[bit as usize]),
            Steering::Lock(index) => Some(moves[index]),
        }
    }

    /// The value of each of `moves`. Only those that come near the best are searched.
    fn values(&self, position: &Position, moves: &[Placement]) -> Vec<i32> {
        let (mut chooser, preview) = (Chooser::default(), position.queue.get(1));
        let mut choices = self.first_choices(&mut chooser, position, moves);
        let (odds, depth) = match (preview, position.queue.first()) {
            (Some(&preview), _) => (Kind::ALL.map(|kind| i32::from(kind == preview)), self.depth),
            (None, Some(&kind)) => (odds_after(kind), self.depth.min(1)),
            (None, None) => return Vec::new(),
        };
        self.settle(&mut chooser, &mut choices, odds, depth);
        choices.iter().map(|choice| average(&choice.values, odds)).collect()
    }

    fn first_choices(
        &self,
        chooser: &mut Chooser,
        position: &Position,
        moves: &[Placement],
    ) -> Vec<Choice> {
        let columns = std::array::from_fn(|x| position.board().column(x as u8) as u32);
        let state = State { columns, stage: self.stage };
        let choice = |&placement| Choice::new(&state, position.rules.piece(placement), 0);
        let mut choices: Vec<_> = moves.iter().map(choice).collect();
        chooser.estimate(self.network, &mut choices);
        choices
    }

    /// Returns the best steering and its value. With a `depth` above 0, it first replaces the network's
    /// estimates by searches of the next piece, until the best steering rests on searched values alone.
    fn settle(
        &self,
        chooser: &mut Chooser,
        choices: &mut [Choice],
        odds: Odds,
        depth: usize,
    ) -> Option<(Steering, i32)> {
        if depth == 0 {
            return chooser.best_steering(choices, odds);
        }
        let mut is_searched = vec![[false; 7]; choices.len()];
        let shift_estimates = |choices: &mut [Choice], is_searched: &[[bool; 7]], points: i32| {
            for (choice, is_searched) in choices.iter_mut().zip(is_searched) {
                for (value, &is_searched) in choice.values.iter_mut().zip(is_searched) {
                    *value += if is_searched { 0 } else { points };
                }
            }
        };
        shift_estimates(choices, &is_searched, BENEFIT_OF_THE_DOUBT);
        for _ in 0..MOST_SEARCHED {
            let (steering, value) = chooser.best_steering(choices, odds)?;
            let mut is_settled = true;
            for preview in Kind::ALL.into_iter().filter(|&kind| odds[kind as usize] > 0) {
                let index = best_choice(choices, steering, preview)?;
                if !std::mem::replace(&mut is_searched[index][preview as usize], true) {
                    let Choice { after, points, values, .. } = &mut choices[index];
                    values[preview as usize] =
                        *points + self.value(chooser, after, preview, depth - 1);
                    is_settled = false;
                }
            }
            if is_settled {
                return Some((steering, value));
            }
        }
        shift_estimates(choices, &is_searched, -BENEFIT_OF_THE_DOUBT);
        chooser.best_steering(choices, odds)
    }

    /// The points above par from the moment that `kind` spawns.
    fn value(&self, chooser: &mut Chooser, state: &State, kind: Kind, depth: usize) -> i32 {
        let mut choices = chooser.choices(self.network, state, kind);
        let best = self.settle(chooser, &mut choices, odds_after(kind), depth);
        best.map_or(i32::MIN, |(_, value)| value).max(-state.stage.par())
    }
}
