//! Counts the inputs of a script that cannot have any effect, so that `tetris run` can say so.

use std::collections::BTreeSet;

use tetris_app::input::Action;
use tetris_core::{Game, Input};
use tetris_formats::Step;

#[derive(Default)]
pub struct Unplayed {
    /// The names of the actions that the script uses and the rules lack.
    lacking: BTreeSet<&'static str>,
    after_the_end: u64,
}

impl Unplayed {
    /// Call this just before `step` is applied to `game`.
    pub fn count(&mut self, game: &dyn Game, step: Step) {
        let action = match step {
            Step::Wait(_) | Step::Reseed(_) | Step::Input(Input::Release(_)) => return,
            Step::Input(Input::Tap(button) | Input::Press(button)) => Some(Action::Button(button)),
            Step::Input(Input::Slide(button)) => Some(Action::Slide(button)),
            Step::Input(Input::Undo) => Some(Action::Undo),
            Step::Input(Input::Redo) => Some(Action::Redo),
            Step::Input(_) => None,
        };
        match action {
            Some(action) if !action.applies(game.view().rules()) => {
                self.lacking.insert(action.label());
            }
            // These two still work once the game has ended.
            Some(Action::Undo | Action::Redo) => {}
            _ => self.after_the_end += u64::from(game.is_over()),
        }
    }

    pub fn warnings(&self) -> impl Iterator<Item = String> {
        let lacking = (!self.lacking.is_empty()).then(|| {
            let names = Vec::from_iter(self.lacking.iter().copied()).join(", ");
            format!("the script uses moves that these rules lack: {names}")
        });
        let late = (self.after_the_end > 0).then(|| {
            format!("{} of the script's inputs came after the game had ended", self.after_the_end)
        });
        lacking.into_iter().chain(late)
    }
}
