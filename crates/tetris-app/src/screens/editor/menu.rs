//! The editor's menu.

use tetris_core::Cell;

use super::draft;
use crate::launch::Choice;
use crate::screens::{Item, Menu};

const QUEUE_LETTERS_SHOWN: usize = 12;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Row {
    Play,
    Undo,
    Brush,
    PaintWithKeys,
    Queue,
    AfterQueue,
    Hold,
    Paste,
    Copy,
    EraseAboveTop,
    Clear,
    Rules,
    Width,
    Height,
}

pub(super) fn of(Choice { setup, rules_name, .. }: &Choice, brush: Cell) -> Menu {
    let (hidden, shown) =
        draft::queue(setup).split_at(draft::queue(setup).len().saturating_sub(QUEUE_LETTERS_SHOWN));
    let queue = match (hidden, String::from_iter(shown)) {
        (_, letters) if letters.is_empty() => "random".to_owned(),
        ([], letters) => letters,
        (_, letters) => format!("..{letters}"),
    };
    let is_overfull =
        setup.stack.as_ref().is_some_and(|stack| stack.board().stack_height() > setup.rules.height);
    let held = setup.held.map_or("none".to_owned(), |kind| kind.to_string());
    let after_queue = match (&setup.queue, setup.then_random) {
        (None, _) => Item::own("After queue", Row::AfterQueue).value("random"),
        (_, is_random) => Item::own("After queue", Row::AfterQueue).adjustable(if is_random {
            "random"
        } else {
            "end"
        }),
    };
    let hold = match setup.rules.hold {
        true => Item::own("Hold", Row::Hold).adjustable(held),
        false => Item::own("Hold", Row::Hold).value("off").hint("These rules have no hold"),
    };
    let items = [
        Item::own("Play from here", Row::Play)
            .hint("Click or drag on the board to paint and to erase"),
        Item::own("Undo", Row::Undo).keys("Ctrl-Z").hint("Ctrl-Y redoes"),
        Item::own("Queue", Row::Queue)
            .adjustable(queue)
            .hint("Type the letters; or Enter adds, Right changes, Left removes"),
        after_queue,
        hold,
        Item::own("Paste a fumen", Row::Paste).keys("Ctrl-V"),
        Item::own("Copy as a fumen", Row::Copy).keys("Ctrl-C"),
        Item::own("Clear", Row::Clear),
        Item::own("Rules", Row::Rules).adjustable(rules_name),
        Item::own("Width", Row::Width).adjustable(setup.rules.width),
        Item::own("Height", Row::Height).adjustable(setup.rules.height),
        Item::own("Brush", Row::Brush).adjustable(brush.letter()),
        Item::own("Paint with keys", Row::PaintWithKeys)
            .hint("Arrows move, Space paints, Esc stops"),
    ];
    // Only the last row may come and go, so that no edit moves another row under the selection.
    let erase = is_overfull.then(|| Item::own("Erase above the top", Row::EraseAboveTop));
    Menu::new("Board editor", items.into_iter().chain(erase))
}
