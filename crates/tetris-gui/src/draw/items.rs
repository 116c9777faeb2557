//! The items of a menu, in a list that scrolls.

use eframe::egui::{Align2, Color32, Rect, Sense, Vec2, pos2, vec2};
use tetris_app::input::MenuControl;
use tetris_app::{Item, Menu};

use super::style::{ACCENT, EDGE, FAINT, INK, NIGHT, PANEL, Pen};
use super::{Click, Drawing};

/// The text size and the side margin, in multiples of `Pen::unit`.
const TEXT: f32 = 0.62;
const MARGIN: f32 = 0.4;
/// The width of a setting's value, in characters. It is fixed, so that the arrows on either side
/// stay under the pointer as the value changes.
const VALUE_LETTERS: usize = 12;

pub fn row_height(pen: &Pen<'_>) -> f32 {
    pen.target(1.3)
}

/// The text at an item's right. Keyboard shortcuts are hidden on touch screens.
fn value<'a>(pen: &Pen<'_>, item: &'a Item) -> &'a str {
    if pen.is_for_fingers { &item.value } else { item.value_or_keys() }
}

/// The width at which every item fits on one line.
pub fn width(pen: &Pen<'_>, menu: &Menu) -> f32 {
    let width = |item: &Item| {
        let value =
            if item.is_adjustable { VALUE_LETTERS - 3 } else { value(pen, item).chars().count() };
        let buttons = 2 * u8::from(item.is_adjustable) + u8::from(item.is_deletable);
        (item.label.chars().count() + 2 + value) as f32 * pen.letter_width(TEXT)
            + f32::from(buttons) * row_height(pen)
    };
    menu.items.iter().map(width).fold(0.0, f32::max) + 2.0 * MARGIN * pen.unit
}

/// Draws as many rows as fit. The wheel, a drag or moving the selection scrolls to the rest.
pub fn draw(pen: &mut Pen<'_>, area: Rect, menu: &Menu, columns: usize, drawing: &mut Drawing) {
    let (height, rows) = (row_height(pen), menu.items.len().div_ceil(columns));
    let shown = ((area.height() / height + 0.01) as usize).max(1).min(rows);
    let (pushed, has_moved) = pen.ui.input(|input| {
        let began_here = input.pointer.press_origin().is_some_and(|origin| area.contains(origin));
        let dragged = if began_here && input.pointer.is_decidedly_dragging() {
            input.pointer.delta().y
        } else {
            0.0
        };
        (input.smooth_scroll_delta.y + dragged, input.pointer.delta() != Vec2::ZERO)
    });
    if pushed == 0.0 {
        let selected = (menu.selected / columns) as f32;
        drawing.scroll = drawing.scroll.min(selected + 0.99).max(selected + 1.0 - shown as f32);
    }
    drawing.scroll = (drawing.scroll - pushed / height).clamp(0.0, (rows - shown) as f32);
    let first_row = drawing.scroll as usize;
    let visible = first_row * columns..((first_row + shown) * columns).min(menu.items.len());
    if shown > 0 && !visible.contains(&menu.selected) {
        pen.clicks.push(Click::Menu(MenuControl::Select(
            menu.selected.clamp(visible.start, visible.end - 1),
        )));
    }
    let size = vec2(area.width() / columns as f32, height);
    for (place, index) in visible.enumerate() {
        let corner = area.min + vec2((place % columns) as f32, (place / columns) as f32) * size;
        item(pen, Rect::from_min_size(corner, size), menu, index, has_moved);
    }
    if shown < rows {
        let [top, bottom] = [first_row, first_row + shown]
            .map(|row| area.top() + shown as f32 * height * row as f32 / rows as f32);
        let thumb = Rect::from_min_max(
            pos2(area.right() + pen.unit * 0.1, top),
            pos2(area.right() + pen.unit * 0.3, bottom + 2.0),
        );
        pen.painter.rect_filled(thumb, pen.unit, FAINT);
    }
}

fn item(pen: &mut Pen<'_>, area: Rect, menu: &Menu, index: usize, pointer_moved: bool) {
    let (item, is_selected) = (&menu.items[index], index == menu.selected);
    let response = pen.sense(area, &item.label, Sense::CLICK);
    if response.clicked() {
        pen.clicks.push(Click::Menu(MenuControl::Choose(index)));
    } else if response.contains_pointer() && pointer_moved && !is_selected {
        pen.clicks.push(Click::Menu(MenuControl::Select(index)));
    }
    let (fill, ink, value_ink) =
        if is_selected { (ACCENT, NIGHT, NIGHT) } else { (PANEL, INK, FAINT) };
    pen.panel(
        area.shrink(pen.unit * 0.07),
        fill,
        if pen.is_for_fingers { EDGE } else { Color32::TRANSPARENT },
    );

    let mut inside = area.shrink2(vec2(MARGIN * pen.unit, 0.0));
    // Draws a square button whose right edge is at `right`, and returns its left edge.
    let button = |pen: &mut Pen<'_>, right: f32, (symbol, name): (&str, &str), control| {
        let square = area.with_max_x(right).with_min_x(right - area.height());
        pen.text(square.center(), Align2::CENTER_CENTER, symbol, 0.9, value_ink);
        let is_clicked =
            pen.sense(square, &format!("{name} {}", item.label), Sense::CLICK).clicked();
        pen.clicks.extend(is_clicked.then_some(Click::Menu(control)));
        square.left()
    };
    if item.is_adjustable {
        let right = button(pen, area.right(), ("›", "more"), MenuControl::Step(index, true));
        let width = (VALUE_LETTERS as f32 * pen.letter_width(TEXT))
            .min((right - inside.left() - area.height()) / 2.0);
        pen.fitted(
            pos2(right - width / 2.0, area.center().y),
            Align2::CENTER_CENTER,
            &item.value,
            (TEXT, width),
            value_ink,
        );
        inside.max.x = button(pen, right - width, ("‹", "less"), MenuControl::Step(index, false));
        return pen.fitted(
            inside.left_center(),
            Align2::LEFT_CENTER,
            &item.label,
            (TEXT, inside.width() + MARGIN * pen.unit),
            ink,
        );
    }
    if item.is_deletable {
        inside.max.x = button(pen, area.right(), ("×", "delete"), MenuControl::Delete(index));
    }
    let value = value(pen, item);
    let letters = (item.label.chars().count() + 1 + value.chars().count()) as f32;
    if value.is_empty() || letters * pen.letter_width(TEXT) <= inside.width() {
        pen.fitted(
            inside.left_center(),
            Align2::LEFT_CENTER,
            &item.label,
            (TEXT, inside.width()),
            ink,
        );
        pen.text(inside.right_center(), Align2::RIGHT_CENTER, value, TEXT, value_ink);
    } else {
        pen.fitted(
            inside.left_center(),
            Align2::LEFT_BOTTOM,
            &item.label,
            (0.5, inside.width()),
            ink,
        );
        pen.fitted(inside.left_center(), Align2::LEFT_TOP, value, (0.5, inside.width()), value_ink);
    }
}
