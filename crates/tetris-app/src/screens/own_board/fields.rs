//! Reads the text of the board and queue fields, and makes a game or a drill from it.

use tetris_core::{Mode, Rules};
use tetris_formats::text::{SMALL_FILE_LIMIT, printable};
use tetris_formats::{PastedBoard, Pattern, fumen};

use super::Row;
use crate::drills::ClearDrill;
use crate::launch::{Choice, QueueOption};
use crate::library::notebook::OwnText;
use crate::screens::{Command, Context};

/// The size limit for each field. It leaves room in the notebook file for the other entries, and
/// for any TOML escapes.
pub(super) const LONGEST_TEXT: usize = SMALL_FILE_LIMIT as usize / 16;

pub(super) fn practice(context: &Context) -> Result<Choice, String> {
    context
        .settings
        .game
        .in_mode(Mode::Practice)
        .choose(Mode::Practice)
        .map_err(|failure| failure.to_string())
}

pub(super) fn read_board(text: &str, rules: &Rules) -> Result<PastedBoard, String> {
    PastedBoard::read_for(text, rules).map_err(|error| error.to_string())
}

fn check_length(text: &str) -> Result<(), String> {
    match text.trim().len() {
        0 => Err("there is no text".to_owned()),
        _ if text.len() > LONGEST_TEXT => Err(format!("it is longer than {LONGEST_TEXT} bytes")),
        _ => Ok(()),
    }
}

/// The player's saved board and queue, with the board replaced by `text`. A board that brings its
/// own pieces also replaces the queue. Fails unless `text` is a valid board.
pub(crate) fn with_board(text: &str, context: &Context) -> Result<OwnText, String> {
    check_length(text)?;
    let board = read_board(text, &practice(context)?.setup.rules)?;
    let queue = if pieces_of(&board).is_some() { "" } else { &context.notebook.own.queue };
    Ok(OwnText { board: text.to_owned(), queue: queue.to_owned() })
}

/// Like [`with_board`], for the queue.
fn with_queue(text: &str, context: &Context) -> Result<OwnText, String> {
    check_length(text)?;
    QueueOption::parse(text, practice(context)?.setup.rules.kinds())
        .map_err(|error| error.to_string())?;
    Ok(OwnText { queue: text.trim().to_owned(), ..context.notebook.own.clone() })
}

/// Puts pasted text into the selected field. Some texts are both a queue and a row of cells, so
/// nothing but a fumen goes from the queue field to the board.
pub(super) fn paste(text: &str, field: Option<Row>, context: &Context) -> Command {
    let own = if field == Some(Row::Queue) && !fumen::is_fumen(text) {
        with_queue(text, context).map_err(|cause| format!("That is not a queue: {cause}"))
    } else {
        with_board(text, context).or_else(|cause| {
            with_queue(text, context).map_err(|_| format!("That is not a board: {cause}"))
        })
    };
    own.map_or_else(Command::Warn, Command::ChangeOwnText)
}

/// The player's saved board and queue, with one field's text replaced. Like typed text, it is kept
/// even if it is not valid.
pub(super) fn with_edited(field: Row, text: &str, context: &Context) -> Result<OwnText, String> {
    let own = context.notebook.own.clone();
    if !text.trim().is_empty() {
        check_length(text)?;
    }
    Ok(match field {
        Row::Queue => OwnText { queue: text.to_owned(), ..own },
        _ if text == own.board => own,
        _ => with_board(text, context).unwrap_or(OwnText { board: text.to_owned(), ..own }),
    })
}

/// The pieces that came with a board: its quiz, or else the pattern in its comment.
fn pieces_of(board: &PastedBoard) -> Option<QueueOption> {
    let quiz = Pattern::parse(&String::from_iter(&board.queue));
    let pattern = quiz.ok().or_else(|| board.pattern.clone())?;
    Some(QueueOption { pattern, then_random: false })
}

/// A sentence about the parts of a board's text that practice and the drill do not use.
pub(super) fn unused_parts(board: &PastedBoard) -> Option<String> {
    let pages =
        (board.pages > 1).then(|| format!("all but the first of its {} pages", board.pages));
    let drop = board.is_hard_drop_only.then(|| "-d harddrop".to_owned());
    let options = drop.iter().chain(&board.unused_options).map(|option| printable(option));
    let unused = Vec::from_iter(pages.into_iter().chain(options));
    (!unused.is_empty()).then(|| format!("Practice and the drill leave out {}.", unused.join(", ")))
}

/// What the two fields ask for.
struct Position {
    /// A practice game with the board and any held piece.
    game: Choice,
    /// The queue field, or else the pieces that came with the board.
    queue: Option<QueueOption>,
    lines: Option<u8>,
}

impl Position {
    fn read(context: &Context) -> Result<Self, String> {
        let (own, mut game) = (&context.notebook.own, practice(context)?);
        let board = read_board(&own.board, &game.setup.rules)?;
        let queue = if own.queue.trim().is_empty() {
            game.setup.held = board.held;
            pieces_of(&board)
        } else {
            Some(
                QueueOption::parse(&own.queue, game.setup.rules.kinds())
                    .map_err(|error| error.to_string())?,
            )
        };
        game.setup.rules.hold &= board.allows_hold;
        if game.setup.held.is_some() && !game.setup.rules.hold {
            return Err("the quiz has a piece in hold, but these rules have no hold".to_owned());
        }
        game.setup.stack = Some(board.stack);
        Ok(Self { game, queue, lines: board.lines })
    }
}

pub(super) fn practice_game(context: &Context) -> Result<Choice, String> {
    let Position { mut game, queue, .. } = Position::read(context)?;
    if let Some(QueueOption { pattern, then_random }) = queue {
        (game.pattern, game.setup.then_random) = (Some(pattern), then_random);
    }
    Ok(game.again())
}

pub(super) fn clear_drill(context: &Context) -> Result<ClearDrill, String> {
    let Position { game, queue, lines } = Position::read(context)?;
    ClearDrill::own(game.setup, queue, lines, &context.settings)
}
