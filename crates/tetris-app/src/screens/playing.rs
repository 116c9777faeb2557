//! The game in play.

use tetris_core::{Button, Rules};

use super::versus::FRIEND_NEEDS_KEYS;
use super::{Command, Context, Screen, ScreenInput};
use crate::input::Action;
use crate::input::bindings::{Bindings, Player};
use crate::present::Scene;

const KEY_GROUPS: [(&str, &[Button]); 5] = [
    ("move", &[Button::Left, Button::Right]),
    ("down", &[Button::SoftDrop]),
    ("drop", &[Button::HardDrop]),
    ("turn", &[Button::Anticlockwise, Button::Clockwise, Button::HalfTurn]),
    ("hold", &[Button::Hold]),
];

#[derive(Debug)]
pub(crate) struct Playing;

impl Screen for Playing {
    fn scene<'a>(&'a self, context: &'a Context) -> Option<Scene<'a>> {
        let game = context.game()?;
        let mut scene = game.scene(&context.settings);
        if context.has_two_players() && context.is_touch_only() {
            scene.note = Some(FRIEND_NEEDS_KEYS);
        } else if context.has_two_players() && !game.is_over() {
            for (seat, player) in scene.seats.iter_mut().zip([Player::Left, Player::Right]) {
                seat.keys = keys_in_brief(context.settings.keys.of(player), seat.view.rules());
            }
        }
        Some(scene)
    }

    fn takes_buttons(&self) -> bool {
        true
    }

    fn back(&mut self) -> Command {
        Command::Pause
    }

    fn input(&mut self, input: ScreenInput<'_>, _: usize, context: &Context) -> Option<Command> {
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

/// The first key of each button that the rules use, in groups that are short enough to show beside
/// two boards.
fn keys_in_brief(bindings: &Bindings, rules: &Rules) -> Vec<(&'static str, String)> {
    let group = |(label, buttons): (&'static str, &[Button])| {
        let actions = buttons.iter().map(|&button| Action::Button(button));
        let keys = actions
            .filter(|action| action.applies(rules))
            .filter_map(|action| Some(bindings.keys(action).first()?.to_string()));
        Some((label, Vec::from_iter(keys).join(" "))).filter(|(_, keys)| !keys.is_empty())
    };
    KEY_GROUPS.into_iter().filter_map(group).collect()
}
