//! The menu, as a whole page or as a dialog over a game.

use eframe::egui::{Align2, Color32, Rect, Sense, Vec2, pos2, vec2};
use tetris_app::{Item, Menu, Theme};

use super::cells::Cells;
use super::style::{ACCENT, EDGE, FAINT, INK, LETTER, NIGHT, PANEL, Pen};
use super::{Click, Drawing};

/// In units.
const ITEM_HEIGHT: f32 = 1.3;
const FACT_HEIGHT: f32 = 0.8;
const TEXT: f32 = 0.62;

pub fn page(
    pen: &mut Pen<'_>,
    screen: Rect,
    menu: &Menu,
    theme: &'static Theme,
    drawing: &mut Drawing,
) {
    let unit = pen.unit;
    let title_height = unit * if menu.is_home { 5.4 } else { 1.8 };
    let text_width = (screen.width() - unit).min(26.0 * unit);
    let longest =
        menu.items.iter().map(|item| item.label.len() + item.value.len()).max().unwrap_or(0);
    let width =
        (unit * (longest as f32 * LETTER * TEXT + 2.5).max(13.0)).min(screen.width() - unit);
    let has_keys = screen.aspect_ratio() > 0.8;
    let around = title_height + unit * 2.0 + lead_height(pen, menu, text_width);
    let height = (around + body_height(pen, menu, 1))
        .min(screen.height() - unit * if has_keys { 1.6 } else { 3.4 });
    let mut area = Rect::from_center_size(screen.center(), vec2(width, height));

    if menu.is_home {
        let mut cells = Cells::new(theme);
        cells.logo(Rect::from_center_size(
            area.center_top() + vec2(0.0, unit * 2.2),
            vec2(text_width, unit * 4.4),
        ));
        cells.paint(pen);
    } else {
        pen.fitted(area.center_top(), Align2::CENTER_TOP, &menu.title, (1.1, text_width), ACCENT);
        pen.button(
            Rect::from_min_size(screen.min + Vec2::splat(unit * 0.3), vec2(2.6, 1.1) * unit),
            "← Back",
            Click::Back,
        );
    }
    area.min.y += title_height;
    area.min.y += lead(pen, area, menu, text_width);
    body(pen, area.with_max_y(area.bottom() - unit * 2.0), menu, 1, drawing);
    let hint = pen.wrapped(menu.hint(), 0.5, FAINT, text_width);
    pen.painter.galley(area.center_bottom() - vec2(0.0, unit * 1.6), hint, FAINT);
    if has_keys {
        pen.fitted(
            screen.center_bottom() - vec2(0.0, unit * 0.3),
            Align2::CENTER_BOTTOM,
            menu.keys,
            (0.42, text_width),
            FAINT.gamma_multiply(0.7),
        );
    }
}

pub fn dialog(pen: &mut Pen<'_>, screen: Rect, menu: &Menu, drawing: &mut Drawing) {
    let unit = pen.unit;
    let columns = if !menu.facts.is_empty() && screen.width() > 22.0 * unit { 2 } else { 1 };
    let width = (unit * if columns == 2 { 19.0 } else { 11.0 }).min(screen.width() - unit * 2.0);
    let height = unit * 1.8 + lead_height(pen, menu, width) + body_height(pen, menu, columns);
    let mut area = Rect::from_center_size(
        screen.center(),
        vec2(width, height.min(screen.height() - unit * 2.0)),
    );
    pen.painter.rect_filled(screen, 0, Color32::from_black_alpha(130));
    pen.panel(area.expand(unit * 0.7), NIGHT.gamma_multiply(0.96), EDGE);
    pen.text(area.center_top(), Align2::CENTER_TOP, &menu.title, 1.1, ACCENT);
    area.min.y += unit * 1.6;
    area.min.y += lead(pen, area, menu, width) + unit * 0.2;
    body(pen, area, menu, columns, drawing);
}

fn lead_height(pen: &Pen<'_>, menu: &Menu, width: f32) -> f32 {
    if menu.lead.is_empty() {
        0.0
    } else {
        pen.wrapped(&menu.lead, 0.55, INK, width).size().y + pen.unit * 0.5
    }
}

/// Returns the height that it took.
fn lead(pen: &Pen<'_>, area: Rect, menu: &Menu, width: f32) -> f32 {
    pen.painter.galley(area.center_top(), pen.wrapped(&menu.lead, 0.55, INK, width), INK);
    lead_height(pen, menu, width)
}

fn facts_height(pen: &Pen<'_>, menu: &Menu, columns: usize) -> f32 {
    if menu.facts.is_empty() {
        0.0
    } else {
        pen.unit * (FACT_HEIGHT * menu.facts.len().div_ceil(columns) as f32 + 0.5)
    }
}

fn body_height(pen: &Pen<'_>, menu: &Menu, columns: usize) -> f32 {
    facts_height(pen, menu, columns) + pen.unit * ITEM_HEIGHT * menu.items.len() as f32
}

