//! A board and a queue that the player pastes or types, and what can be done with them.

use tetris_core::{Cell, Mode, Rules};
use tetris_formats::text::{SMALL_FILE_LIMIT, printable};
use tetris_formats::{PastedBoard, Pattern, fumen};

use super::{Command, Context, Drill, ScreenInput, Show};
use crate::drills::{ClearDrill, Lesson};
use crate::input::{Key, KeyEvent, Motion};
use crate::launch::{Choice, QueueOption};
use crate::library::notebook::OwnText;
use crate::present::{Item, Menu, Request, Surface};

const LETTERS_SHOWN: usize = 20;
const ROWS_SHOWN: u8 = 6;
/// The size limit for each field. It leaves room in the notebook file for the other entries, and
/// for any TOML escapes.
const LONGEST_TEXT: usize = SMALL_FILE_LIMIT as usize / 16;

#[derive(Clone, Debug)]
pub(crate) struct OwnBoard;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Row {
    Board,
    Queue,
    Practise,
    Drill,
    Follow,
}

/// The first items, which take text.
const FIELDS: [Row; 2] = [Row::Board, Row::Queue];

fn practice(context: &Context<'_>) -> Result<Choice, String> {
    context
        .settings
        .game
        .in_mode(Mode::Practice)
        .choose(Mode::Practice)
        .map_err(|failure| failure.to_string())
}

/// Parses the board field. Enter cannot be typed into a field, so `/` also separates rows.
fn read_board(text: &str, rules: &Rules) -> Result<PastedBoard, String> {
    let has_rows_on_one_line = !fumen::is_fumen(text) && !text.trim().contains('\n');
    let text = if has_rows_on_one_line { text.replace('/', "\n") } else { text.to_owned() };
    PastedBoard::read(&text, rules.width, rules.height).map_err(|error| error.to_string())
}

/// The player's saved board and queue, with the board replaced by `text`. Fails unless `text` is a
/// valid board.
pub(super) fn with_board(text: &str, context: &Context<'_>) -> Result<OwnText, String> {
    if text.trim().is_empty() || text.len() > LONGEST_TEXT {
        return Err(format!("it is empty, or longer than {LONGEST_TEXT} bytes"));
    }
    read_board(text, &practice(context)?.setup.rules)?;
    Ok(OwnText { board: text.to_owned(), ..context.notebook.own.clone() })
}

/// A field's text for display. Long text shows only its end, where the player is typing.
fn shown(text: &str, when_empty: &str) -> String {
    let text = printable(&text.trim_end().replace(['\r', '\n'], "/"));
    match text.chars().count().saturating_sub(LETTERS_SHOWN) {
        _ if text.is_empty() => when_empty.to_owned(),
        0 => text,
        hidden => format!("..{}", String::from_iter(text.chars().skip(hidden))),
    }
}

fn start(row: Row, context: &Context<'_>) -> Result<Command, String> {
    let (own, mut choice) = (&context.notebook.own, practice(context)?);
    if row == Row::Follow {
        return Ok(Command::open(Drill::new(Lesson::new(&own.board, context.settings.handling)?)));
    }
    let board = read_board(&own.board, &choice.setup.rules)?;
    let quiz = String::from_iter(board.held.iter().chain(&board.queue).map(|kind| kind.letter()));
    if row == Row::Drill {
        let text = [own.queue.trim(), &quiz].into_iter().find(|text| !text.is_empty());
        let pattern = text.map(Pattern::parse).transpose().map_err(|error| error.to_string())?;
        return Ok(Command::open(Drill::new(ClearDrill::own(
            choice.setup.rules,
            board,
            pattern,
            context.settings,
        )?)));
    }
    if !own.queue.trim().is_empty() {
        let queue = QueueOption::parse(&own.queue).map_err(|error| error.to_string())?;
        (choice.pattern, choice.setup.then_random) = (Some(queue.pattern), queue.then_random);
    } else if !board.queue.is_empty() {
        (choice.setup.queue, choice.setup.held) = (Some(board.queue), board.held);
    }
    choice.setup.stack = Some(board.stack);
    Ok(Command::start(Ok::<_, String>(choice.again())))
}

impl Show for OwnBoard {
    type Row = Row;

