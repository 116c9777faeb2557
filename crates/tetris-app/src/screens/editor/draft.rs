//! The changes that the editor makes to a draft: a practice game with its board, queue and hold.

use tetris_core::rules::{Ceiling, Preset};
use tetris_core::{Kind, Mode, Rules, Stack, View};
use tetris_formats::fumen::{self, Page};
use tetris_formats::{PastedBoard, Setup};

use crate::launch::Choice;

const LONGEST_QUEUE: usize = 1000;

/// A draft of a game as it stands, with the pieces that its queue has left.
pub(super) fn of_game(choice: &Choice, view: &View<'_>) -> Choice {
    let mut draft = Choice { pattern: None, ..choice.clone() };
    draft.setup.stack = view.to_stack().ok();
    draft.setup.held = view.held();
    if let Some(queue) = &choice.setup.queue {
        let in_hand = usize::from(view.piece().is_some()) + usize::from(view.held().is_some());
        let dealt =
            (view.pieces() as usize + in_hand).saturating_sub(choice.setup.held.is_some().into());
        let in_play = view.piece().map(|piece| piece.kind());
        set_queue(&mut draft.setup, in_play.into_iter().chain(queue.iter().skip(dealt).copied()));
    }
    draft
}

/// The draft's cells, on a board of its rules' size.
pub(super) fn stack(setup: &Setup) -> Stack {
    let mut stack = Stack::new(setup.rules.width, setup.rules.height).expect("the rules are valid");
    let rows = if setup.rules.ceiling == Ceiling::Solid {
        setup.rules.height
    } else {
        stack.board().ceiling()
    };
    if let Some(cells) = &setup.stack {
        for (x, y) in (0..setup.rules.width).flat_map(|x| (0..rows).map(move |y| (x, y))) {
            stack.set(x, y, cells.cell(x, y));
        }
    }
    stack
}

/// The draft's fixed queue. If it is empty, the randomizer deals the pieces.
pub(super) fn queue(setup: &Setup) -> &[Kind] {
    setup.queue.as_deref().unwrap_or_default()
}

pub(super) fn set_queue(setup: &mut Setup, kinds: impl IntoIterator<Item = Kind>) {
    setup.queue = Some(Vec::from_iter(kinds.into_iter().take(LONGEST_QUEUE)))
        .filter(|queue| !queue.is_empty());
}

/// Switches to `rules` if they are valid. Keeps the cells that still fit, and the held piece if the
/// rules have hold.
pub(super) fn set_rules(setup: &mut Setup, rules: Rules) {
    if rules.validate().is_ok() {
        setup.held = setup.held.filter(|_| rules.hold);
        setup.rules = rules;
        setup.stack = Some(stack(setup));
    }
}

/// Switches to the next or previous preset, with that preset's board size.
pub(super) fn step_preset(draft: &mut Choice, up: bool) {
    let count = Preset::ALL.len();
    let place = Preset::ALL.iter().position(|preset| preset.name() == draft.rules_name);
    let preset =
        &Preset::ALL[place.map_or(0, |place| (place + if up { 1 } else { count - 1 }) % count)];
    draft.rules_name = preset.name().to_owned();
    set_rules(&mut draft.setup, preset.rules().in_mode(Mode::Practice));
}

/// Encodes the draft as a fumen. The hold and the queue go in the comment, in quiz (`#Q=`) form.
pub(super) fn to_fumen(setup: &Setup) -> Result<String, String> {
    let letters = |kinds: &[Kind]| kinds.iter().map(|kind| kind.letter()).collect::<String>();
    let (current, next) = queue(setup).split_at(queue(setup).len().min(1));
    let quiz = match (setup.held.as_slice(), current) {
        ([], []) => String::new(),
        (held, _) => format!("#Q=[{}]({}){}", letters(held), letters(current), letters(next)),
    };
    let page = Page::new(&stack(setup)).map_err(|error| error.to_string())?;
    Ok(fumen::encode([page.with_comment(&quiz)]))
}

/// Replaces the board with a pasted fumen or board text. A fumen quiz also sets the hold and the
/// queue.
pub(super) fn paste(setup: &mut Setup, text: &str) -> Result<(), String> {
    if text.trim().is_empty() {
        return Err("there is no text".to_owned());
    }
    let board = PastedBoard::read(text, setup.rules.width, setup.rules.height);
    let PastedBoard { stack, held, queue, .. } = board.map_err(|error| error.to_string())?;
    setup.stack = Some(stack);
    if held.is_some() || !queue.is_empty() {
        setup.held = held;
        set_queue(setup, queue);
    }
    if setup.held.is_some() && !setup.rules.hold {
        return Err("its quiz has a piece in hold, but these rules have no hold".to_owned());
    }
    setup.start().map(drop).map_err(|error| error.to_string())
}
