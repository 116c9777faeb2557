//! A board and a queue that the player pastes or types, and what can be done with them.

mod fields;

use tetris_core::{Cell, Mode};
use tetris_formats::PastedBoard;
use tetris_formats::text::printable;

pub(super) use self::fields::with_board;
use self::fields::{
    LONGEST_TEXT, clear_drill, paste, practice, practice_game, read_board, unused_parts,
    with_edited,
};
use super::train::variant;
use super::{Command, Context, Drill, ItemUse, Screen, ScreenInput};
use crate::drills::Lesson;
use crate::input::{Key, KeyEvent, KeyPhase};
use crate::launch::QueueOption;
use crate::present::{Request, Surface};
use crate::screens::{Item, Menu};

const LETTERS_SHOWN: usize = 21;
const ROWS_SHOWN: u8 = 6;

#[derive(Debug)]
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

/// A field's text for display. Long text shows only its end, where the player is typing.
/// The cut is marked with `<`, since dots would look like empty cells.
fn shown(text: &str, when_empty: &str) -> String {
    let text = printable(&text.trim_end().replace(['\r', '\n'], "/"));
    match text.chars().count().saturating_sub(LETTERS_SHOWN) {
        _ if text.is_empty() => when_empty.to_owned(),
        0 => text,
        hidden => format!("<{}", String::from_iter(text.chars().skip(hidden))),
    }
}

fn start(row: Row, context: &Context) -> Result<Command, String> {
    let lesson = || Lesson::new(&context.notebook.own.board, context.settings.handling);
    Ok(match row {
        Row::Follow => Command::open(Drill::new(lesson()?)),
        Row::Drill => Command::open(Drill::new(clear_drill(context)?)),
        _ => Command::start(practice_game(context)),
    })
}

impl Screen for OwnBoard {
    fn menu(&self, context: &Context) -> Option<Menu> {
        let (own, rules) = (&context.notebook.own, practice(context).ok()?.setup.rules);
        let board = read_board(&own.board, &rules);
        let queue_error = QueueOption::parse(&own.queue, rules.kinds())
            .err()
            .filter(|_| !own.queue.trim().is_empty());
        let lead = match (&board, queue_error) {
            (Err(cause), _) => format!("Board: {cause}"),
            (_, Some(cause)) => format!("Queue: {cause}"),
            (Ok(board), None) => {
                unused_parts(board).unwrap_or("Paste or type a board and a queue.".to_owned())
            }
        };
        let no_queue = match &board {
            Ok(board) if !board.queue.is_empty() => "the quiz",
            Ok(board) if board.pattern.is_some() => "the fumen's",
            _ => "random",
        };
        let is_fumen = PastedBoard::is_fumen(&own.board, rules.width);
        let score = clear_drill(context).map(|drill| context.notebook.score(drill.name()));
        let items = [
            Item::own("Board", Row::Board).value(shown(&own.board, "empty")).hint(
                "A fumen, or rows from the top, as in XX......../XXX....XXX. Delete clears it",
            ),
            Item::own("Queue", Row::Queue)
                .value(shown(&own.queue, no_queue))
                .hint("Pieces, such as TIOL..., or a pattern, such as T,*p4. Delete clears it"),
            Item::own("Practise", Row::Practise).value(variant(Mode::Practice, context)),
            Item::own("Drill its perfect clear", Row::Drill)
                .value(score.unwrap_or_default().text()),
            Item::own("Follow the fumen's pages", Row::Follow),
        ];
        let items = items.into_iter().filter(|item| item.row() != Some(Row::Follow) || is_fumen);
        let items =
            items.map(|item| Item { is_deletable: FIELDS.map(Some).contains(&item.row()), ..item });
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

    fn use_item(&mut self, item: Item, how: ItemUse, context: &Context) -> Command {
        let Some(row) = item.row() else { return Command::Nothing };
        let ask_to_edit =
            |label, text: &str| Command::Ask(Request::EditText { label, text: text.to_owned() });
        match row {
            _ if how == ItemUse::Delete => edit(row, context, String::clear),
            Row::Board | Row::Queue if context.surface != Surface::Browser => Command::Nothing,
            // A phone has no other way to type or to paste.
            Row::Board => ask_to_edit("Board", &context.notebook.own.board),
            Row::Queue => ask_to_edit("Queue", &context.notebook.own.queue),
            _ => start(row, context)
                .unwrap_or_else(|cause| Command::Warn(format!("That cannot start: {cause}"))),
        }
    }

    fn takes_text(&self, selected: usize) -> bool {
        selected < FIELDS.len()
    }

    fn input(
        &mut self,
        input: ScreenInput<'_>,
        selected: usize,
        context: &Context,
    ) -> Option<Command> {
        let field = FIELDS.get(selected).copied();
        Some(match input {
            ScreenInput::Paste(text) => paste(text, field, context),
            ScreenInput::EditedText(text) => with_edited(field?, text, context).map_or_else(
                |cause| Command::Warn(format!("That text cannot be used: {cause}")),
                Command::ChangeOwnText,
            ),
            ScreenInput::Text(typed) => edit(field?, context, |text| {
                text.extend((text.len() < LONGEST_TEXT).then_some(typed))
            }),
            ScreenInput::Key(KeyEvent { phase: KeyPhase::Release, .. }) => return None,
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

fn edit(field: Row, context: &Context, change: impl FnOnce(&mut String)) -> Command {
    let mut own = context.notebook.own.clone();
    change(if field == Row::Board { &mut own.board } else { &mut own.queue });
    Command::ChangeOwnText(own)
}
