//! The board editor: a field to paint on, brushes, pieces for the queue, and its menu.

use eframe::egui::{Align2, Color32, Rect, Sense, Vec2, vec2};
use tetris_app::{App, Editor, Menu, Theme};
use tetris_core::rotation::SRS;
use tetris_core::{Cell, Orientation};

use super::cells::Cells;
use super::seat::{self, Field};
use super::style::{ACCENT, FAINT, PANEL, Pen};
use super::{Click, Drawing, menu};

/// Returns whether it has changed since it was drawn.
pub fn draw(
    pen: &mut Pen<'_>,
    screen: Rect,
    app: &mut App,
    menu: &Menu,
    drawing: &mut Drawing,
) -> bool {
    let (unit, theme, is_upright) = (pen.unit, app.settings().theme(), screen.aspect_ratio() < 1.0);
    let inside = Rect::from_center_size(
        screen.center(),
        vec2(screen.width().min(34.0 * unit), screen.height()),
    )
    .shrink(unit * 0.5);
    let (room, mut side) = match is_upright {
        true => inside.split_top_bottom_at_fraction(0.56),
        false => {
            inside.split_left_right_at_x(inside.right() - (13.0 * unit).min(inside.width() * 0.55))
        }
    };
    let Some(scene) = app.scene() else { return false };
    let field = Field::within(
        room.shrink(unit * 0.3),
        &scene.seats[0].view,
        pen.painter.pixels_per_point(),
    );
    seat::draw_field(pen, field, &scene.seats[0], theme);
    pen.button(
        Rect::from_min_size(screen.min + Vec2::splat(unit * 0.3), vec2(2.6, 1.1) * unit),
        "← Back",
        Click::Back,
    );
    let Some(editor) = app.editor() else { return false };

    if !is_upright {
        side.min.y += unit * 2.0;
        pen.text(side.center_top(), Align2::CENTER_TOP, &menu.title, 1.1, ACCENT);
        side.min.y += unit * 2.0;
        side.max.y -= unit * 2.5;
        pen.painter.galley(
            side.center_bottom() - vec2(0.0, unit),
            pen.wrapped(menu.hint(), 0.5, FAINT, side.width()),
            FAINT,
        );
    }
    let has_changed = paint(pen, field, editor, drawing) | palette(pen, side, editor, theme);
    menu::items(pen, side.with_min_y(side.top() + side.width() / 4.0 + unit * 0.3), menu, drawing);
    has_changed
}

/// A stroke that starts on the brush's own colour erases, as does the other button.
fn paint(pen: &Pen<'_>, field: Field, editor: &mut Editor, drawing: &mut Drawing) -> bool {
    if let Some((x, y)) = editor.cursor {
        pen.panel(field.square(x, y), Color32::TRANSPARENT, Color32::WHITE);
    }
    let Some(pointer) =
        pen.sense(field.area, "Board", Sense::CLICK | Sense::DRAG).interact_pointer_pos()
    else {
        return false;
    };
    let (is_new, erases, moved) = pen.ui.input(|input| {
        (input.pointer.any_pressed(), input.pointer.secondary_pressed(), input.pointer.delta())
    });
    if let Some((x, y)) = field.cell_at(pointer).filter(|_| is_new) {
        drawing.stroke_fills = !erases && editor.cell(x, y) != Some(editor.brush);
    }
    // All along the way, as a quick hand crosses several cells in a frame.
    let steps = if is_new { 0 } else { (2.0 * moved.length() / field.side) as u32 };
    for step in 0..=steps {
        let cell = field.cell_at(pointer - moved * step as f32 / steps.max(1) as f32);
        cell.into_iter().for_each(|(x, y)| editor.paint(x, y, drawing.stroke_fills));
    }
    true
}

/// A row of brushes, and under it a row of pieces that join the queue.
fn palette(pen: &Pen<'_>, area: Rect, editor: &mut Editor, theme: &'static Theme) -> bool {
    let (side, mut cells, mut has_changed) = (area.width() / 8.0, Cells::new(theme), false);
    for (index, brush) in Editor::brushes().enumerate() {
        let slot = |row: f32| {
            Rect::from_min_size(area.min + vec2(index as f32, row) * side, Vec2::splat(side))
                .shrink(side * 0.05)
        };
        let is_clicked = |row, label: String| pen.sense(slot(row), &label, Sense::CLICK).clicked();
        pen.panel(slot(0.0), PANEL, if brush == editor.brush { ACCENT } else { PANEL });
        cells.block(slot(0.0).shrink(side * 0.17), brush, 0);
        if is_clicked(0.0, format!("Paint {}", brush.letter())) {
            (editor.brush, has_changed) = (brush, true);
        }
        let Cell::Piece(kind) = brush else {
            pen.fitted(
                slot(1.0).center(),
                Align2::CENTER_CENTER,
                "queue",
                (0.5, side * 0.9),
                FAINT,
            );
            continue;
        };
        pen.panel(slot(1.0), PANEL, PANEL);
        cells.piece(slot(1.0).center(), side * 0.2, SRS.shape(kind, Orientation::North), brush);
        if is_clicked(1.0, format!("Queue {kind}")) {
            editor.enqueue(kind);
            has_changed = true;
        }
    }
    cells.paint(pen);
    has_changed
}
