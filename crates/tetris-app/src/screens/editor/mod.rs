//! The board editor. Its work is kept outside the screen, so that leaving loses none of it.

mod draft;
mod menu;

use tetris_core::{Cell, Kind, Mode, Rules, Stack, View};
use tetris_formats::Setup;

use self::menu::Row;
use super::{Command, Context, Item, ItemUse, Screen, ScreenInput};
use crate::input::{EditorControl, Key, KeyEvent, KeyPhase, step_wrapping};
use crate::library::drafts::Draft;
use crate::present::{EditorTools, Feedback, Request, Scene};
use crate::screens::Menu;

#[derive(Debug)]
pub(crate) struct Editor {
    tools: EditorTools,
    /// The cell that the current stroke paints (`None` erases), and whether the stroke has changed
    /// a cell yet.
    stroke: (Option<Cell>, bool),
    /// Whether the player has edited the board of a game in play, which does not change that game.
    has_edited_a_game: bool,
    /// Always empty. It exists only because a `Seat` needs one.
    feedback: Feedback,
}

impl Default for Editor {
    fn default() -> Self {
        Self {
            tools: EditorTools { brush: Cell::Garbage, cursor: None },
            stroke: (None, false),
            has_edited_a_game: false,
            feedback: Feedback::default(),
        }
    }
}

/// A command that changes a copy of the draft.
fn change(context: &Context, change: impl FnOnce(&mut Draft)) -> Command {
    let Some(mut draft) = context.drafts.present().cloned() else { return Command::Nothing };
    change(&mut draft);
    Command::ChangeDraft { draft: Box::new(draft), joins_last: false }
}

fn change_setup(context: &Context, edit: impl FnOnce(&mut Setup)) -> Command {
    change(context, |draft| edit(&mut draft.game.setup))
}

fn change_cells(context: &Context, paint: impl FnOnce(&mut Stack)) -> Command {
    change_setup(context, |setup| paint(setup.stack.insert(draft::stack(setup))))
}

fn change_queue(context: &Context, edit: impl FnOnce(&mut Vec<Kind>)) -> Command {
    change_setup(context, |setup| {
        let mut queue = draft::queue(setup).to_vec();
        edit(&mut queue);
        draft::set_queue(setup, queue);
    })
}

fn paste(text: &str, present: &Draft) -> Command {
    let mut draft = Box::new(present.clone());
    match draft::paste(&mut draft, text) {
        Ok(remark) => Command::All(vec![
            Command::ChangeDraft { draft, joins_last: false },
            remark.map_or(Command::Nothing, Command::Warn),
        ]),
        Err(cause) => Command::Warn(format!("That cannot be pasted: {cause}")),
    }
}

/// The choice after `now`, or the one before if `up` is false, wrapping at the ends.
fn stepped<T: Copy + PartialEq>(choices: impl IntoIterator<Item = T>, now: T, up: bool) -> T {
    let choices = Vec::from_iter(choices);
    let place = choices.iter().position(|&choice| choice == now).unwrap_or(0);
    choices[step_wrapping(place, choices.len(), up)]
}

impl Editor {
    /// The chosen brush, or garbage while the rules lack its piece.
    fn brush(&self, rules: &Rules) -> Cell {
        EditorTools::brushes(rules)
            .find(|&brush| brush == self.tools.brush)
            .unwrap_or(Cell::Garbage)
    }