fn body(pen: &mut Pen<'_>, area: Rect, menu: &Menu, columns: usize, drawing: &mut Drawing) {
    let (unit, rows) = (pen.unit, menu.facts.len().div_ceil(columns));
    let width = (area.width() + unit) / columns as f32 - unit;
    for (index, (label, value)) in menu.facts.iter().enumerate() {
        let corner = area.min
            + vec2(
                (index / rows) as f32 * (width + unit),
                (index % rows) as f32 * FACT_HEIGHT * unit,
            );
        pen.text(corner, Align2::LEFT_TOP, label, 0.52, FAINT);
        pen.fitted(corner + vec2(width, 0.0), Align2::RIGHT_TOP, value, (0.52, width / 2.0), INK);
    }
    items(pen, area.with_min_y(area.top() + facts_height(pen, menu, columns)), menu, drawing);
}

/// As many as fit. The wheel, a drag or the selection scrolls the rest into sight.
pub fn items(pen: &mut Pen<'_>, area: Rect, menu: &Menu, drawing: &mut Drawing) {
    let height = pen.unit * ITEM_HEIGHT;
    let shown = ((area.height() / height + 0.01) as usize).max(1).min(menu.items.len());
    let hidden = menu.items.len() - shown;
    let (pushed, has_moved) = pen.ui.input(|input| {
        let dragged =
            if input.pointer.is_decidedly_dragging() { input.pointer.delta().y } else { 0.0 };
        (input.smooth_scroll_delta.y + dragged, input.pointer.delta() != Vec2::ZERO)
    });
    if pushed == 0.0 {
        drawing.scroll = drawing
            .scroll
            .min(menu.selected as f32 + 0.99)
            .max((menu.selected + 1).saturating_sub(shown) as f32);
    }
    drawing.scroll = (drawing.scroll - pushed / height).clamp(0.0, hidden as f32);
    let visible = drawing.scroll as usize..drawing.scroll as usize + shown;
    if shown > 0 && !visible.contains(&menu.selected) {
        pen.clicks.push(Click::Point(menu.selected.clamp(visible.start, visible.end - 1)));
    }
    for (row, index) in visible.clone().enumerate() {
        let slot = Rect::from_min_size(
            area.min + vec2(0.0, row as f32 * height),
            vec2(area.width(), height),
        );
        item(
            pen,
            slot.shrink2(vec2(0.0, pen.unit * 0.07)),
            &menu.items[index],
            index,
            index == menu.selected,
            has_moved,
        );
    }
    if hidden > 0 {
        let [top, bottom] = [visible.start, visible.end].map(|index| {
            area.top() + shown as f32 * height * index as f32 / menu.items.len() as f32
        });
        let thumb = Rect::from_min_max(
            pos2(area.right() + pen.unit * 0.15, top),
            pos2(area.right() + pen.unit * 0.3, bottom + 2.0),
        );
        pen.painter.rect_filled(thumb, pen.unit, EDGE);
    }
}

fn item(
    pen: &mut Pen<'_>,
    area: Rect,
    item: &Item,
    index: usize,
    is_selected: bool,
    pointer_moved: bool,
) {
    let (unit, response) = (pen.unit, pen.sense(area, &item.label, Sense::CLICK));
    if response.clicked() {
        pen.clicks.push(Click::Choose(index));
    } else if response.contains_pointer() && pointer_moved && !is_selected {
        pen.clicks.push(Click::Point(index));
    }
    let (fill, ink, value_ink) =
        if is_selected { (ACCENT, NIGHT, NIGHT) } else { (PANEL, INK, FAINT) };
    pen.panel(area, fill, Color32::TRANSPARENT);
    let inside = area.shrink2(vec2(unit * 0.5, 0.0));
    let arrows = if item.is_adjustable() { 1.7 * unit } else { 0.0 };
    let letters = (item.label.chars().count() + item.value.chars().count() + 1) as f32;
    let size = TEXT.min((inside.width() - arrows) / unit / LETTER / letters);
    pen.text(inside.left_center(), Align2::LEFT_CENTER, &item.label, size, ink);
    let value = pen.text(
        inside.right_center() - vec2(arrows / 2.0, 0.0),
        Align2::RIGHT_CENTER,
        &item.value,
        size,
        value_ink,
    );
    for (x, text, name, up) in [
        (value.left() - unit * 0.6, "‹", "less", false),
        (value.right() + unit * 0.6, "›", "more", true),
    ] {
        if item.is_adjustable() {
            let arrow =
                Rect::from_center_size(pos2(x, area.center().y), Vec2::splat(area.height()));
            pen.text(arrow.center(), Align2::CENTER_CENTER, text, 0.9, value_ink);
            let is_clicked =
                pen.sense(arrow, &format!("{name} {}", item.label), Sense::CLICK).clicked();
            pen.clicks.extend(is_clicked.then_some(Click::Adjust(index, up)));
        }
    }
}
