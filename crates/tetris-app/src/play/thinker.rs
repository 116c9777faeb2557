//! Runs a bot without delaying input. It searches on a thread or, in a browser, for a short slice of
//! each frame.

use std::fmt;
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::Duration;

use tetris_bot::{Aim, Bot, Budget, Forfeit, Modern, Position, Thinking};
use tetris_core::Placement;

/// The nodes to search per millisecond of game time. A browser needs about a third of that time.
const NODES_A_MILLISECOND: u64 = 1500;
/// A larger search would not end in time for three pieces a second.
const MOST_NODES_IN_SLICES: u64 = 200 * NODES_A_MILLISECOND;
/// No slice is for more time than this, or slow frames would make each other slower.
const LONGEST_SLICE: Duration = Duration::from_millis(35);

type Answer = Result<Vec<Placement>, Forfeit>;

pub(super) enum Thinker {
    OnAThread {
        /// Each question and answer goes with the number of its piece.
        questions: Sender<(u32, Position)>,
        answers: Receiver<(u32, Answer)>,
        /// Unblocks the thread if it is waiting for an external bot.
        on_drop: Box<dyn Fn()>,
    },
    InSlices(Box<Modern>, Option<Thinking>),
}

impl Thinker {
    pub fn built_in(nodes: u64, aim: Aim) -> Self {
        let bot = |nodes| Modern::new(Budget::Nodes(nodes)).playing_for(aim);
        if cfg!(target_family = "wasm") {
            Self::InSlices(Box::new(bot(nodes.min(MOST_NODES_IN_SLICES))), None)
        } else {
            Self::on_a_thread(bot(nodes), || {})
        }
    }

    pub fn on_a_thread(mut bot: impl Bot + 'static, on_drop: impl Fn() + 'static) -> Self {
        let ((questions, asked), (answer, answers)) = (mpsc::channel(), mpsc::channel());
        std::thread::spawn(move || {
            asked
                .iter()
                .for_each(|(piece, position)| _ = answer.send((piece, bot.choose(&position))))
        });
        Self::OnAThread { questions, answers, on_drop: Box::new(on_drop) }
    }

    pub fn ask(&mut self, piece: u32, position: Position) {
        match self {
            Self::OnAThread { questions, .. } => _ = questions.send((piece, position)),
            Self::InSlices(bot, thinking) => *thinking = Some(bot.think(position)),
        }
    }

    /// Does the thinking for a frame of this length, unless a thread does it.
    pub fn think_for(&mut self, frame: Duration) {
        if let Self::InSlices(_, Some(thinking)) = self {
            thinking.step(frame.min(LONGEST_SLICE).as_millis() as u64 * NODES_A_MILLISECOND);
        }
    }

    /// The bot's answer for `piece`, if it is ready or comes within `patience`. Late answers for
    /// earlier pieces are dropped, unless they are forfeits.
    pub fn answer(&mut self, piece: u32, patience: Duration) -> Option<Answer> {
        if !patience.is_zero() {
            self.think_for(patience);
        }
        match self {
            Self::InSlices(_, thinking) => Some(Ok(thinking.as_ref()?.ranked()?.to_vec())),
            Self::OnAThread { answers, .. } => {
                let awaited = (!patience.is_zero()).then(|| answers.recv_timeout(patience).ok());
                let mut answers = awaited.flatten().into_iter().chain(answers.try_iter());
                let found = answers.find(|(number, answer)| *number == piece || answer.is_err());
                found.map(|(_, answer)| answer)
            }
        }
    }
}

impl Drop for Thinker {
    fn drop(&mut self) {
        if let Self::OnAThread { on_drop, .. } = self {
            on_drop();
        }
    }
}

impl fmt::Debug for Thinker {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Thinker")
    }
}

#[cfg(test)]
mod tests {
    use tetris_core::{Engine, Game, Rules};

    use super::*;

    #[test]
    fn without_a_thread_the_whole_budget_is_searched_over_several_frames() {
        let position = Position::of(&Engine::new(Rules::guideline(), 1).unwrap().view());
        let bot = Modern::new(Budget::Nodes(90_000));
        let mut thinker = Thinker::InSlices(Box::new(bot.clone()), None);
        thinker.ask(0, position.clone());
        let mut frames = 0;
        while thinker.answer(0, Duration::ZERO).is_none() {
            thinker.think_for(Duration::from_millis(16));
            frames += 1;
        }
        assert!((3..=6).contains(&frames), "{frames}");
        assert_eq!(thinker.answer(0, Duration::ZERO), Some(Ok(bot.rank(&position))));
    }
}
