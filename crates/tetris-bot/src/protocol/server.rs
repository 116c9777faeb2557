//! Being the bot.

use std::io::{self, BufRead, Write};

use tetris_core::{Board, Rules, Streak};

use super::message::{self, FromBot, Move, ROWS, Start, ToBot, WIDTH, invalid};
use crate::{Bot, Position};

/// A search looks no further, however many pieces the game shows.
const MOST_PIECES: usize = 12;

/// Speaks for a bot until the game says `quit` or its input ends. The bot thinks when it is asked
/// for a suggestion. A message that is malformed, or a move that cannot be played, is an error.
///
/// ```
/// use tetris_bot::{Budget, Modern, protocol};
///
/// let mut answers = Vec::new();
/// protocol::serve(&mut Modern::new(Budget::Nodes(1000)), "mine", &b"{\"type\":\"rules\"}"[..], &mut answers)?;
/// assert!(answers.ends_with(b"{\"type\":\"ready\"}\n"));
/// # Ok::<(), std::io::Error>(())
/// ```
pub fn serve(
    bot: &mut dyn Bot,
    name: &str,
    mut input: impl BufRead,
    mut output: impl Write,
) -> io::Result<()> {
    let mut send =
        |message: FromBot| output.write_all(&message::line(&message)).and_then(|()| output.flush());
    let (version, author) = (env!("CARGO_PKG_VERSION").to_owned(), name.to_owned());
    send(FromBot::Info { name: name.to_owned(), version, author, features: Vec::new() })?;
    let mut game: Option<Position> = None;
    while let Some(message) = message::read(&mut input, ToBot::Unknown)? {
        match (message, &mut game) {
            (ToBot::Rules { .. }, _) => send(FromBot::Ready)?,
            (ToBot::Start(start), _) => game = Some(position_of(start)?),
            (ToBot::Suggest, Some(position)) => {
                let moves = bot.choose(&in_sight(position)).map_err(io::Error::other)?;
                send(FromBot::Suggestion { moves: moves.into_iter().map(Move::of).collect() })?;
            }
            (ToBot::Play { played }, Some(position)) => {
                // The game is the judge of what can be reached.
                let placement =
                    played.placement().filter(|placement| position.has_to_hand(placement.kind));
                *position =
                    position.after(placement.ok_or_else(|| {
                        invalid("`play` names a piece or a place that there is not")
                    })?);
            }
            (ToBot::NewPiece { piece }, Some(position)) => position.queue.push(piece),
            (ToBot::Stop, _) => game = None,
            (ToBot::Quit, _) => break,
            _ => {}
        }
    }
    Ok(())
}

fn in_sight(position: &Position) -> Position {
    let mut seen = position.clone();
    seen.queue.truncate(MOST_PIECES);
    seen
}

fn position_of(start: Start) -> io::Result<Position> {
    let rules = Rules::guideline();
    let mut board = Board::new(rules.width, rules.height).map_err(invalid)?;
    if start.board.len() > ROWS.into()
        || start.board.iter().any(|row| row.len() != usize::from(WIDTH))
    {
        return Err(invalid(format!(
            "the board of `start` must be up to {ROWS} rows of {WIDTH} cells"
        )));
    }
    for (y, row) in (0..).zip(&start.board) {
        (0..).zip(row).for_each(|(x, cell)| board.set(x, y, cell.is_some()));
    }
    Ok(Position {
        rules,
        board,
        queue: start.queue,
        held: start.hold,
        can_hold: true,
        streak: Streak::new(start.combo.try_into().unwrap_or(u16::MAX), start.back_to_back),
        garbage: 0,
        bag: None,
    })
}
