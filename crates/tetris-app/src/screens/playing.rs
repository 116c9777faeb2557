//! The game in play.

use super::{Command, Context, ScreenInput, Show};
use crate::input::Action;
use crate::present::Scene;

#[derive(Clone, Debug)]
pub(crate) struct Playing;

impl Show for Playing {
    type Row = Command;

    fn scene<'a>(&'a self, context: &Context<'a>) -> Option<Scene<'a>> {
        Some(context.game()?.scene(context.settings))
    }

    fn choose(&mut self, command: Command, _: &Context<'_>) -> Command {
        command
    }

    fn takes_buttons(&self) -> bool {
        true
    }

    fn back(&mut self) -> Command {
        Command::Pause
    }

    fn input(
        &mut self,
        input: ScreenInput<'_>,
        _: usize,
        context: &Context<'_>,
    ) -> Option<Command> {
        let ((seat, action), event) = match input {
            ScreenInput::Key(event) => (context.action(event.key)?, event),
            ScreenInput::Button(player, action, event) => {
                ((if context.has_two_players() { player % 2 } else { 0 }, action), event)
            }
            _ => return None,
        };
        Some(match action {
            Action::Pause if event.is_fresh() => Command::Pause,
            Action::Restart if event.is_fresh() => {
                Command::restart_as(context.game()?.choice.again())
            }
            _ => Command::Act { seat, action, event },
        })
    }
}
