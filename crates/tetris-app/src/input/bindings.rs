//! The actions of a game, and which key does what.

use tetris_core::rules::SoftDrop;
use tetris_core::{Button, Rules};

use super::key::Key;
use super::step_wrapping;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    Button(Button),
    /// Moves the piece left, right or down as far as it can go, at once.
    Slide(Button),
    Undo,
    Redo,
    Hint,
    Pause,
    Restart,
}

pub(crate) const KEY_SETS: [&str; 3] = ["arrows", "wasd", "vim"];

/// The owner of a set of key bindings. Two players who share a keyboard have one set each.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Player {
    Solo,
    Left,
    Right,
    /// Nobody plays with these. They are the solo player's own keys, kept while a ready-made set is
    /// in use.
    PutAway,
}

impl Player {
    pub const ALL: [Player; 4] = [Player::Solo, Player::Left, Player::Right, Player::PutAway];

    /// The actions that this player can bind. Players who share a keyboard bind only piece
    /// controls.
    pub fn actions(self) -> impl Iterator<Item = Action> {
        Action::all()
            .filter(move |action| matches!(self, Player::Solo | Player::PutAway) || action.steers())
    }
}

/// Each action, its label, and its default keys: first for each of the `KEY_SETS`, then for the
/// left player and the right player.
const ACTIONS: &[(Action, &str, [&str; 5])] = &[
    (Action::Button(Button::Left), "left", ["Left", "A", "H", "A", "Left"]),
    (Action::Button(Button::Right), "right", ["Right", "D", "L", "D", "Right"]),
    (Action::Button(Button::SoftDrop), "soft drop", ["Down", "S", "J", "S", "Down"]),
    (
        Action::Button(Button::HardDrop),
        "hard drop",
        ["Space", "W Space", "Space", "Space", "Enter"],
    ),
    (Action::Button(Button::Clockwise), "turn right", ["Up X", "K", "K X", "W", "Up"]),
    (Action::Button(Button::Anticlockwise), "turn left", ["Z", "J", "Z", "Q", "."]),
    (Action::Button(Button::HalfTurn), "half turn", ["A", "L", "A", "E", ","]),
    (Action::Button(Button::Hold), "hold", ["C", "C", "C", "C", "/"]),
    (Action::Slide(Button::Left), "to left wall", [""; 5]),
    (Action::Slide(Button::Right), "to right wall", [""; 5]),
    (Action::Slide(Button::SoftDrop), "to floor", [""; 5]),
    (Action::Undo, "undo", ["U", "U", "U", "", ""]),
    (Action::Redo, "redo", ["Y", "Y", "Y", "", ""]),
    (Action::Hint, "hint", ["H", "H", "I", "", ""]),
    (Action::Pause, "pause", ["Esc P", "Esc P", "Esc P", "", ""]),
    (Action::Restart, "restart", ["R", "R", "R", "", ""]),
];

impl Action {
    pub(crate) fn all() -> impl Iterator<Item = Action> {
        ACTIONS.iter().map(|row| row.0)
    }

    fn index(self) -> usize {
        Self::all().position(|action| action == self).expect("every action is listed")
    }

    pub fn label(self) -> &'static str {
        ACTIONS[self.index()].1
    }

    /// Whether the action controls the piece: a shift, rotation, drop or hold.
    pub(crate) fn steers(self) -> bool {
        matches!(self, Action::Button(_) | Action::Slide(_))
    }

    /// The action's name in the settings file.
    pub(crate) fn name(self) -> String {
        self.label().replace(' ', "_")
    }

    /// Whether the action has any effect under these rules, and so belongs in the key help.
    pub fn applies(self, rules: &Rules) -> bool {
        match self {
            Action::Button(Button::SoftDrop) => rules.drops.soft != SoftDrop::Off,
            Action::Button(Button::HardDrop) => rules.drops.hard,
            Action::Button(Button::Anticlockwise) => rules.rotation.anticlockwise,
            Action::Button(Button::HalfTurn) => rules.rotation.half_turn,
            Action::Button(Button::Hold) => rules.hold,
            Action::Slide(button) => rules.allows_slide(button),
            Action::Undo | Action::Redo | Action::Hint => rules.undo,
            _ => true,
        }
    }
}

/// The most keys for one action, which is more than a keyboard has.
pub(crate) const MAX_KEYS: usize = 200;

/// The keys bound to each action. No key is bound to two actions.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Bindings(Vec<Vec<Key>>);

impl Bindings {
    /// The default bindings at this index of `KEY_SETS`. The next two indices give the left and
    /// right players' defaults.
    pub fn set(index: usize) -> Self {
        Self(
            ACTIONS
                .iter()
                .map(|row| row.2[index].split(' ').filter_map(Key::from_name).collect())
                .collect(),
        )
    }

