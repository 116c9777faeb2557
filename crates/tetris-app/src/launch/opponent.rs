//! The opponent in a versus game.

use std::time::Duration;

use tetris_core::{Handling, SoftDropSpeed};
use tetris_formats::Setup;
use tetris_formats::text::printable;

use super::bot_command::BotCommand;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Opponent {
    /// The built-in bot, with its index in `LEVELS`.
    Level(usize),
    External(BotCommand),
    /// A second person at the keyboard.
    Friend,
}

pub(crate) struct Level {
    pub name: &'static str,
    /// The time that the bot takes for each piece.
    pub pace: Duration,
    pub nodes: u64,
    /// How often the bot plays a poor move on purpose, in percent.
    pub poor_move_percent: u32,
}

const fn level(name: &'static str, millis: u64, nodes: u64, poor_move_percent: u32) -> Level {
    Level { name, pace: Duration::from_millis(millis), nodes, poor_move_percent }
}

pub(crate) static LEVELS: [Level; 5] = [
    level("beginner", 2400, 1, 35),
    level("easy", 1500, 1, 12),
    level("medium", 1000, 2000, 4),
    level("hard", 600, 20_000, 0),
    level("full", 300, 1_000_000, 0),
];

impl Opponent {
    pub(crate) fn parse(text: &str) -> Result<Self, String> {
        let is_named = |index: usize| {
            text == (index + 1).to_string() || text.eq_ignore_ascii_case(LEVELS[index].name)
        };
        match (0..LEVELS.len()).find(|&index| is_named(index)) {
            Some(index) => Ok(Self::Level(index)),
            None if text.eq_ignore_ascii_case("friend") => Ok(Self::Friend),
            None => BotCommand::parse(text).map(Self::External).ok_or_else(|| {
                let names = LEVELS.each_ref().map(|level| level.name).join(", ");
                format!("an opponent is 1 to 5, {names}, friend or tbp:COMMAND")
            }),
        }
    }

    /// The opponent's game, given the player's. A bot has its own handling, so that the player's
    /// settings do not change its strength.
    pub(crate) fn setup(&self, players: &Setup) -> Setup {
        let mut setup = players.clone();
        if *self != Self::Friend {
            setup.handling = Handling::default();
            setup.handling.soft_drop = SoftDropSpeed::Times(100);
        }
        setup
    }

    /// The opponents that the menu offers.
    pub(crate) fn built_in() -> impl Iterator<Item = Self> {
        (0..LEVELS.len()).map(Self::Level).chain([Self::Friend])
    }

    pub(crate) fn name(&self) -> String {
        match self {
            Self::Level(index) => LEVELS[*index].name.to_owned(),
            Self::External(command) => printable(command.name()),
            Self::Friend => "friend".to_owned(),
        }
    }
}
