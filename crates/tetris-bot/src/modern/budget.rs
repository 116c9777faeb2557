//! Search budgets, and how many boards a budget lets the search expand.

use std::time::{Duration, Instant};

/// How much a bot may think about one move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Budget {
    /// Evaluate about this many boards, where one that a network values counts as four. The chosen
    /// move is then the same on any machine and any number of threads.
    Nodes(u64),
    /// Think for about this long.
    Time(Duration),
}

/// What is left of a budget.
#[derive(Clone, Copy)]
pub(super) enum Allowance {
    /// How many more boards can be expanded. This needs no clock, so it also works in a browser.
    Parents(usize),
    Time {
        started: Instant,
        allowed: Duration,
        pace: Duration,
        lap: Instant,
    },
}

impl Allowance {
    pub fn start(budget: Budget, nodes_for_a_parent: u32) -> Self {
        match budget {
            Budget::Nodes(nodes) => Self::Parents(
                usize::try_from(nodes / u64::from(nodes_for_a_parent)).unwrap_or(usize::MAX),
            ),
            Budget::Time(allowed) => {
                // `pace` is the time to expand one board. Start with a slow estimate, so that the
                // search tends to finish early rather than late.
                let (started, pace) =
                    (Instant::now(), Duration::from_nanos(30) * nodes_for_a_parent);
                Self::Time { started, allowed, pace, lap: started }
            }
        }
    }

    /// Records that `parents` boards were expanded since the last call.
    pub fn spend(&mut self, parents: usize) {
        match self {
            Self::Parents(left) => *left = left.saturating_sub(parents),
            Self::Time { pace, lap, .. } => {
                let took = std::mem::replace(lap, Instant::now()).elapsed();
                // The time for a single board is mostly overhead, so it would give a poor estimate.
                if parents > 1 {
                    *pace = took / parents as u32;
                }
            }
        }
    }

    /// How many more boards can be expanded, that is, have all their children evaluated.
    pub fn parents(self) -> usize {
        match self {
            Self::Parents(left) => left,
            Self::Time { started, allowed, pace, .. } => {
                let left = allowed.saturating_sub(started.elapsed());
                (left.as_nanos() / pace.as_nanos().max(1)) as usize
            }
        }
    }

    pub fn is_late(self) -> bool {
        matches!(self, Self::Time { started, allowed, .. } if started.elapsed() >= allowed)
    }
}
