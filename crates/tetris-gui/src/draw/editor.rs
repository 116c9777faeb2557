//! The board editor: a field to paint on, brushes, pieces for the queue, and its menu.

use eframe::egui::{Align2, Color32, Event, PointerButton, Rect, Sense, TouchPhase, Vec2, vec2};
use tetris_app::Menu;
use tetris_app::input::EditorControl;
use tetris_app::present::{EditorTools, Seat, Theme};
use tetris_core::{Cell, Rules};

use super::cells::Cells;
use super::seat::{self, Field};
use super::style::{ACCENT, FAINT, PANEL, Pen};
use super::{BACK, Click, Drawing, items};

const MOST_BRUSHES_IN_A_COLUMN: usize = 11;
const COLUMNS_BELOW_THE_BOARD: usize = 5;

/// Returns the area of the menu, where notices hide none of the board.
pub fn draw(
    pen: &mut Pen<'_>,
    screen: Rect,
    (seat, tools): (&Seat<'_>, EditorTools),
    menu: &Menu,
    theme: &'static Theme,
    drawing: &mut Drawing,
) -> Rect {
    let unit = pen.unit;
    let inside = Rect::from_center_size(
        screen.center(),
        vec2(screen.width().min(34.0 * unit), screen.height()),
    )
    .shrink(unit * 0.35);
    let back = pen.corner_button(screen, "← Back", BACK);
    let (board, mut side) = match screen.aspect_ratio() < 1.0 {
        true => inside.split_top_bottom_at_y(
            inside.bottom() - (inside.height() * 0.35).max(items::row_height(pen)),
        ),
        false => {
            inside.split_left_right_at_x(inside.right() - (13.5 * unit).min(inside.width() * 0.5))
        }
    };
    let whole_side = side;
    let rules = seat.view.rules();
    let brushes = EditorTools::brushes(rules).count();
    // On a phone, several columns of brushes beside the board would leave it too small to paint.
    let is_below = screen.aspect_ratio() < 1.0 && brushes > MOST_BRUSHES_IN_A_COLUMN;
    let (columns, share) = match is_below {
        true => (COLUMNS_BELOW_THE_BOARD, vec2(1.0, 0.3)),
        false => (brushes.div_ceil(MOST_BRUSHES_IN_A_COLUMN), vec2(0.45, 1.0)),
    };
    let slots = vec2(2.0 * columns as f32, brushes.div_ceil(columns) as f32);
    let slot = pen.target(1.6).min((board.size() * share / slots).min_elem());
    let palette_corner = board.max - slots * slot - Vec2::splat(unit * 0.3);
    let (room, palette_area) = match is_below {
        true => board.split_top_bottom_at_y(palette_corner.y),
        false => board.split_left_right_at_x(palette_corner.x),
    };
    let room = room.with_min_x(room.left().max(back.right()));
    let field = Field::within(room.shrink(unit * 0.3), &seat.view, pen.painter.pixels_per_point());
    seat::draw_field(pen, field, seat, theme);
    paint(pen, field, tools, drawing);
    let palette_area = Rect::from_center_size(palette_area.center(), slots * slot);
    palette(pen, (palette_area, slot), tools.brush, rules, theme);

    if !pen.is_for_fingers && screen.aspect_ratio() >= 1.0 {
        pen.text(side.center_top(), Align2::CENTER_TOP, &menu.title, 1.1, ACCENT);
        (side.min.y, side.max.y) = (side.top() + unit * 1.8, side.bottom() - unit * 1.6);
        pen.painter.galley(
            side.center_bottom(),
            pen.wrapped(menu.hint(), 0.5, FAINT, side.width()),
            FAINT,
        );
    }
    items::draw(pen, side, menu, 1, drawing);
    whole_side
}

/// Turns clicks and drags on the field into paint strokes. The secondary mouse button erases.
fn paint(pen: &mut Pen<'_>, field: Field, tools: EditorTools, drawing: &mut Drawing) {
    if let Some((x, y)) = tools.cursor {
        pen.panel(field.square(x, y), Color32::TRANSPARENT, Color32::WHITE);
    }
    pen.sense(field.with_sky(), "Board", Sense::CLICK | Sense::DRAG);
    for event in pen.ui.input(|input| input.events.clone()) {
        match (event, drawing.stroke) {
            // A browser reports one touch as two presses, so a press during a stroke is ignored.
            (Event::PointerButton { pos, button, pressed: true, .. }, None) => {
                let Some((x, y)) = field.cell_at(pos) else { continue };
                let erases = button == PointerButton::Secondary;
                pen.clicks.push(Click::Editor(EditorControl::StartStroke { x, y, erases }));
                drawing.stroke = Some(pos);
            }
            (Event::PointerMoved(to), Some(from)) => {
                // Paint along the whole path, as a fast drag crosses several cells at once.
                let steps = (2.0 * from.distance(to) / field.side).ceil() as u32;
                let path = (1..=steps).map(|step| from.lerp(to, step as f32 / steps as f32));
                let cells = path.filter_map(|point| field.cell_at(point));
                let strokes = cells.map(|(x, y)| EditorControl::ContinueStroke { x, y });
                pen.clicks.extend(strokes.map(Click::Editor));
                drawing.stroke = Some(to);
            }
            (
                Event::PointerButton { pressed: false, .. }
                | Event::Touch { phase: TouchPhase::Cancel, .. },
                _,
            ) => drawing.stroke = None,
            _ => {}
        }
    }
}

/// Columns of brushes, and beside each brush its piece, which joins the queue. `side` is the size of
/// one button.
fn palette(
    pen: &mut Pen<'_>,
    (area, side): (Rect, f32),
    chosen: Cell,
    rules: &Rules,
    theme: &'static Theme,
) {
    let (rows, mut cells) =
        ((area.height() / side).round() as usize, Cells::new(theme.look_under(rules)));
    let piece_side = side * 0.8 / f32::from(rules.preview_size().0);
    for (index, brush) in EditorTools::brushes(rules).enumerate() {
        let place = vec2(2.0 * (index / rows.max(1)) as f32, (index % rows.max(1)) as f32);
        let slot = |column: f32| {
            Rect::from_min_size(area.min + (place + vec2(column, 0.0)) * side, Vec2::splat(side))
        };
        let mut button = |column, label: String, edge, control| {
            pen.panel(slot(column).shrink(side * 0.05), PANEL, edge);
            let is_clicked = pen.sense(slot(column), &label, Sense::CLICK).clicked();
            pen.clicks.extend(is_clicked.then_some(Click::Editor(control)));
        };
        button(
            0.0,
            format!("Paint {}", brush.letter()),
            if brush == chosen { ACCENT } else { PANEL },
            EditorControl::Brush(brush),
        );
        cells.block(slot(0.0).shrink(side * 0.22), brush, 0);
        if let Cell::Piece(kind) = brush {
            button(1.0, format!("Queue {kind}"), PANEL, EditorControl::Enqueue(kind));
            cells.piece(slot(1.0).center(), piece_side, rules.flat_shape(kind), brush);
        } else {
            pen.fitted(
                slot(1.0).center(),
                Align2::CENTER_CENTER,
                "queue",
                (0.5, side * 0.95),
                FAINT,
            );
        }
    }
    cells.paint(pen);
}
