//! Routes input from the keyboard, gamepads and pointer to the top screen.

use std::time::Duration;

use tetris_core::Button;

use super::App;
use crate::input::{Action, EditorControl, Key, KeyEvent, KeyPhase, MenuControl, ReplayControl};
use crate::screens::{Command, ItemUse, Results, ScreenInput, menu_control};

impl App {
    pub fn key(&mut self, event: KeyEvent) {
        self.context.sees_releases |= event.phase == KeyPhase::Release;
        self.context.has_seen_a_key = true;
        self.catch_up(event.at);
        let action = self.context.action(event.key).filter(|_| self.is_playing());
        let drops = matches!(action, Some((_, Action::Button(Button::HardDrop))));
        self.held_drop.filter(event, drops).into_iter().for_each(|event| self.use_key(event));
    }

    /// Plays any hard drops that were held back in case they were key repeats.
    pub(super) fn play_held_back_drops(&mut self) {
        for event in self.held_drop.take_held_back() {
            if self.is_playing() {
                self.use_key(event);
            }
        }
    }

    fn use_key(&mut self, event: KeyEvent) {
        let could_be_late = event.phase != KeyPhase::Release && self.context.steers(event.key);
        if could_be_late && self.is_late() {
            return;
        }
        if !self.send(ScreenInput::Key(event)) {
            self.navigate(event);
        }
    }

    /// Tells the game that the terminal reports key releases, before one has been seen.
    pub fn expect_releases(&mut self) {
        self.context.sees_releases = true;
    }

    /// Picks the name to use for a pressed key that has several. `names` is in order of preference:
    /// the character that the key types, then the key at that position on a US keyboard.
    pub fn choose_key_name(&self, names: &[Key]) -> Option<Key> {
        let awaits_any_key = self.screens.last().is_some_and(|(screen, _)| screen.awaits_any_key());
        // Menus use Latin letters, which a key on any layout can stand for.
        let suits_menus =
            |key| !self.is_playing() && !matches!(key, Key::Char(letter) if !letter.is_ascii());
        let suits = |&key: &Key| awaits_any_key || self.is_bound(key) || suits_menus(key);
        names.iter().copied().find(suits).or(names.first().copied())
    }

    /// Whether a key does anything in the game.
    pub fn is_bound(&self, key: Key) -> bool {
        self.context.action(key).is_some()
    }

    /// Handles a gamepad button outside play. `key` is the keyboard key with the same effect.
    pub fn pad_key(&mut self, key: Key, at: Duration) {
        self.context.has_seen_a_key = true;
        self.catch_up(at);
        if !self.is_late() && !self.send(ScreenInput::PadKey(key)) {
            self.navigate(KeyEvent { key, phase: KeyPhase::Press, at });
        }
    }

    /// Handles a gamepad or touch button during play. `player` is 0 for the left player and 1 for
    /// the right.
    pub fn button(&mut self, player: usize, action: Action, is_down: bool, at: Duration) {
        self.catch_up(at);
        let phase = if is_down { KeyPhase::Press } else { KeyPhase::Release };
        self.send(ScreenInput::Button(
            player,
            action,
            KeyEvent { key: Key::Named("button"), phase, at },
        ));
    }

    /// Reports a finger coming down, and returns whether it was meant for a game that has ended. If
    /// so, it must choose nothing. `is_on_a_game_button` is judged by where the buttons last were.
    pub fn touch_is_late(&mut self, is_on_a_game_button: bool, at: Duration) -> bool {
        self.context.has_seen_a_touch = true;
        self.catch_up(at);
        if is_on_a_game_button {
            self.shows::<Results>() && self.guard.ignores_tap_on_a_game_button(self.now)
        } else {
            self.is_late()
        }
    }

    /// A click or a tap on a menu.
    pub fn click(&mut self, control: MenuControl) {
        if matches!(control, MenuControl::Select(_)) || !self.is_late() {
            self.control_menu(control);
        }
    }

    pub fn control_replay(&mut self, control: ReplayControl) {
        self.send(ScreenInput::Replay(control));
    }

    pub fn control_editor(&mut self, control: EditorControl) {
        self.send(ScreenInput::Editor(control));
    }

    /// Text from the keyboard, with its letter case, while [`is_typing`](Self::is_typing).
    pub fn type_text(&mut self, text: &str) {
        self.send(ScreenInput::Text(text));
    }

    /// Replaces the selected field's text, in answer to `Request::EditText`.
    pub fn replace_text(&mut self, text: &str) {
        self.send(ScreenInput::EditedText(text));
    }

    /// Passes pasted text to the top screen. The text is never played as key presses, and only
    /// screens that accept a board or a queue use it.
    pub fn paste(&mut self, text: &str) {
        self.send(ScreenInput::Paste(text));
    }

    /// Whether a press comes so soon after the end of a game that it was meant for that game.
    fn is_late(&mut self) -> bool {
        self.shows::<Results>() && self.guard.ignores_press(self.now)
    }

    /// Sends the input to the top screen, and returns whether the screen handled it.
    fn send(&mut self, input: ScreenInput<'_>) -> bool {
        let Some((screen, selected)) = self.screens.last_mut() else { return false };
        let Some(command) = screen.input(input, *selected, &self.context) else {
            return false;
        };
        self.run_for_player(command);
        true
    }

    fn navigate(&mut self, event: KeyEvent) {
        let menu = self.menu().filter(|_| event.phase != KeyPhase::Release);
        if let Some(control) = menu.and_then(|menu| menu_control(event, &menu, &self.context)) {
            self.control_menu(control);
        }
    }

    fn control_menu(&mut self, control: MenuControl) {
        let Some((screen, selected)) = self.screens.last_mut() else { return };
        let (index, how) = match control {
            MenuControl::Select(_) if screen.awaits_any_key() => return,
            MenuControl::Select(index) => return *selected = index,
            MenuControl::Back => {
                let command = screen.back();
                return self.run_for_player(command);
            }
            MenuControl::Choose(index) => (index, ItemUse::Choose),
            MenuControl::Step(index, up) => (index, ItemUse::Step { up }),
            MenuControl::Delete(index) => (index, ItemUse::Delete),
        };
        *selected = index;
        let item = screen.menu(&self.context).and_then(|menu| menu.items.into_iter().nth(index));
        let item = item.filter(|item| match how {
            ItemUse::Choose => true,
            ItemUse::Step { .. } => item.is_adjustable,
            ItemUse::Delete => item.is_deletable,
        });
        let command =
            item.map_or(Command::Nothing, |item| screen.use_item(item, how, &self.context));
        self.run_for_player(command);
    }

    /// Runs a command that the player caused. Outside play, this also dismisses the visible
    /// notices.
    fn run_for_player(&mut self, command: Command) {
        if !self.is_playing() && !matches!(command, Command::Nothing) {
            self.notices.on_show.clear();
        }
        self.run(command);
        self.show_results_if_over();
    }
}
