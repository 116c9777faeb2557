//! The board editor. Its work is kept outside the screen, so that leaving loses none of it.

mod draft;

use tetris_core::{Cell, Kind, Mode, Stack, View};
use tetris_formats::Setup;

use super::{Command, Context, ScreenInput, Show};
use crate::input::{EditorControl, Key, KeyEvent, Motion};
use crate::launch::Choice;
use crate::present::{EditorTools, Feedback, Item, Menu, Request, Scene};

const QUEUE_LETTERS_SHOWN: usize = 12;

#[derive(Clone, Debug)]
pub(crate) struct Editor {
    tools: EditorTools,
    /// The cell that the current stroke paints (`None` erases), and whether the stroke has changed
    /// a cell yet.
    stroke: (Option<Cell>, bool),
    /// Always empty. It exists only because a `Seat` needs one.
    feedback: Feedback,
}

impl Default for Editor {
    fn default() -> Self {
        Self {
            tools: EditorTools { brush: Cell::Garbage, cursor: None },
            stroke: (None, false),
            feedback: Feedback::default(),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Row {
    Play,
    Undo,
    Brush,
    PaintWithKeys,
    Queue,
    Hold,
    Paste,
    Copy,
    EraseAboveTop,
    Clear,
    Rules,
    Width,
    Height,
}

/// A command that changes a copy of the draft.
fn change(context: &Context<'_>, change: impl FnOnce(&mut Choice)) -> Command {
    let Some(mut draft) = context.drafts.present().cloned() else { return Command::Nothing };
    change(&mut draft);
    Command::ChangeDraft { draft: Box::new(draft), joins_last: false }
}

fn change_cells(context: &Context<'_>, paint: impl FnOnce(&mut Stack)) -> Command {
    change(context, |draft| paint(draft.setup.stack.insert(draft::stack(&draft.setup))))
}

fn change_queue(context: &Context<'_>, edit: impl FnOnce(&mut Vec<Kind>)) -> Command {
    change(context, |draft| {
        let mut queue = draft::queue(&draft.setup).to_vec();
        edit(&mut queue);
        draft::set_queue(&mut draft.setup, queue);
    })
}

/// The choice after `now`, or the one before if `up` is false, wrapping at the ends.
fn stepped<T: Copy + PartialEq>(choices: impl IntoIterator<Item = T>, now: T, up: bool) -> T {
    let choices = Vec::from_iter(choices);
    let place = choices.iter().position(|&choice| choice == now).unwrap_or(0);
    choices[(place + if up { 1 } else { choices.len() - 1 }) % choices.len()]
}

impl Editor {
    fn control(&mut self, control: EditorControl, setup: &Setup, context: &Context<'_>) -> Command {
        match control {
            EditorControl::StartStroke { x, y, erases } => {
                let fills = !erases
                    && y < setup.rules.height
                    && draft::stack(setup).cell(x, y) != Some(self.tools.brush);
                self.stroke = (fills.then_some(self.tools.brush), false);
                self.control(EditorControl::ContinueStroke { x, y }, setup, context)
            }
            EditorControl::ContinueStroke { x, y } => {
                let (cell, joins_last) = self.stroke;
                // Above the top, cells can only be erased.
                if draft::stack(setup).cell(x, y) == cell
                    || (cell.is_some() && y >= setup.rules.height)
                {
                    return Command::Nothing;
                }
                self.stroke.1 = true;
                match change_cells(context, |stack| stack.set(x, y, cell)) {
                    Command::ChangeDraft { draft, .. } => {
                        Command::ChangeDraft { draft, joins_last }
                    }
                    other => other,
                }
            }
            EditorControl::Brush(brush) => {
                self.tools.brush = brush;
                Command::Nothing
            }
            EditorControl::Enqueue(kind) => change_queue(context, |queue| queue.push(kind)),
            EditorControl::Copy => match draft::to_fumen(setup) {
                Ok(fumen) => Command::All(vec![
                    Command::Ask(Request::Copy(fumen)),
                    Command::Confirm("Copied as a fumen.".to_owned()),
                ]),
                Err(cause) => Command::Warn(format!("It cannot be copied: {cause}")),
            },
            EditorControl::Undo => Command::UndoDraft,
            EditorControl::Redo => Command::RedoDraft,
        }
    }

    fn key_at_cursor(
        &mut self,
        key: Key,
        (x, y): (u8, u8),
        setup: &Setup,
        context: &Context<'_>,
    ) -> Command {
        let top = setup.rules.height.max(draft::stack(setup).board().stack_height()) - 1;
        self.tools.cursor = match key {
            Key::LEFT => Some((x.saturating_sub(1), y)),
            Key::RIGHT => Some(((setup.rules.width - 1).min(x + 1), y)),
            Key::DOWN => Some((x, y.saturating_sub(1))),
            Key::UP => Some((x, top.min(y + 1))),
            Key::ESCAPE => None,
            Key::SPACE | Key::ENTER => {
                return self.control(
                    EditorControl::StartStroke { x, y, erases: false },
                    setup,
                    context,
                );
            }
            _ => return Command::Nothing,
        };
        Command::Nothing
    }
}

impl Show for Editor {
    type Row = Row;

    /// Opens on the current game's board, or else on the last draft. Undo restores a draft that
    /// this replaces.
    fn on_opening(&self, context: &Context<'_>) -> Command {
        let draft = match (context.game(), context.drafts.present()) {
            (Some(game), _) => Ok(draft::of_game(&game.choice, &game.view())),
            (None, Some(draft)) => Ok(draft.clone()),
            (None, None) => context.settings.game.in_mode(Mode::Practice).choose(Mode::Practice),
        };
        draft.map_or(Command::Nothing, |mut draft| {
            draft.setup.stack = Some(draft::stack(&draft.setup));
            Command::ChangeDraft { draft: Box::new(draft), joins_last: false }
        })
    }

    fn scene<'a>(&'a self, context: &Context<'a>) -> Option<Scene<'a>> {
        let setup = &context.drafts.present()?.setup;
        let view = View::new(&setup.rules, setup.stack.as_ref()?)
            .with_previews(draft::queue(setup).iter().copied());
        let seats = vec![context.settings.seat(view.with_hold(setup.held, true), &self.feedback)];
        Some(Scene { seats, editor: Some(self.tools), ..Scene::default() })
    }

    fn menu(&self, context: &Context<'_>) -> Option<Menu<Row>> {
        let Choice { setup, rules_name, .. } = context.drafts.present()?;
        let (hidden, shown) = draft::queue(setup)
            .split_at(draft::queue(setup).len().saturating_sub(QUEUE_LETTERS_SHOWN));
        let queue = match (hidden, String::from_iter(shown.iter().map(|kind| kind.letter()))) {
            (_, letters) if letters.is_empty() => "random".to_owned(),
            ([], letters) => letters,
            (_, letters) => format!("..{letters}"),
        };
        let is_overfull = setup
            .stack
            .as_ref()
            .is_some_and(|stack| stack.board().stack_height() > setup.rules.height);
        let held = setup.held.map_or("none".to_owned(), |kind| kind.to_string());
        let items = [
            Some(
                Item::new("Play from here", Row::Play)
                    .hint("Click or drag on the board to paint and to erase"),
            ),
            Some(Item::new("Undo", Row::Undo).keys("Ctrl-Z").hint("Ctrl-Y redoes")),
            is_overfull.then(|| Item::new("Erase above the top", Row::EraseAboveTop)),
            Some(
                Item::new("Queue", Row::Queue)
                    .adjustable(queue)
                    .hint("Type the letters; or Enter adds, Right changes, Left removes"),
            ),
            setup.rules.hold.then(|| Item::new("Hold", Row::Hold).adjustable(held)),
            Some(Item::new("Paste a fumen", Row::Paste).keys("Ctrl-V")),
            Some(Item::new("Copy as a fumen", Row::Copy).keys("Ctrl-C")),
            Some(Item::new("Clear", Row::Clear)),
            Some(Item::new("Rules", Row::Rules).adjustable(rules_name)),
            Some(Item::new("Width", Row::Width).adjustable(setup.rules.width)),
            Some(Item::new("Height", Row::Height).adjustable(setup.rules.height)),
            Some(Item::new("Brush", Row::Brush).adjustable(self.tools.brush.letter())),
            Some(
                Item::new("Paint with keys", Row::PaintWithKeys)
                    .hint("Arrows move, Space paints, Esc stops"),
            ),
        ];
        Some(Menu::new("Board editor", items.into_iter().flatten()))
    }

    fn choose(&mut self, row: Row, context: &Context<'_>) -> Command {
        let Some(present) = context.drafts.present() else { return Command::Nothing };
        match row {
            // The new game replaces the one that was being edited.
            Row::Play => Command::restart_as(present.again()),
            Row::Undo => Command::UndoDraft,
            Row::PaintWithKeys => {
                self.tools.cursor = Some((0, 0));
                Command::Nothing
            }
            Row::Queue => change_queue(context, |queue| queue.push(Kind::I)),
            Row::Paste => Command::Ask(Request::Paste),
            Row::Copy => self.control(EditorControl::Copy, &present.setup, context),
            Row::EraseAboveTop => change_cells(context, |stack| {
                let (width, rows) =
                    (stack.board().width(), stack.board().height()..stack.board().ceiling());
                rows.for_each(|y| (0..width).for_each(|x| stack.set(x, y, None)));
            }),
            Row::Clear => change(context, |Choice { setup, .. }| {
                (setup.stack, setup.queue, setup.held) = (None, None, None);
                setup.stack = Some(draft::stack(setup));
            }),
            Row::Brush | Row::Hold | Row::Rules | Row::Width | Row::Height => {
                self.step(row, true, context)
            }
        }
    }

    fn step(&mut self, row: Row, up: bool, context: &Context<'_>) -> Command {
        match row {
            Row::Brush => {
                self.tools.brush = stepped(EditorTools::brushes(), self.tools.brush, up);
                Command::Nothing
            }
            // Right steps the last piece through the kinds, and left takes it off.
            Row::Queue => change_queue(context, |queue| {
                let last = queue.pop().map_or(Kind::I, |last| stepped(Kind::ALL, last, true));
                queue.extend(up.then_some(last));
            }),
            Row::Hold => change(context, |Choice { setup, .. }| {
                setup.held = stepped([None].into_iter().chain(Kind::ALL.map(Some)), setup.held, up);
            }),
            Row::Rules => change(context, |draft| draft::step_preset(draft, up)),
            _ => change(context, |Choice { setup, .. }| {
                let mut rules = setup.rules.clone();
                let size = if row == Row::Width { &mut rules.width } else { &mut rules.height };
                *size = size.saturating_add_signed(if up { 1 } else { -1 });
                self.tools.cursor = None;
                draft::set_rules(setup, rules);
            }),
        }
    }

    fn input(
        &mut self,
        input: ScreenInput<'_>,
        selected: usize,
        context: &Context<'_>,
    ) -> Option<Command> {
        let present = context.drafts.present()?;
        let key = match input {
            ScreenInput::Editor(control) => {
                return Some(self.control(control, &present.setup, context));
            }
            ScreenInput::Paste(text) => {
                let mut draft = Box::new(present.clone());
                return Some(match draft::paste(&mut draft.setup, text) {
                    Ok(()) => Command::ChangeDraft { draft, joins_last: false },
                    Err(cause) => Command::Warn(format!("That cannot be pasted: {cause}")),
                });
            }
            ScreenInput::Key(KeyEvent { motion: Motion::Release, .. }) => return None,
            ScreenInput::Key(KeyEvent { key, .. }) | ScreenInput::PadKey(key) => key,
            _ => return None,
        };
        if let Some(cursor) = self.tools.cursor {
            return Some(self.key_at_cursor(key, cursor, &present.setup, context));
        }
        self.menu(context)?.items.get(selected).filter(|item| item.row == Row::Queue)?;
        match key {
            Key::Char(letter) => Kind::from_letter(letter)
                .map(|kind| change_queue(context, |queue| queue.push(kind))),
            Key::Named("Backspace") => Some(change_queue(context, |queue| _ = queue.pop())),
            _ => None,
        }
    }
}
