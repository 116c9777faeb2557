//! What all bots have in common.

use std::fmt;

use tetris_core::Placement;

use crate::Position;

/// Something that chooses placements.
///
/// ```
/// use tetris_bot::{Bot, Forfeit, Position};
/// use tetris_core::Placement;
/// use tetris_search::MoveGenerator;
///
/// struct Lowest;
///
/// impl Bot for Lowest {
///     fn choose(&mut self, position: &Position) -> Result<Vec<Placement>, Forfeit> {
///         let generator = MoveGenerator::new(position.rules()).map_err(Forfeit::new)?;
///         let kinds = position.queue().iter().take(1);
///         let mut moves: Vec<_> = kinds.flat_map(|&kind| generator.moves(position.board(), kind)).collect();
///         moves.sort_by_key(|placement| placement.y);
///         Ok(moves)
///     }
/// }
/// ```
pub trait Bot: Send {
    /// Announces the position that `choose` will be called with, so that a bot in another process
    /// can start thinking.
    fn prepare(&mut self, _position: &Position) -> Result<(), Forfeit> {
        Ok(())
    }

    /// Whether the bot thinks in the background between `prepare` and `choose`. Such a bot should
    /// be asked for its move last.
    fn runs_elsewhere(&self) -> bool {
        false
    }

    /// Whether the bot can be told about queued garbage. If it cannot, then
    /// [`play_round`](crate::play_round) does not tell its opponent either.
    fn can_see_queued_garbage(&self) -> bool {
        true
    }

    /// Returns placements, the best first. An empty list means that the bot gives up.
    fn choose(&mut self, position: &Position) -> Result<Vec<Placement>, Forfeit>;
}

/// Why a bot cannot continue. The message contains no control characters.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Forfeit(String);

impl Forfeit {
    /// A forfeit with this cause, such as "it crashed".
    pub fn new(cause: impl fmt::Display) -> Self {
        Self(excerpt(&cause.to_string()))
    }
}

/// The first 300 characters of text from another program, made safe to print.
pub(crate) fn excerpt(text: &str) -> String {
    // `escape_debug` would also escape quotes, which a message in JSON is full of.
    let shown = |letter: char| match letter {
        '"' | '\'' | '\\' => letter.to_string(),
        _ => letter.escape_debug().to_string(),
    };
    text.chars().take(300).map(shown).collect()
}

impl fmt::Display for Forfeit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for Forfeit {}
