//! The part of an observation that only games with garbage or an opponent have.

use tetris_core::{Capacity, Game};

use super::episode::Episode;
use super::error::BatchError;
use super::start::LiveEngine;
use super::task::Task;

/// More arrays like those of [`Observations`](super::Observations). They are filled by a call of
/// their own, so that other games do not pay for them. Without an opponent, all but the first are
/// empty.
#[derive(Debug)]
pub struct Threats<'a> {
    /// Two values: the rows of garbage in the queue, and how many of those are ready to rise.
    pub garbage: &'a mut [f32],
    /// The same for the opponent.
    pub opponent_garbage: &'a mut [f32],
    /// The opponent's board.
    pub opponent_board: &'a mut [u8],
    /// 1 for a match that was won, -1 for one that was lost, and otherwise 0.
    pub outcome: &'a mut [i8],
}

impl Threats<'_> {
    pub(super) fn write<C: Capacity>(
        self,
        task: &Task,
        episodes: &[Episode<C>],
    ) -> Result<(), BatchError> {
        let (games, cells) = (episodes.len(), task.painter.length);
        let matches = if task.settings.opponent.is_some() { games } else { 0 };
        BatchError::check_length("garbage", self.garbage.len(), 2 * games)?;
        BatchError::check_length("opponent_garbage", self.opponent_garbage.len(), 2 * matches)?;
        BatchError::check_length("opponent_board", self.opponent_board.len(), cells * matches)?;
        BatchError::check_length("outcome", self.outcome.len(), matches)?;
        for (game, episode) in episodes.iter().enumerate() {
            self.garbage.as_chunks_mut().0[game] = garbage_of(&episode.engine);
            let Some(versus) = &episode.versus else { continue };
            let opponent = &versus.duel.games()[1];
            self.opponent_garbage.as_chunks_mut().0[game] = garbage_of(opponent);
            task.painter.draw(&mut self.opponent_board[game * cells..], opponent.board(), None);
            self.outcome[game] = versus.outcome.unwrap_or(0);
        }
        Ok(())
    }
}

fn garbage_of<C: Capacity>(engine: &LiveEngine<C>) -> [f32; 2] {
    let view = engine.view();
    [view.garbage_queued(), view.garbage_ready()].map(|rows| rows.min(u16::MAX.into()) as f32)
}