    fn menu(&self, context: &Context<'_>) -> Option<Menu<Row>> {
        let (own, rules) = (&context.notebook.own, practice(context).ok()?.setup.rules);
        let board = read_board(&own.board, &rules);
        let queue_error =
            QueueOption::parse(&own.queue).err().filter(|_| !own.queue.trim().is_empty());
        let lead = match (&board, queue_error) {
            (Err(cause), _) => format!("Board: {cause}"),
            (_, Some(cause)) => format!("Queue: {cause}"),
            _ => "Paste or type a board and a queue.".to_owned(),
        };
        let no_queue = if board.as_ref().is_ok_and(|board| !board.queue.is_empty()) {
            "the quiz"
        } else {
            "random"
        };
        let items = [
            Item::new("Board", Row::Board).value(shown(&own.board, "empty")).hint(
                "A fumen, or rows from the top, as in XX......../XXX....XXX. Delete clears it",
            ),
            Item::new("Queue", Row::Queue)
                .value(shown(&own.queue, no_queue))
                .hint("Pieces, such as TIOL..., or a pattern, such as T,*p4. Delete clears it"),
            Item::new("Practise", Row::Practise),
            Item::new("Drill its perfect clear", Row::Drill),
            Item::new("Follow the fumen's pages", Row::Follow),
        ];
        let items =
            items.into_iter().filter(|item| item.row != Row::Follow || fumen::is_fumen(&own.board));
        let items = items.map(|item| Item { is_deletable: FIELDS.contains(&item.row), ..item });
        let picture = board.iter().flat_map(|PastedBoard { stack, .. }| {
            let top = stack.board().stack_height();
            let row = |y| {
                String::from_iter(
                    (0..rules.width).map(|x| stack.cell(x, y).map_or('.', Cell::letter)),
                )
            };
            (top.saturating_sub(ROWS_SHOWN)..top)
                .rev()
                .map(move |y| (format!("row {}", y + 1), row(y)))
        });
        Some(Menu { facts: picture.collect(), ..Menu::new("Your own board", items).lead(lead) })
    }

    fn choose(&mut self, row: Row, context: &Context<'_>) -> Command {
        match row {
            Row::Board | Row::Queue if context.surface != Surface::Browser => Command::Nothing,
            // A phone has no other way to type or to paste.
            Row::Board | Row::Queue => Command::Ask(Request::Paste),
            _ => start(row, context)
                .unwrap_or_else(|cause| Command::Warn(format!("That cannot start: {cause}"))),
        }
    }

    fn delete(&mut self, row: Row, context: &Context<'_>) -> Command {
        edit(row, context, String::clear)
    }

    fn takes_text(&self, selected: usize) -> bool {
        selected < FIELDS.len()
    }

    fn input(
        &mut self,
        input: ScreenInput<'_>,
        selected: usize,
        context: &Context<'_>,
    ) -> Option<Command> {
        let field = FIELDS.get(selected).copied();
        Some(match input {
            ScreenInput::Paste(text) => {
                let is_queue = text.len() <= LONGEST_TEXT && QueueOption::parse(text).is_ok();
                match with_board(text, context) {
                    Ok(own) if !is_queue || field != Some(Row::Queue) => {
                        Command::ChangeOwnText(own)
                    }
                    _ if is_queue => {
                        edit(Row::Queue, context, |queue| text.trim().clone_into(queue))
                    }
                    other => {
                        Command::Warn(format!("That is no queue, and no board: {}", other.err()?))
                    }
                }
            }
            ScreenInput::Text(typed) => edit(field?, context, |text| {
                text.extend((text.len() < LONGEST_TEXT).then_some(typed))
            }),
            ScreenInput::Key(KeyEvent { motion: Motion::Release, .. }) => return None,
            ScreenInput::Key(KeyEvent { key: Key::Named("Backspace"), .. }) => {
                edit(field?, context, |text| _ = text.pop())
            }
            // The character also arrives as `Text`, so the key must not navigate the menu.
            ScreenInput::Key(KeyEvent { key: Key::Char(_), .. }) if field.is_some() => {
                Command::Nothing
            }
            _ => return None,
        })
    }
}

fn edit(field: Row, context: &Context<'_>, change: impl FnOnce(&mut String)) -> Command {
    let mut own = context.notebook.own.clone();
    change(if field == Row::Board { &mut own.board } else { &mut own.queue });
    Command::ChangeOwnText(own)
}
