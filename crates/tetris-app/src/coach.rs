//! The bot's advice: a hint in practice, and the poor moves of a replay.

use tetris_bot::{Budget, Modern, Position};
use tetris_core::{Game, Piece, Placement, View};
use tetris_formats::Playback;

/// A millisecond or two, so that it can be asked between two frames.
const NODES: u64 = 20_000;
/// In rows of attack. Less is a matter of style.
const MUCH_WORSE: f32 = 3.0;

/// Places to mark on a field, and a few words about them.
#[derive(Clone, Debug)]
pub struct Advice {
    pub best: Piece,
    pub played: Option<Piece>,
    pub words: Vec<String>,
}

fn holding(position: &Position, best: Placement) -> Option<String> {
    (position.queue().first() != Some(&best.kind)).then(|| "hold first".to_owned())
}

pub(crate) fn hint(view: &View<'_>) -> Option<Advice> {
    let position = Position::of(view);
    let best = *Modern::new(Budget::Nodes(NODES)).rank(&position).first()?;
    Some(Advice {
        best: view.rules().piece(best),
        played: None,
        words: holding(&position, best).into_iter().collect(),
    })
}

/// Plays through the next lock, and says if it was much worse than the bot's. `None` at the end.
pub(crate) fn judge_next(playback: &mut Playback) -> Option<Option<Advice>> {
    let pieces = playback.view().pieces();
    let (mut before, outcome) = playback.next_lock()?;
    // After an undo, there is no going back to this piece by counting locks.
    if before.view().pieces() != pieces {
        return Some(None);
    }
    before.wait_for_piece();
    let position = Position::of(&before.view());
    let review = Modern::new(Budget::Nodes(NODES))
        .review(&position, Placement::from(outcome.piece).with_spin(outcome.spin));
    Some(review.filter(|review| review.loss >= MUCH_WORSE).map(|review| {
        let cost = if review.loss > 100.0 {
            "loses the game".to_owned()
        } else {
            format!("costs {:.1} rows", review.loss)
        };
        let words = [cost].into_iter().chain(holding(&position, review.best)).collect();
        Advice { best: before.rules().piece(review.best), played: Some(outcome.piece), words }
    }))
}
