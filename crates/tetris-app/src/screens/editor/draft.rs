//! The changes that the editor makes to a draft: a practice game with its board, queue and hold.

use tetris_core::rules::{Ceiling, Preset};
use tetris_core::{Kind, Mode, Rules, Stack, View};
use tetris_formats::fumen::{self, Page};
use tetris_formats::{PastedBoard, Setup};

use crate::input::step_wrapping;
use crate::launch::Choice;
use crate::library::drafts::{Draft, LARGEST};

/// The longest queue that fits in a fumen's comment, beside the marks of a quiz.
const LONGEST_QUIZ: usize = 4000;

/// A draft of a game as it stands. Its queue has the piece in play, and then the rest of the game's
/// own queue or the previews, whichever is longer.
pub(super) fn of_game(choice: &Choice, view: &View<'_>) -> Draft {
    let before = &choice.setup;
    let mut setup = Setup::new(before.rules.clone(), before.seed);
    (setup.stack, setup.held) = (view.to_stack().ok(), view.held());
    setup.stack = Some(stack(&setup));
    setup.then_random = before.then_random || before.queue.is_none();

    let in_hand = usize::from(view.piece().is_some()) + usize::from(view.held().is_some());
    let dealt = (view.pieces() as usize + in_hand).saturating_sub(before.held.is_some().into());
    let (unplayed, previews) =
        (queue(before).get(dealt..).unwrap_or_default(), Vec::from_iter(view.previews()));
    let coming = if unplayed.len() > previews.len() { unplayed } else { &previews };
    let in_play = view.piece().map(|piece| piece.kind());
    set_queue(&mut setup, in_play.into_iter().chain(coming.iter().copied()));

    let taken_from = Some(setup.clone());
    Draft { taken_from, ..Draft::new(Choice { setup, pattern: None, ..choice.clone() }) }
}

/// Every position that a board of these rules has, including those above the top.
fn positions(rules: &Rules) -> impl Iterator<Item = (u8, u8)> + use<> {
    let rows = match rules.ceiling {
        Ceiling::Solid => rules.height,
        _ => empty_stack((rules.width, rules.height)).board().ceiling(),
    };
    (0..rules.width).flat_map(move |x| (0..rows).map(move |y| (x, y)))
}

fn empty_stack((width, height): (u8, u8)) -> Stack {
    Stack::new(width, height).expect("the size is valid")
}

/// The draft's cells, on a board of its rules' size.
pub(super) fn stack(setup: &Setup) -> Stack {
    let mut stack = empty_stack((setup.rules.width, setup.rules.height));
    if let Some(cells) = &setup.stack {
        positions(&setup.rules).for_each(|(x, y)| stack.set(x, y, cells.cell(x, y)));
    }
    stack
}

/// The draft's fixed queue. If it is empty, the randomizer deals the pieces.
pub(super) fn queue(setup: &Setup) -> &[Kind] {
    setup.queue.as_deref().unwrap_or_default()
}

pub(super) fn set_queue(setup: &mut Setup, kinds: impl IntoIterator<Item = Kind>) {
    setup.queue = Some(Vec::from_iter(kinds)).filter(|queue| !queue.is_empty());
    setup.then_random &= setup.queue.is_some();
}

/// Switches to `rules` if they are valid. Any cells, held piece or queue that they have no room for
/// are kept as spares, and spares that they do have room for come back.
pub(super) fn set_rules(draft: &mut Draft, rules: Rules) {
    if rules.validate().is_err() {
        return;
    }
    let (setup, mut all) = (&mut draft.game.setup, empty_stack(LARGEST));
    for cells in draft.spare_cells.iter().chain(&setup.stack) {
        let (width, rows) = (cells.board().width(), cells.board().stack_height());
        for (x, y) in (0..width).flat_map(|x| (0..rows).map(move |y| (x, y))) {
            all.set(x, y, cells.cell(x, y).or(all.cell(x, y)));
        }
    }
    let held = setup.held.or(draft.spare_hold);
    let has = |kind: &Kind| rules.kinds().contains(*kind);
    (setup.held, draft.spare_hold) =
        if rules.hold && held.iter().all(has) { (held, None) } else { (None, held) };
    let queue = setup.queue.take().map(|queue| (queue, setup.then_random));
    match queue.or(draft.spare_queue.take()) {
        Some((queue, then_random)) if queue.iter().all(has) => {
            (setup.queue, setup.then_random, draft.spare_queue) = (Some(queue), then_random, None)
        }
        queue => (draft.spare_queue, setup.then_random) = (queue, false),
    }
    (setup.rules, setup.stack) = (rules, Some(all.clone()));
    setup.stack = Some(stack(setup));
    positions(&setup.rules).for_each(|(x, y)| all.set(x, y, None));
    draft.spare_cells = Some(all).filter(|cells| !cells.board().is_empty());
}

/// Switches to the next or previous preset, with that preset's board size.
pub(super) fn step_preset(draft: &mut Draft, up: bool) {
    let count = Preset::ALL.len();
    let place = Preset::ALL.iter().position(|preset| preset.name() == draft.game.rules_name);
    let preset = &Preset::ALL[place.map_or(0, |place| step_wrapping(place, count, up))];
    draft.game.rules_name = preset.name().to_owned();
    set_rules(draft, preset.rules().in_mode(Mode::Practice));
}

/// Encodes the draft as a fumen. The hold and the queue go in the comment, in quiz (`#Q=`) form.
pub(super) fn to_fumen(setup: &Setup) -> Result<String, String> {
    setup.rules.require_tetrominoes("fumen").map_err(|error| error.to_string())?;
    if queue(setup).len() > LONGEST_QUIZ {
        return Err(format!("a fumen has no room for a queue of more than {LONGEST_QUIZ} pieces"));
    }
    let letters = |kinds: &[Kind]| String::from_iter(kinds);
    let (current, next) = queue(setup).split_at(queue(setup).len().min(1));
    let quiz = match (setup.held.as_slice(), current) {
        ([], []) => String::new(),
        (held, _) => format!("#Q=[{}]({}){}", letters(held), letters(current), letters(next)),
    };
    let page = Page::new(&stack(setup)).map_err(|error| error.to_string())?;
    Ok(fumen::encode([page.with_comment(&quiz)]))
}

/// Replaces the board with a pasted fumen or board text. A fumen quiz also sets the hold and the
/// queue. Returns a remark if part of the text was not used.
pub(super) fn paste(draft: &mut Draft, text: &str) -> Result<Option<String>, String> {
    let setup = &mut draft.game.setup;
    if text.trim().is_empty() {
        return Err("there is no text".to_owned());
    }
    let board = PastedBoard::read_for(text, &setup.rules);
    let PastedBoard { stack, held, queue, pages, .. } = board.map_err(|error| error.to_string())?;
    (setup.stack, draft.spare_cells) = (Some(stack), None);
    if held.is_some() || !queue.is_empty() {
        (setup.held, setup.then_random, draft.spare_hold) = (held, false, None);
        set_queue(setup, queue);
    }
    if setup.held.is_some() && !setup.rules.hold {
        return Err("its quiz has a piece in hold, but these rules have no hold".to_owned());
    }
    setup.start().map_err(|error| error.to_string())?;
    Ok((pages > 1).then(|| format!("Only the first of the fumen's {pages} pages was pasted.")))
}
