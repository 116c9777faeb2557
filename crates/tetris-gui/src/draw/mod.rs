//! Draws the app, and collects clicks on what is drawn. Every size scales with the window.

mod cells;
mod chart;
mod controls;
mod editor;
mod effects;
mod items;
mod layout;
mod menu;
mod notices;
mod scene;
mod seat;
mod style;

use std::time::Duration;

use eframe::egui::{Align, Pos2, Ui};
use tetris_app::App;
use tetris_app::input::{Action, EditorControl, MenuControl, ReplayControl};

use self::style::Pen;
use crate::input::Touches;

/// What drawing remembers between frames.
#[derive(Debug, Default)]
pub struct Drawing {
    /// The first visible row of a long menu. It is fractional during a drag.
    scroll: f32,
    /// Where the pointer last was, while it paints in the editor.
    stroke: Option<Pos2>,
}

/// The control that a click triggers. Clicks are applied after drawing has finished.
#[derive(Clone, Copy, Debug)]
enum Click {
    Menu(MenuControl),
    Replay(ReplayControl),
    Editor(EditorControl),
    Action(Action),
    DismissNotices,
}

const BACK: Click = Click::Menu(MenuControl::Back);

/// Draws one frame. Returns whether another is needed at once, because something is animating or a
/// click changed the app after it was drawn.
pub fn all(
    ui: &mut Ui,
    app: &mut App,
    drawing: &mut Drawing,
    touches: &mut Touches,
    now: Duration,
) -> bool {
    let screen = ui.ctx().content_rect();
    let mut pen = Pen::new(ui, screen, touches.is_in_use);
    let (menu, scene, theme) = (app.menu(), app.scene(), app.settings().theme);
    let (mut is_moving, mut room_for_notices) = (false, (screen, Align::Max));
    cells::backdrop(&pen, screen, theme, menu.as_ref().is_some_and(|menu| menu.is_home));

    match (&menu, &scene) {
        (Some(menu), Some(scene)) if let Some(tools) = scene.editor => {
            let board = (&scene.seats[0], tools);
            room_for_notices.0 = editor::draw(&mut pen, screen, board, menu, theme, drawing);
        }
        (Some(menu), _) if !menu.is_dialog => menu::page(&mut pen, screen, menu, theme, drawing),
        (_, Some(scene)) => {
            let room = controls::draw(&mut pen, screen, app, scene, touches);
            is_moving = scene::draw(&mut pen, (screen, room), scene, app.settings());
            match &menu {
                Some(menu) => menu::dialog(&mut pen, screen, menu, drawing),
                // A replay has its buttons at the bottom.
                None => room_for_notices.1 = Align::Min,
            }
        }
        (_, None) => {}
    }
    notices::draw(&mut pen, room_for_notices, app.notices());
    if touches.is_late {
        pen.clicks.clear();
    }
    if !pen.ui.input(|input| input.pointer.any_down()) {
        (drawing.stroke, touches.is_late) = (None, false);
    }

    let has_changed = !pen.clicks.is_empty();
    for click in pen.clicks {
        match click {
            Click::Menu(control) => app.click(control),
            Click::Replay(control) => app.control_replay(control),
            Click::Editor(control) => app.control_editor(control),
            Click::Action(action) => {
                [true, false].into_iter().for_each(|is_down| app.button(0, action, is_down, now))
            }
            Click::DismissNotices => app.dismiss_notices(),
        }
    }
    is_moving || has_changed
}
