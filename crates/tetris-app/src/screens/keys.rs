//! Binding one player's keys.

use super::{Command, Context, Item, ItemUse, Menu, Screen, ScreenInput};
use crate::input::bindings::{KeyMap, Player};
use crate::input::{Action, Key};

#[derive(Debug)]
pub(crate) struct Keys {
    player: Player,
    /// The action that the next key press will be bound to, and whether that key is added to the
    /// action's keys (`true`) or replaces them.
    awaited: Option<(Action, bool)>,
}

impl Keys {
    pub fn of(player: Player) -> Self {
        Self { player, awaited: None }
    }

    fn await_key(&mut self, action: Action, joins: bool, context: &Context) -> Command {
        self.awaited = Some((action, joins));
        // Saving no change still picks up any keys that another copy of the program has bound.
        self.change(context, |_| {})
    }

    /// Changes the bindings, and warns of any action that is left with no key.
    fn change(&self, context: &Context, change: impl FnOnce(&mut KeyMap)) -> Command {
        let (before, mut settings) =
            (context.settings.keys.of(self.player), context.settings.clone());
        change(&mut settings.keys);
        let after = settings.keys.of(self.player);
        let unbound = self
            .player
            .actions()
            .filter(|&action| after.keys(action).is_empty() && !before.keys(action).is_empty());
        let mut commands: Vec<_> = unbound
            .map(|action| Command::Warn(format!("Now {} has no key.", action.label())))
            .collect();
        commands.push(Command::ChangeSettings(Box::new(settings)));
        Command::All(commands)
    }
}

impl Screen for Keys {
    fn menu(&self, context: &Context) -> Option<Menu> {
        let bindings = context.settings.keys.of(self.player);
        let key_set = Item::new("key set", Command::Nothing)
            .adjustable(bindings.set_name())
            .hint("Changes all the keys below. Your own stay among the sets");
        let actions = self.player.actions().map(|action| {
            let item = Item::own(action.label(), action);
            match self.awaited {
                Some((awaited, _)) if awaited == action => {
                    item.adjustable("press a key").hint("Esc cancels")
                }
                _ => item.adjustable(bindings.text(action)),
            }
        });
        let title = match self.player {
            Player::Solo | Player::PutAway => "Keys",
            Player::Left => "The left player's keys",
            Player::Right => "The right player's keys",
        };
        let items = (self.player == Player::Solo).then_some(key_set).into_iter().chain(actions);
        Some(
            Menu::new(title, items)
                .key_help("Enter replace   Right add a key   Left remove one   Esc back"),
        )
    }

    fn use_item(&mut self, item: Item, how: ItemUse, context: &Context) -> Command {
        self.awaited = None;
        match item.row() {
            None => self.change(context, |keys| keys.step_key_set(how.is_up())),
            Some(action) if how.is_up() => self.await_key(action, how != ItemUse::Choose, context),
            Some(action) => self.change(context, |keys| {
                let bindings = keys.of_mut(self.player);
                let keys = bindings.keys(action).to_vec();
                bindings.bind(action, &keys[..keys.len().saturating_sub(1)]);
            }),
        }
    }

    fn back(&mut self) -> Command {
        if self.awaited.take().is_some() { Command::Nothing } else { Command::Close }
    }

    fn input(&mut self, input: ScreenInput<'_>, _: usize, context: &Context) -> Option<Command> {
        let (action, joins) = self.awaited?;
        let key = match input {
            ScreenInput::Key(event) if event.is_fresh() => event.key,
            ScreenInput::PadKey(_) => Key::ESCAPE,
            _ => return Some(Command::Nothing),
        };
        self.awaited = None;
        Some(match key {
            Key::ESCAPE => Command::Nothing,
            _ => self.change(context, |keys| {
                let bindings = keys.of_mut(self.player);
                let kept = if joins { bindings.keys(action) } else { &[] };
                bindings.bind(action, &[kept, &[key]].concat());
            }),
        })
    }

    fn awaits_any_key(&self) -> bool {
        self.awaited.is_some()
    }
}
