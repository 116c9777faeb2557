//! The question before an exported archive is imported.

use std::rc::Rc;

use super::{Command, Context, Item, Menu, Screen};
use crate::library::archive::Archive;

#[derive(Debug)]
pub(crate) struct ConfirmImport(pub Rc<Archive>);

impl Screen for ConfirmImport {
    fn menu(&self, _: &Context) -> Option<Menu> {
        let import = |label, with_settings| {
            let import = Command::ImportArchive { archive: self.0.clone(), with_settings };
            Item::new(label, Command::All(vec![Command::Close, import]))
        };
        let everything = import("Import everything", true)
            .hint("Also replaces your settings, drill rates and the editor's board");
        let items = [
            self.0.has_settings().then_some(everything),
            Some(import("Import the games", false)),
            Some(Item::new("Back", Command::Close)),
        ];
        let lead =
            format!("Replay files in it: {}. Your own games all stay.", self.0.replay_count());
        Some(Menu::new("Import this file?", items.into_iter().flatten()).lead(lead))
    }
}
