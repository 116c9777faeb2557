//! The built-in bots.

use tetris_bot::{Bot, Classic, Forfeit, Modern, Position};
use tetris_core::Placement;

/// A built-in bot. It keeps nothing between moves, so any number of games can share one.
#[derive(Clone, Debug)]
pub enum BuiltInBot {
    /// The bot that searches ahead.
    Modern(Box<Modern>),
    /// The bot that weighs the features of each drop.
    Classic(Classic),
}

impl BuiltInBot {
    /// The bot's highest-ranked placement that is legal.
    pub fn best(&self, position: &Position) -> Result<Option<Placement>, Forfeit> {
        let ranked = match self {
            Self::Modern(bot) => bot.rank(position),
            Self::Classic(bot) => bot.clone().choose(position)?,
        };
        Ok(ranked.into_iter().find_map(|placement| position.find_legal(placement)))
    }
}
