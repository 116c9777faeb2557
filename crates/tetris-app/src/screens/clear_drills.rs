//! The set-ups of the perfect-clear drill.

use super::items::opener;
use super::{Context, Drill, Menu, OwnBoard, Screen};
use crate::drills::{ClearDrill, SET_UPS};

#[derive(Debug)]
pub(crate) struct ClearDrills;

impl Screen for ClearDrills {
    fn menu(&self, context: &Context) -> Option<Menu> {
        let known = SET_UPS.iter().map(|set_up| {
            let drill = Drill::new(ClearDrill::of(set_up, &context.settings));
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
}
