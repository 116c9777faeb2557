//! The piece factory that a [`Setup`] describes.

use std::sync::Arc;

use tetris_core::factory::Sequence;
use tetris_core::{Kind, PieceFactory, Randomizer, Rules};

use crate::Setup;
use crate::piece_log::PieceLog;

/// Deals the pieces of a [`Setup`]: from its custom factory if it has one, otherwise from its
/// queue, otherwise from its seed.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Dealer(Source);

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
enum Source {
    Seed(Randomizer),
    /// A fixed queue, and the randomizer that takes over when the queue ends, if any.
    Queue(Sequence<Arc<[Kind]>>, Option<Randomizer>),
    Log(LogReader),
}

/// One game's read position in the log of a custom factory.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct LogReader {
    log: PieceLog,
    asked: usize,
    /// This game's own clock. The factory only catches up with this clock when it has to deal a new
    /// piece, so waiting in a cloned game does not affect the factory.
    ticks: u64,
}

impl Dealer {
    /// Creates a dealer that starts at the first piece, for a [`Game`](tetris_core::Game) of your
    /// own.
    pub fn of(setup: &Setup) -> Self {
        let randomizer = || Randomizer::for_rules(&setup.rules, setup.seed);
        Self(match (&setup.piece_log, &setup.queue) {
            (Some(log), _) => Source::Log(LogReader { log: log.clone(), asked: 0, ticks: 0 }),
            (None, Some(queue)) => {
                Source::Queue(Sequence::new(queue[..].into()), setup.then_random.then(randomizer))
            }
            (None, None) => Source::Seed(randomizer()),
        })
    }
}

impl PieceFactory for Dealer {
    #[inline]
    fn next_piece(&mut self) -> Option<Kind> {
        match &mut self.0 {
            Source::Seed(factory) => factory.next_piece(),
            Source::Queue(queue, then) => {
                queue.next_piece().or_else(|| then.as_mut()?.next_piece())
            }
            Source::Log(reader) => {
                reader.asked += 1;
                reader.log.deal(reader.asked - 1, reader.ticks)
            }
        }
    }

    #[inline]
    fn elapse(&mut self, ticks: u32) {
        match &mut self.0 {
            Source::Seed(factory) | Source::Queue(_, Some(factory)) => factory.elapse(ticks),
            Source::Queue(_, None) => {}
            Source::Log(reader) => reader.ticks = reader.ticks.saturating_add(ticks.into()),
        }
    }

    fn follow_rules(&mut self, rules: &Rules) {
        if let Source::Seed(factory) | Source::Queue(_, Some(factory)) = &mut self.0 {
            factory.follow_rules(rules);
        }
    }

    /// A queue stays as it is. So does a custom factory, which the game's clones share.
    fn reseed(&mut self, seed: u64) {
        if let Source::Seed(factory) | Source::Queue(_, Some(factory)) = &mut self.0 {
            factory.reseed(seed);
        }
    }
}
