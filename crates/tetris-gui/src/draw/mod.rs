//! Drawing, and the clicks on what is drawn. Every size follows from the window's.

mod cells;
mod controls;
mod editor;
mod effects;
mod menu;
mod scene;
mod seat;
mod style;

use std::time::Duration;

use eframe::egui::{Align2, Rect, Ui, vec2};
use tetris_app::{App, Key, KeyEvent, Motion};

use self::style::{Pen, WARNING};
use crate::input::Touches;

/// What drawing remembers between frames.
#[derive(Debug, Default)]
pub struct Drawing {
    /// The first item on show in a long menu, with its fraction while a finger drags.
    scroll: f32,
    /// Whether the present stroke in the editor fills or erases.
    stroke_fills: bool,
}

/// What a click asks of the game. It is done once all is drawn.
#[derive(Clone, Copy, Debug)]
enum Click {
    Point(usize),
    Choose(usize),
    Adjust(usize, bool),
    Back,
    Key(Key),
    Seek(f32),
    Download,
}

/// Returns whether anything is moving, or has changed too late for this frame.
pub fn all(
    ui: &mut Ui,
    app: &mut App,
    drawing: &mut Drawing,
    touches: &mut Touches,
    now: Duration,
) -> bool {
    let screen = ui.ctx().content_rect();
    let mut pen = Pen::new(ui, screen);
    let (menu, mut is_moving) = (app.menu(), false);
    touches.buttons.clear();
    cells::backdrop(
        &pen,
        screen,
        app.settings().theme(),
        menu.as_ref().is_some_and(|menu| menu.is_home),
    );

    match (&menu, app.editor().is_some()) {
        (Some(menu), true) => is_moving = editor::draw(&mut pen, screen, app, menu, drawing),
        (Some(menu), _) if !menu.is_dialog => {
            menu::page(&mut pen, screen, menu, app.settings().theme(), drawing)
        }
        _ => {
            let room = controls::draw(&mut pen, screen, app, touches);
            is_moving = app.scene().is_some_and(|scene| {
                scene::draw(&mut pen, room, &scene, app.settings(), !touches.is_in_use)
            });
            menu.iter().for_each(|menu| menu::dialog(&mut pen, screen, menu, drawing));
        }
    }
    if !app.is_playing() && !app.notices().is_empty() {
        notices(&pen, screen, app.notices());
    }

    let has_changed = !pen.clicks.is_empty();
    for click in pen.clicks {
        match click {
            Click::Point(index) => app.point(index),
            Click::Choose(index) => app.choose(index),
            Click::Adjust(index, up) => app.adjust(index, up),
            Click::Back => app.back(),
            Click::Key(key) => app.key(KeyEvent { key, motion: Motion::Tap, at: now }),
            Click::Seek(fraction) => app.seek(fraction),
            Click::Download => app.download(),
        }
    }
    is_moving || has_changed
}

fn notices(pen: &Pen<'_>, screen: Rect, notices: &[String]) {
    let text = notices[notices.len().saturating_sub(3)..].join("\n");
    let galley = pen.wrapped(&text, 0.5, WARNING, screen.width() - pen.unit);
    let area = Align2::CENTER_BOTTOM.anchor_size(
        screen.center_bottom(),
        vec2(screen.width(), galley.size().y + pen.unit / 2.0),
    );
    pen.painter.rect_filled(area, 0, style::NIGHT);
    pen.painter.galley(area.center_top() + vec2(0.0, pen.unit / 4.0), galley, WARNING);
}