    fn none() -> Self {
        Self(vec![Vec::new(); ACTIONS.len()])
    }

    fn set_index(&self) -> Option<usize> {
        (0..KEY_SETS.len()).find(|&index| *self == Self::set(index))
    }

    pub fn set_name(&self) -> &'static str {
        self.set_index().map_or("your own", |index| KEY_SETS[index])
    }

    /// Esc pauses unless it is bound to something else, so that there is always a way out.
    pub fn action(&self, key: Key) -> Option<Action> {
        let bound = Action::all().find(|&action| self.keys(action).contains(&key));
        bound.or((key == Key::ESCAPE).then_some(Action::Pause))
    }

    pub fn keys(&self, action: Action) -> &[Key] {
        &self.0[action.index()]
    }

    /// Binds exactly these keys to an action, and unbinds them from any other action.
    pub fn bind(&mut self, action: Action, keys: &[Key]) {
        self.0[action.index()].clear();
        for key in keys.iter().take(MAX_KEYS) {
            self.0.iter_mut().for_each(|bound| bound.retain(|other| other != key));
            self.0[action.index()].push(*key);
        }
    }

    /// The action's keys as text, such as `Up X`.
    pub fn text(&self, action: Action) -> String {
        match self.keys(action) {
            [] => "none".to_owned(),
            keys => keys.iter().map(Key::to_string).collect::<Vec<_>>().join(" "),
        }
    }
}

/// The bindings of each [`Player`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct KeyMap([Bindings; 4]);

impl Default for KeyMap {
    fn default() -> Self {
        let [solo, left, right] = [0, KEY_SETS.len(), KEY_SETS.len() + 1].map(Bindings::set);
        Self([solo, left, right, Bindings::none()])
    }
}

impl KeyMap {
    pub fn of(&self, player: Player) -> &Bindings {
        &self.0[player as usize]
    }

    pub fn of_mut(&mut self, player: Player) -> &mut Bindings {
        &mut self.0[player as usize]
    }

    /// Gives the solo player the next or the previous key set. Their own keys, if they have any,
    /// are one of the sets.
    pub fn step_key_set(&mut self, up: bool) {
        let [solo, .., own] = &mut self.0;
        let index = solo.set_index().unwrap_or_else(|| {
            *own = solo.clone();
            KEY_SETS.len()
        });
        let count = KEY_SETS.len() + usize::from(*own != Bindings::none());
        let next = step_wrapping(index, count, up);
        *solo = if next < KEY_SETS.len() { Bindings::set(next) } else { own.clone() };
    }

    /// Makes the changes that led from `before` to `after`. A key that they bind is taken from any
    /// other action that has it here.
    pub fn apply_changes(&mut self, before: &Self, after: &Self) {
        for player in Player::ALL {
            let (before, after) = (before.of(player), after.of(player));
            for action in Action::all().filter(|&action| before.keys(action) != after.keys(action))
            {
                self.of_mut(player).bind(action, after.keys(action));
            }
        }
    }

    /// The seat that a key controls during play, and its action. In a two-player game, the solo
    /// player's pause keys still pause.
    pub fn action(&self, key: Key, has_two_players: bool) -> Option<(usize, Action)> {
        let solo = self.of(Player::Solo).action(key).map(|action| (0, action));
        if !has_two_players {
            return solo;
        }
        let mut seats = [Player::Left, Player::Right].into_iter().enumerate();
        let steering = seats.find_map(|(seat, player)| {
            Some((seat, self.of(player).action(key).filter(|&action| action != Action::Pause)?))
        });
        steering.or(solo.filter(|&(_, action)| action == Action::Pause))
    }

    /// The key help: each action's label with its keys, or with both players' keys. Actions that do
    /// not apply under `rules` are left out.
    pub fn help(
        &self,
        rules: Option<&Rules>,
        has_two_players: bool,
    ) -> Vec<(&'static str, String)> {
        let keys = |player, action| self.of(player).text(action);
        let line = |action: Action| match action {
            Action::Slide(_)
                if [Player::Solo, Player::Left, Player::Right]
                    .iter()
                    .all(|&player| self.of(player).keys(action).is_empty()) =>
            {
                None
            }
            _ if !has_two_players || action == Action::Pause => Some(keys(Player::Solo, action)),
            Action::Button(_) | Action::Slide(_) => {
                Some(format!("{} {:>5}", keys(Player::Left, action), keys(Player::Right, action)))
            }
            _ => None,
        };
        let actions =
            Action::all().filter(|action| rules.is_none_or(|rules| action.applies(rules)));
        actions.filter_map(|action| Some((action.label(), line(action)?))).collect()
    }
}
