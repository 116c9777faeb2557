//! The set-ups of the perfect-clear drill.

use super::items::opener;
use super::{Command, Context, Drill, OwnBoard, Show};
use crate::drills::{ClearDrill, SET_UPS};
use crate::present::Menu;

#[derive(Clone, Debug)]
pub(crate) struct ClearDrills;

impl Show for ClearDrills {
    type Row = Command;

    fn menu(&self, context: &Context<'_>) -> Option<Menu<Command>> {
        let known = SET_UPS.iter().map(|set_up| {
            let drill = Drill::new(ClearDrill::of(set_up, context.settings));
            opener(set_up.title, drill)
                .value(context.notebook.score(set_up.name).text())
                .hint(set_up.about)
        });
        let own = opener("Your own", OwnBoard)
            .value(context.notebook.total(ClearDrill::is_own).text())
            .hint("Any board and pattern. This rate adds up all your boards");
        Some(
            Menu::new("Perfect-clear drills", known.chain([own]))
                .lead("Every queue that you are dealt can be solved."),
        )
    }

    fn choose(&mut self, command: Command, _: &Context<'_>) -> Command {
        command
    }
}
