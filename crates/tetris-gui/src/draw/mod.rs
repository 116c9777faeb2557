//! Draws the app, and collects clicks on what is drawn. Every size scales with the window.

mod cells;
mod chart;
mod controls;
mod editor;
mod effects;
mod items;
mod menu;
mod scene;
mod seat;
mod style;

use eframe::egui::{Rect, Ui, vec2};
use tetris_app::App;
use tetris_app::input::{EditorControl, MenuControl, ReplayControl};
use tetris_app::present::Notice;

use self::style::{ACCENT, Pen, WARNING};
use crate::input::Touches;

const NOTICES_SHOWN: usize = 2;

/// What drawing remembers between frames.
#[derive(Debug, Default)]
pub struct Drawing {
    /// The first visible row of a long menu. It is fractional during a drag.
    scroll: f32,
}

/// The control that a click triggers. Clicks are applied after drawing has finished.
#[derive(Clone, Copy, Debug)]
enum Click {
    Menu(MenuControl),
    Replay(ReplayControl),
    Editor(EditorControl),
}

const BACK: Click = Click::Menu(MenuControl::Back);

/// Draws one frame. Returns whether another is needed at once, because something is animating or a
/// click changed the app after it was drawn.
pub fn all(ui: &mut Ui, app: &mut App, drawing: &mut Drawing, touches: &mut Touches) -> bool {
    let whole = ui.ctx().content_rect();
    let mut pen = Pen::new(ui, whole, touches.is_in_use);
    let (menu, scene, theme) = (app.menu(), app.scene(), app.settings().theme);
    let mut is_moving = false;
    touches.buttons.clear();
    cells::backdrop(&pen, whole, theme, menu.as_ref().is_some_and(|menu| menu.is_home));
    let screen = whole.with_max_y(draw_notices(&pen, whole, app.notices()));

    match (&menu, &scene) {
        (Some(menu), Some(scene)) if let Some(tools) = scene.editor => {
            editor::draw(&mut pen, screen, (&scene.seats[0], tools), menu, theme, drawing);
        }
        (Some(menu), _) if !menu.is_dialog => menu::page(&mut pen, screen, menu, theme, drawing),
        (_, Some(scene)) => {
            let room = controls::draw(&mut pen, screen, app, scene, touches);
            is_moving = scene::draw(&mut pen, room, scene, app.settings());
            menu.iter().for_each(|menu| menu::dialog(&mut pen, screen, menu, drawing));
        }
        (_, None) => {}
    }

    let has_changed = !pen.clicks.is_empty();
    for click in pen.clicks {
        match click {
            Click::Menu(control) => app.click(control),
            Click::Replay(control) => app.control_replay(control),
            Click::Editor(control) => app.control_editor(control),
        }
    }
    is_moving || has_changed
}

/// Draws the newest notices at the bottom, and returns the y coordinate of their top.
fn draw_notices(pen: &Pen<'_>, screen: Rect, notices: &[Notice]) -> f32 {
    notices.iter().rev().take(NOTICES_SHOWN).fold(screen.bottom(), |bottom, notice| {
        let colour = if notice.is_warning { WARNING } else { ACCENT };
        let text = pen.wrapped(&notice.text, 0.5, colour, screen.width() - pen.unit);
        let area = screen.with_max_y(bottom).with_min_y(bottom - text.size().y - pen.unit / 4.0);
        pen.painter.rect_filled(area, 0, style::NIGHT);
        pen.painter.galley(area.center_top() + vec2(0.0, pen.unit / 8.0), text, colour);
        area.top().max(screen.center().y)
    })
}
