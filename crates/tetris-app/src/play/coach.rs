//! The bot's advice: a hint in practice, and the poor moves of a replay.

use tetris_bot::{Aim, Budget, Modern, Position};
use tetris_core::rules::ScoreSystem;
use tetris_core::{Event, Game, Piece, Placement, Spin, View};
use tetris_formats::{Playback, Replay};

use super::reach::position_of;
use super::routes::keys_for_hint;
use crate::launch::Choice;
use crate::present::Advice;
use crate::present::figures::keeps_score;

/// The search budget. It takes a millisecond or two, so it fits between two frames.
const NODES: u64 = 20_000;
/// The loss, in rows of attack or their equivalent, at which a move counts as poor. Smaller losses
/// are a matter of style.
const MUCH_WORSE: f32 = 3.0;
/// The same threshold when playing for lines: roughly the cost of covering an avoidable hole.
const MUCH_WORSE_STACK: f32 = 2.3;
/// The same threshold when playing for the NES's points, where burning one line costs about 0.9.
const MUCH_WORSE_ON_THE_NES: f32 = 1.5;
const FATAL: f32 = 100.0;

fn advice(
    position: &Position,
    best: Placement,
    played: Option<Piece>,
    cost: Option<String>,
) -> Advice {
    let holding = (position.queue().first() != Some(&best.kind)).then(|| "hold first".to_owned());
    let words = cost.into_iter().chain(holding).collect();
    Advice { played, words, ..Advice::new("the bot's", position.rules().piece(best)) }
}

pub(crate) fn hint(view: &View<'_>) -> Option<Advice> {
    let position = position_of(view);
    let best = *Modern::new(Budget::Nodes(NODES)).rank(&position).first()?;
    let mut hint = advice(&position, best, None, None);
    hint.words.extend(keys_for_hint(view, hint.best, best.spin));
    Some(hint)
}

/// Judges the moves of one replay against the goal of its mode.
#[derive(Clone, Debug)]
pub(crate) struct Coach {
    aim: Aim,
    /// Under rules with undo, the numbers of the locks that were not undone, counted from 1.
    kept_locks: Option<Vec<u64>>,
}

impl Coach {
    pub fn new(replay: &Replay) -> Self {
        let rules = &replay.setup().rules;
        let is_duel = replay.label("apart") == Some("versus");
        let aim = match Aim::of_mode(Choice::of(replay).mode, rules) {
            _ if is_duel => Aim::Attack,
            Aim::Attack | Aim::Score if !keeps_score(rules) => Aim::Lines,
            aim => aim,
        };
        Self { aim, kept_locks: rules.undo.then(|| kept_locks(replay)) }
    }

    /// Advances the playback past the next lock, and judges that move. Returns `Some(Some(advice))`
    /// if it was much worse than the bot's choice, `Some(None)` if not, and `None` at the end of
    /// the replay.
    pub fn judge_next(&self, playback: &mut Playback) -> Option<Option<Advice>> {
        let (mut before, lock) = playback.next_lock()?;
        if self
            .kept_locks
            .as_ref()
            .is_some_and(|kept| kept.binary_search(&playback.locks()).is_err())
        {
            return Some(None);
        }
        before.wait_for_piece();
        Some(self.judge(&position_of(&before.view()), lock.piece, lock.spin))
    }

    fn judge(&self, position: &Position, played: Piece, spin: Spin) -> Option<Advice> {
        let bot = Modern::new(Budget::Nodes(NODES)).playing_for(self.aim);
        let review = bot.review(position, Placement::from(played).with_spin(spin))?;
        let is_nes = position.rules().scoring.system.built_in() == ScoreSystem::Nes;
        let much_worse =
            if is_nes && self.aim == Aim::Score { MUCH_WORSE_ON_THE_NES } else { MUCH_WORSE };
        let cost = match (review.loss, self.aim) {
            (FATAL.., _) => "loses the game".to_owned(),
            (MUCH_WORSE_STACK.., Aim::Lines) => "spoils the stack".to_owned(),
            (MUCH_WORSE.., Aim::Dig) => "slows the dig".to_owned(),
            (loss, _) if loss >= much_worse => format!("costs {:.1} rows", review.loss),
            _ => return None,
        };
        Some(advice(position, review.best, Some(played), Some(cost)))
    }
}

fn kept_locks(replay: &Replay) -> Vec<u64> {
    let Ok(mut game) = replay.setup().start() else { return Vec::new() };
    // For each piece, the lock that last placed it. Undone ones stay until replaced, for redo.
    let (mut by_piece, mut locks) = (Vec::new(), 0);
    for step in replay.steps() {
        let mut pieces = game.view().pieces() as usize;
        step.apply(&mut game, &mut |event| {
            if let Event::Locked(_) = event {
                by_piece.truncate(pieces);
                (locks, pieces) = (locks + 1, pieces + 1);
                by_piece.push(locks);
            }
        });
    }
    by_piece.truncate(game.view().pieces() as usize);
    by_piece
}
