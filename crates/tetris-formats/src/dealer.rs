//! The pieces of a set-up.

use std::sync::Arc;

use tetris_core::factory::Sequence;
use tetris_core::{Kind, PieceFactory, Randomizer};

use crate::Setup;
use crate::piece_log::PieceLog;

/// Deals the pieces of a [`Setup`]: those of its factory, else its queue, else its seed.
#[derive(Clone, Debug)]
pub struct Dealer(Source);

#[derive(Clone, Debug)]
enum Source {
    Seed(Randomizer),
    /// With the randomizer that follows it, if one does.
    Queue(Sequence<Arc<[Kind]>>, Option<Randomizer>),
    Log(LogReader),
}

/// One game's place in the answers of a custom factory.
#[derive(Debug)]
struct LogReader {
    log: PieceLog,
    asked: usize,
    /// This game's own clock. The factory is told of it only when it must deal, so that time which
    /// passes in a clone does not reach it.
    ticks: u64,
}

impl Clone for LogReader {
    fn clone(&self) -> Self {
        Self { log: self.log.for_cloned_game(), ..*self }
    }
}

impl Dealer {
    /// Starts at the first piece, for a [`Game`](tetris_core::Game) of your own.
    pub fn of(setup: &Setup) -> Self {
        let randomizer = || Randomizer::new(setup.rules.randomizer, setup.seed);
        Self(match (&setup.piece_log, &setup.queue) {
            (Some(log), _) => {
                // Undo goes back to a clone, which must be dealt the same pieces again.
                if setup.rules.undo {
                    log.keep_shared();
                }
                Source::Log(LogReader { log: log.clone(), asked: 0, ticks: 0 })
            }
            (None, Some(queue)) => {
                Source::Queue(Sequence::new(queue[..].into()), setup.then_random.then(randomizer))
            }
            (None, None) => Source::Seed(randomizer()),
        })
    }

    pub(crate) fn piece_log(&self) -> Option<&PieceLog> {
        if let Source::Log(reader) = &self.0 { Some(&reader.log) } else { None }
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
                reader.log.answer(reader.asked - 1, reader.ticks)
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
}
