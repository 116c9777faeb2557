//! How much a search may do, and how many boards that lets it keep.

use std::time::{Duration, Instant};

/// How much a bot may think about one move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Budget {
    /// About this many boards. The choice is then the same on any machine and any number of threads.
    Nodes(u64),
    /// About this long.
    Time(Duration),
}

/// What is left of a budget.
#[derive(Clone, Copy)]
pub(super) enum Allowance {
    /// This reads no clock, so that it works where there is none, as in a browser.
    Parents(usize),
    Time {
        started: Instant,
        allowed: Duration,
        pace: Duration,
        lap: Instant,
    },
}

impl Allowance {
    pub fn start(budget: Budget, board_width: u8) -> Self {
        let children = 5 * u32::from(board_width);
        match budget {
            Budget::Nodes(nodes) => {
                Self::Parents(usize::try_from(nodes / u64::from(children)).unwrap_or(usize::MAX))
            }
            Budget::Time(allowed) => {
                // The first guess at the pace is slow, so that it errs on the side of being in time.
                let (started, pace) = (Instant::now(), Duration::from_nanos(30) * children);
                Self::Time { started, allowed, pace, lap: started }
            }
        }
    }

    /// Notes that the children of so many boards were judged since the last call.
    pub fn spend(&mut self, parents: usize) {
        match self {
            Self::Parents(left) => *left = left.saturating_sub(parents),
            Self::Time { pace, lap, .. } => {
                let took = std::mem::replace(lap, Instant::now()).elapsed();
                // One board's time is mostly overhead.
                if parents > 1 {
                    *pace = took / parents as u32;
                }
            }
        }
    }

    /// How many more boards can have their children judged.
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
