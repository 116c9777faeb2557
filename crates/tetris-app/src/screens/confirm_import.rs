//! The question before an exported archive is imported.

use std::rc::Rc;

use super::{Command, Context, Show};
use crate::library::archive::Archive;
use crate::present::{Item, Menu};

#[derive(Clone, Debug)]
pub(crate) struct ConfirmImport(pub Rc<Archive>);

impl Show for ConfirmImport {
    type Row = Command;

    fn menu(&self, _: &Context<'_>) -> Option<Menu<Command>> {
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

    fn choose(&mut self, command: Command, _: &Context<'_>) -> Command {
        command
    }
}
