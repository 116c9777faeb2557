//! Runs a bot on a background thread, so that its search never delays input.

use std::fmt;
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use tetris_bot::{Bot, Forfeit, Position};
use tetris_core::Placement;

/// The number of the piece, and the bot's placements for it.
type Answer = (u32, Result<Vec<Placement>, Forfeit>);

pub(super) struct Thinker {
    ask: Box<dyn FnMut(u32, Position)>,
    answers: Receiver<Answer>,
    /// Called on drop, to unblock the thread if it is waiting for an external bot.
    pub on_drop: Option<Box<dyn Fn()>>,
}

impl Thinker {
    /// A browser has no threads, so there the bot searches inside `ask`, and needs a small budget.
    pub fn new(mut bot: impl Bot + 'static) -> Self {
        let (answer, answers) = mpsc::channel();
        let mut think = move |piece, position| _ = answer.send((piece, bot.choose(&position)));
        if cfg!(target_family = "wasm") {
            return Self { ask: Box::new(think), answers, on_drop: None };
        }
        let (questions, asked) = mpsc::channel();
        std::thread::spawn(move || {
            asked.iter().for_each(|(piece, position)| think(piece, position))
        });
        Self {
            ask: Box::new(move |piece, position| _ = questions.send((piece, position))),
            answers,
            on_drop: None,
        }
    }

    pub fn ask(&mut self, piece: u32, position: Position) {
        (self.ask)(piece, position);
    }

    /// The bot's answer for `piece`, if it is ready or comes within `patience`. Late answers for
    /// earlier pieces are dropped, unless they are forfeits.
    pub fn answer(
        &self,
        piece: u32,
        patience: Duration,
    ) -> Option<Result<Vec<Placement>, Forfeit>> {
        // A browser cannot block, and there the answer is always ready.
        let can_wait = !patience.is_zero() && !cfg!(target_family = "wasm");
        let awaited = can_wait.then(|| self.answers.recv_timeout(patience).ok()).flatten();
        let mut answers = awaited.into_iter().chain(self.answers.try_iter());
        answers
            .find(|(number, answer)| *number == piece || answer.is_err())
            .map(|(_, answer)| answer)
    }
}

impl Drop for Thinker {
    fn drop(&mut self) {
        self.on_drop.iter().for_each(|end| end());
    }
}

impl fmt::Debug for Thinker {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Thinker")
    }
}
