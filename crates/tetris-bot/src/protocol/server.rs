//! The bot's side of the protocol, which lets another game use one of our bots.

use std::io::{self, BufRead, Write};
use std::sync::Arc;

use tetris_core::rules::LockOut;
use tetris_core::sim::Exchange;
use tetris_core::{Board, Kind, Kinds, Placement, Rules, Streak, Turn};
use tetris_search::MoveGenerator;

use super::message::{self, FromBot, Move, ROWS, Start, ToBot, WIDTH, invalid};
use crate::{Bot, Position};

/// The bot sees at most this many pieces of the queue, however many the game sends.
const MAX_PIECES: usize = 12;

/// Serves `bot` over the protocol, until the game sends `quit` or the input ends. The bot thinks
/// only when asked for a suggestion. A malformed message, or a move that cannot be played, is an
/// error.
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
                let seen = in_sight(position);
                let moves = bot.choose(&seen).map_err(io::Error::other)?;
                send(FromBot::Suggestion { moves: as_reached(&seen, moves)? })?;
            }
            (ToBot::Play { played }, Some(position)) => *position = after(position, played)?,
            (ToBot::NewPiece { piece }, Some(position)) => {
                position.queue.push(tetromino(piece)?);
                if let Some(bag) = &mut position.bag {
                    bag.retain(|&kind| kind != piece);
                    refill_if_empty(bag);
                }
            }
            (ToBot::Stop, _) => game = None,
            (ToBot::Quit, _) => break,
            _ => {}
        }
    }
    Ok(())
}

/// With an empty queue, the held piece is the only one that can be played.
fn with_a_piece_in_play(position: &Position) -> Position {
    let mut position = position.clone();
    if position.queue.is_empty() {
        position.queue.extend(position.held.take());
    }
    position
}

fn in_sight(position: &Position) -> Position {
    with_a_piece_in_play(position).with_only_the_first(MAX_PIECES)
}

/// The position after the game's `play` message. The game decides what is reachable, so the piece
/// only has to fit.
fn after(position: &Position, played: Move) -> io::Result<Position> {
    let position = with_a_piece_in_play(position);
    match played.placement() {
        Some(placement) if !position.can_play(placement.kind) => Err(invalid(format!(
            "`play` names {}, which is not the current piece and is not available through hold",
            placement.kind
        ))),
        Some(placement) if position.board().fits(position.rules.piece(placement)) => {
            // A lock out under our rules may not end the game under the other program's rules.
            let mut lenient = position.clone();
            Arc::make_mut(&mut lenient.rules).top_out.lock_out = LockOut::Never;
            Ok(Position { rules: position.rules, ..lenient.after_unchecked(placement).0 })
        }
        _ => Err(invalid("`play` names a place that is outside the board or already filled")),
    }
}

/// Converts placements to protocol moves, choosing an orientation that can be reached. S, Z and I
/// have two orientations with the same cells, and a game may reject one that no path leads to.
fn as_reached(position: &Position, moves: Vec<Placement>) -> io::Result<Vec<Move>> {
    let generator = MoveGenerator::new(&position.rules).map_err(invalid)?;
    let kinds = [Kind::I, Kind::S, Kind::Z].into_iter().filter(|&kind| position.can_play(kind));
    let reached: Vec<_> =
        kinds.map(|kind| generator.moves_by_orientation(position.board(), kind)).collect();
    let is_reached = |placement| reached.iter().any(|moves| moves.contains(placement));
    let named = moves.into_iter().map(|placement| {
        let mut twin = placement;
        twin.orientation = placement.orientation.turned(Turn::Half);
        Move::of(if !is_reached(placement) && is_reached(twin) { twin } else { placement })
    });
    Ok(named.collect())
}

fn tetromino(kind: Kind) -> io::Result<Kind> {
    let refusal =
        || invalid(format!("the bot protocol is only for the seven tetrominoes, not {kind}"));
    Kinds::TETROMINOES.contains(kind).then_some(kind).ok_or_else(refusal)
}

fn refill_if_empty(bag: &mut Vec<Kind>) {
    if bag.is_empty() {
        bag.extend(Kind::ALL);
    }
}

fn position_of(start: Start) -> io::Result<Position> {
    start.queue.iter().chain(&start.hold).try_for_each(|&kind| tetromino(kind).map(drop))?;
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
    let listed: Option<Vec<Kind>> =
        serde_json::from_value(start.randomizer["bag_state"].clone()).ok();
    let mut bag =
        listed.map(|listed| Kind::ALL.into_iter().filter(|kind| listed.contains(kind)).collect());
    bag.iter_mut().for_each(refill_if_empty);
    let mut exchange = Exchange::default();
    exchange.streak = Streak::new(start.combo.try_into().unwrap_or(u16::MAX), start.back_to_back);
    Ok(Position {
        rules: Arc::new(rules),
        stack: board.into(),
        queue: start.queue,
        held: start.hold,
        can_hold: true,
        exchange,
        bag,
        reachable: None,
        stage: None,
        ticks_until_seen: 0,
    })
}