    fn control(&mut self, control: EditorControl, setup: &Setup, context: &Context) -> Command {
        match control {
            EditorControl::StartStroke { x, y, erases } => {
                let brush = self.brush(&setup.rules);
                let fills = !erases
                    && y < setup.rules.height
                    && draft::stack(setup).cell(x, y) != Some(brush);
                self.stroke = (fills.then_some(brush), false);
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
                Ok(fumen) => Command::Ask(Request::Copy(fumen)),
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
        context: &Context,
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

    fn choose_row(&mut self, row: Row, context: &Context) -> Command {
        let Some(present) = context.drafts.present() else { return Command::Nothing };
        match row {
            // The new game replaces the one that was being edited.
            Row::Play => Command::restart_as(present.game.again()),
            Row::Undo => Command::UndoDraft,
            Row::PaintWithKeys => {
                self.tools.cursor = Some((0, 0));
                Command::Nothing
            }
            Row::Queue => {
                change_queue(context, |queue| queue.extend(present.game.setup.rules.kinds().next()))
            }
            Row::Paste => Command::Ask(Request::Paste),
            Row::Copy => self.control(EditorControl::Copy, &present.game.setup, context),
            Row::EraseAboveTop => change_cells(context, |stack| {
                let (width, rows) =
                    (stack.board().width(), stack.board().height()..stack.board().ceiling());
                rows.for_each(|y| (0..width).for_each(|x| stack.set(x, y, None)));
            }),
            Row::Clear => change(context, |draft| {
                let setup = &mut draft.game.setup;
                (setup.stack, setup.held, draft.spare_cells, draft.spare_hold) =
                    (None, None, None, None);
                setup.stack = Some(draft::stack(setup));
                draft.spare_queue = None;
                draft::set_queue(setup, []);
            }),
            Row::Hold if !present.game.setup.rules.hold => Command::Nothing,
            Row::Brush | Row::AfterQueue | Row::Hold | Row::Rules | Row::Width | Row::Height => {
                self.step_row(row, true, context)
            }
        }
    }

    fn step_row(&mut self, row: Row, up: bool, context: &Context) -> Command {
        let Some(present) = context.drafts.present() else { return Command::Nothing };
        let rules = &present.game.setup.rules;
        match row {
            Row::Brush => {
                self.tools.brush = stepped(EditorTools::brushes(rules), self.brush(rules), up);
                Command::Nothing
            }
            // Right steps the last piece through the kinds, and left takes it off.
            Row::Queue => change_queue(context, |queue| {
                let last = queue.pop().map(|last| stepped(rules.kinds(), last, true));
                queue.extend(last.or(rules.kinds().next()).filter(|_| up));
            }),
            Row::AfterQueue => change_setup(context, |setup| {
                setup.then_random = !setup.then_random && setup.queue.is_some();
            }),
            Row::Hold => change_setup(context, |setup| {
                setup.held =
                    stepped([None].into_iter().chain(rules.kinds().map(Some)), setup.held, up);
            }),
            Row::Rules => {
                self.tools.cursor = None;
                change(context, |draft| draft::step_preset(draft, up))
            }
            _ => change(context, |draft| {
                let mut rules = draft.game.setup.rules.clone();
                let size = if row == Row::Width { &mut rules.width } else { &mut rules.height };
                *size = size.saturating_add_signed(if up { 1 } else { -1 });
                self.tools.cursor = None;
                draft::set_rules(draft, rules);
            }),
        }
    }

    fn use_input(
        &mut self,
        input: ScreenInput<'_>,
        selected: usize,
        context: &Context,
    ) -> Option<Command> {
        let present = context.drafts.present()?;
        let key = match input {
            ScreenInput::Editor(control) => {
                return Some(self.control(control, &present.game.setup, context));
            }
            ScreenInput::Paste(text) => return Some(paste(text, present)),
            ScreenInput::Key(KeyEvent { phase: KeyPhase::Release, .. }) => return None,
            ScreenInput::Key(KeyEvent { key, .. }) | ScreenInput::PadKey(key) => key,
            _ => return None,
        };
        if let Some(cursor) = self.tools.cursor {
            return Some(self.key_at_cursor(key, cursor, &present.game.setup, context));
        }
        self.menu(context)?.items.get(selected).filter(|item| item.row() == Some(Row::Queue))?;
        match key {
            Key::Char(letter) => present
                .game
                .setup
                .rules
                .kinds()
                .by_letter(letter)
                .map(|kind| change_queue(context, |queue| queue.push(kind))),
            Key::Named("Backspace") => Some(change_queue(context, |queue| _ = queue.pop())),
            _ => None,
        }
    }

    fn noting_edits(&mut self, command: Command, context: &Context) -> Command {
        fn is_edit(command: &Command) -> bool {
            matches!(command, Command::ChangeDraft { .. } | Command::UndoDraft | Command::RedoDraft)
                || matches!(command, Command::All(commands) if commands.iter().any(is_edit))
        }
        self.has_edited_a_game |= context.game().is_some() && is_edit(&command);
        command
    }
}

impl Screen for Editor {
    /// Opens on the current game's board, or else on the last draft. Earlier edits are kept if the
    /// game has not moved on. Otherwise Undo restores the draft that this replaces.
    fn on_opening(&self, context: &Context) -> Command {
        let present = context.drafts.present();
        let of_game = context.game().map(|game| draft::of_game(&game.choice, &game.view()));
        let (mut draft, replaces_work) = match (of_game, present) {
            (Some(new), Some(present)) if new.taken_from != present.taken_from => {
                let is_unedited = present.taken_from.as_ref() == Some(&present.game.setup);
                (new, !is_unedited)
            }
            (_, Some(present)) => (present.clone(), false),
            (Some(new), None) => (new, false),
            (None, None) => {
                match context.settings.game.in_mode(Mode::Practice).choose(Mode::Practice) {
                    Ok(choice) => (Draft::new(choice), false),
                    Err(failure) => return Command::Warn(failure.to_string()),
                }
            }
        };
        draft.game.setup.stack = Some(draft::stack(&draft.game.setup));
        let remark = (replaces_work && present.is_some_and(|present| !present.is_same_as(&draft)))
            .then(|| "This is the game's board. Undo brings back your earlier edits.".to_owned());
        Command::All(vec![
            Command::ChangeDraft { draft: Box::new(draft), joins_last: false },
            remark.map_or(Command::Nothing, Command::Inform),
        ])
    }

    fn back(&mut self) -> Command {
        let remark = "This game goes on without your edits. They are kept in the editor.";
        let remark = self.has_edited_a_game.then(|| Command::Warn(remark.to_owned()));
        Command::All([Command::Close].into_iter().chain(remark).collect())
    }

    fn scene<'a>(&'a self, context: &'a Context) -> Option<Scene<'a>> {
        let setup = &context.drafts.present()?.game.setup;
        let view = View::new(&setup.rules, setup.stack.as_ref()?)
            .with_previews(draft::queue(setup).iter().copied());
        let seats = vec![context.settings.seat(view.with_hold(setup.held, true), &self.feedback)];
        let tools = EditorTools { brush: self.brush(&setup.rules), ..self.tools };
        Some(Scene { seats, editor: Some(tools), ..Scene::default() })
    }

    fn menu(&self, context: &Context) -> Option<Menu> {
        let game = &context.drafts.present()?.game;
        Some(menu::of(game, self.brush(&game.setup.rules)))
    }

    fn use_item(&mut self, item: Item, how: ItemUse, context: &Context) -> Command {
        let command = match (item.row(), how) {
            (Some(row), ItemUse::Choose) => self.choose_row(row, context),
            (Some(row), ItemUse::Step { up }) => self.step_row(row, up, context),
            _ => Command::Nothing,
        };
        self.noting_edits(command, context)
    }

    fn input(
        &mut self,
        input: ScreenInput<'_>,
        selected: usize,
        context: &Context,
    ) -> Option<Command> {
        let command = self.use_input(input, selected, context)?;
        Some(self.noting_edits(command, context))
    }
}
