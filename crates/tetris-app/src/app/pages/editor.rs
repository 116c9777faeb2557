//! The page beside the board editor.

use super::{App, Command, titled};
use crate::app::window::Edit;
use crate::{Item, Menu, Request};

const LETTERS_SHOWN: usize = 12;

impl App {
    pub(super) fn editor_page(&self) -> Menu {
        let Some(editor) = &self.editor else { return Menu::default() };
        let item = |label, edit| Item::new(label, Command::Edit(edit));
        let hidden = editor.queue.len().saturating_sub(LETTERS_SHOWN);
        let letters: String = editor.queue[hidden..].iter().map(|kind| kind.letter()).collect();
        let queue = if letters.is_empty() {
            "random".to_owned()
        } else {
            ".".repeat(2 * hidden.min(1)) + &letters
        };
        let items = vec![
            item("Play from here", Edit::Play)
                .hint("Click or drag on the board to paint and to erase"),
            item("Brush", Edit::Brush).value(editor.brush.letter()),
            item("Paint with keys", Edit::Cursor).hint("Arrows move, Space paints, Esc stops"),
            item("Queue", Edit::Queue)
                .value(queue)
                .hint("Type the letters; or Enter adds, Right changes, Left removes"),
            Item::new("Paste a fumen", Command::Ask(Request::Paste)).value("Ctrl-V"),
            item("Copy as a fumen", Edit::Copy).value("Ctrl-C"),
            item("Clear", Edit::Clear),
        ];
        titled("Board editor", items)
    }
}
