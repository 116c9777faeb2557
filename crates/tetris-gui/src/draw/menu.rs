//! The menu, as a whole page or as a dialog over a game.

use eframe::egui::{Align2, Color32, Rect, vec2};
use tetris_app::Menu;
use tetris_app::present::Theme;

use super::cells::Cells;
use super::style::{ACCENT, EDGE, FAINT, INK, NIGHT, Pen};
use super::{BACK, Drawing, chart, items};

/// These three sizes are in multiples of `Pen::unit`.
const FACT_HEIGHT: f32 = 0.8;
const FACT_TEXT: f32 = 0.52;
const GAP: f32 = 0.6;
/// This many facts stay in one column, as they may be the rows of a picture of a board.
const FEW_FACTS: usize = 6;

/// Whether the screen is short and wide, like a phone in landscape, so that content must go side by
/// side.
fn is_low(pen: &Pen<'_>, screen: Rect) -> bool {
    screen.height() < 18.0 * pen.unit && screen.width() > 22.0 * pen.unit
}

pub fn page(
    pen: &mut Pen<'_>,
    screen: Rect,
    menu: &Menu,
    theme: &'static Theme,
    drawing: &mut Drawing,
) {
    let (unit, is_low) = (pen.unit, is_low(pen, screen));
    let text_width = (screen.width() - unit).min(if is_low { 30.0 } else { 26.0 } * unit);
    let title_height = match menu.is_home {
        true => unit * if is_low { 2.8 } else { 5.4 },
        false => pen.target(1.4) + 0.4 * unit,
    };
    let hint_height = unit * if is_low { 0.9 } else { 2.0 };
    let foot = if pen.is_for_fingers { 0.2 } else { 1.6 } * unit;
    // On a short screen, charts go beside the items, and are wider if there are no facts.
    let has_chart_beside = is_low && !menu.charts.is_empty();
    let chart_share = if menu.facts.is_empty() { 0.78 } else { 0.45 };
    let body = match has_chart_beside {
        true => Body::new(pen, menu, text_width * (1.0 - chart_share), 15.0, false),
        false => Body::new(pen, menu, text_width, 15.0, is_low),
    };
    let chart_height = if has_chart_beside {
        0.0
    } else {
        let least_body = body.height.min(body.facts_size.y + 2.0 * items::row_height(pen));
        let room = screen.height() - foot - title_height - least_body - hint_height;
        (menu.charts.len() as f32 * (screen.height() * 0.32).min(8.0 * unit)).min(room.max(0.0))
    };
    let height = title_height
        + lead_height(pen, menu, text_width)
        + chart_height
        + body.height
        + hint_height;
    let height = if has_chart_beside { screen.height() } else { height };
    let mut area = Rect::from_center_size(
        screen.center(),
        vec2(body.width, height.min(screen.height() - foot)),
    );

    let title = Rect::from_center_size(
        area.center_top() + vec2(0.0, title_height / 2.0),
        vec2(text_width, title_height),
    );
    if menu.is_home {
        let mut cells = Cells::new(theme.look());
        cells.logo(title.shrink2(vec2(0.0, title_height * 0.1)));
        cells.paint(pen);
    } else {
        let back = pen.corner_button(screen, "← Back", BACK);
        let clear_of_back = if title.top() < back.bottom() {
            screen.width() - 2.2 * back.width()
        } else {
            text_width
        };
        pen.fitted(
            title.center(),
            Align2::CENTER_CENTER,
            &menu.title,
            (1.1, clear_of_back),
            ACCENT,
        );
    }
    area.min.y += title_height;
    area.min.y += lead(pen, area, menu, text_width);
    let wide = area
        .expand2(vec2((text_width - body.width) / 2.0, 0.0))
        .with_max_y(area.bottom() - hint_height);
    let (charts, rest) = match has_chart_beside {
        true => wide.split_left_right_at_fraction(chart_share),
        false => (
            wide.with_max_y(wide.top() + chart_height),
            area.with_min_y(wide.top() + chart_height).with_max_y(wide.bottom()),
        ),
    };
    for (index, chart) in menu.charts.iter().enumerate() {
        let size = vec2(charts.width() - GAP * unit, charts.height() / menu.charts.len() as f32);
        chart::draw(
            pen,
            Rect::from_min_size(charts.min + vec2(0.0, index as f32 * size.y), size),
            chart,
        );
    }
    body.draw(pen, rest, menu, drawing);
    let hint = pen.wrapped(menu.hint(), 0.5, FAINT, text_width);
    pen.painter.galley(area.center_bottom() - vec2(0.0, hint_height * 0.8), hint, FAINT);
    if !pen.is_for_fingers {
        let bottom = screen.center_bottom() - vec2(0.0, unit * 0.3);
        pen.fitted(
            bottom,
            Align2::CENTER_BOTTOM,
            menu.key_help,
            (0.42, text_width),
            FAINT.gamma_multiply(0.7),
        );
    }
}

pub fn dialog(pen: &mut Pen<'_>, screen: Rect, menu: &Menu, drawing: &mut Drawing) {
    let (unit, is_low) = (pen.unit, is_low(pen, screen));
    let margin = unit * if pen.is_for_fingers { 0.3 } else { 0.7 };
    let inside = screen.shrink(margin * 1.5);
    let min_width = if menu.facts.is_empty() || screen.width() < 22.0 * unit { 11.0 } else { 19.0 };
    let body = Body::new(pen, menu, inside.width().min(24.0 * unit), min_width, is_low);
    let height = unit * 1.6 + lead_height(pen, menu, body.width) + body.height;
    let mut area =
        Rect::from_center_size(screen.center(), vec2(body.width, height.min(inside.height())));
    pen.painter.rect_filled(screen, 0, Color32::from_black_alpha(130));
    pen.panel(area.expand(margin), NIGHT.gamma_multiply(0.96), EDGE);
    pen.text(area.center_top(), Align2::CENTER_TOP, &menu.title, 1.1, ACCENT);
    area.min.y += unit * 1.6;
    area.min.y += lead(pen, area, menu, body.width);
    body.draw(pen, area, menu, drawing);
}

fn lead_height(pen: &Pen<'_>, menu: &Menu, width: f32) -> f32 {
    if menu.lead.is_empty() {
        0.0
    } else {
        pen.wrapped(&menu.lead, 0.55, INK, width).size().y + pen.unit * 0.4
    }
}

/// Draws the text under the title, and returns its height.
fn lead(pen: &Pen<'_>, area: Rect, menu: &Menu, width: f32) -> f32 {
    pen.painter.galley(area.center_top(), pen.wrapped(&menu.lead, 0.55, INK, width), INK);
    lead_height(pen, menu, width)
}

/// The width at which every fact fits on one line.
fn fact_width(pen: &Pen<'_>, menu: &Menu) -> f32 {
    let letters =
        menu.facts.iter().map(|(label, value)| label.chars().count() + 2 + value.chars().count());
    letters.max().unwrap_or(0) as f32 * pen.letter_width(FACT_TEXT)
}

/// The layout of the facts and the items: stacked, or side by side on a short screen.
struct Body {
    width: f32,
    /// The height needed to show every item.
    height: f32,
    /// The room for the facts, in columns of equal width.
    facts_size: eframe::egui::Vec2,
    fact_columns: usize,
    item_columns: usize,
    is_side_by_side: bool,
}

impl Body {
    /// `min_width` is in multiples of `Pen::unit`, and `max_width` is in points.
    fn new(pen: &Pen<'_>, menu: &Menu, max_width: f32, min_width: f32, is_low: bool) -> Self {
        let (unit, is_side_by_side) = (pen.unit, is_low && !menu.facts.is_empty());
        let (item_width, fact_width) = (items::width(pen, menu), fact_width(pen, menu));
        let has_two_columns =
            is_low && !is_side_by_side && menu.items.len() > 4 && item_width < 0.6 * max_width;
        let item_columns = 1 + usize::from(has_two_columns);
        let width = if is_side_by_side || has_two_columns {
            max_width
        } else {
            item_width.max(fact_width).max(min_width * unit).min(max_width)
        };
        let facts_width = if is_side_by_side {
            width - item_width.max(9.0 * unit).min(width / 2.0) - GAP * unit
        } else {
            width
        };
        let has_room_for_two = facts_width >= 2.0 * fact_width + GAP * unit;
        let is_long_list = menu.facts.len() > FEW_FACTS && !menu.has_heading;
        let fact_columns = if has_room_for_two && is_long_list { 2 } else { 1 };
        let fact_rows = menu.facts.len().div_ceil(fact_columns) as f32;
        let facts_size = vec2(facts_width, unit * (FACT_HEIGHT * fact_rows + fact_rows.min(0.4)));
        let items_height = items::row_height(pen) * menu.items.len().div_ceil(item_columns) as f32;
        let height = if is_side_by_side {
            items_height.max(facts_size.y)
        } else {
            items_height + facts_size.y
        };
        Self { width, height, facts_size, fact_columns, item_columns, is_side_by_side }
    }

    fn draw(&self, pen: &mut Pen<'_>, area: Rect, menu: &Menu, drawing: &mut Drawing) {
        let (gap, rows) = (GAP * pen.unit, menu.facts.len().div_ceil(self.fact_columns));
        let width = (self.facts_size.x + gap) / self.fact_columns as f32 - gap;
        let row_height = (FACT_HEIGHT * pen.unit).min(area.height() / rows.max(1) as f32);
        for (index, (label, value)) in menu.facts.iter().enumerate() {
            let corner = area.min
                + vec2((index / rows) as f32 * (width + gap), (index % rows) as f32 * row_height);
            let room = width
                - pen.text(corner, Align2::LEFT_TOP, label, FACT_TEXT, FAINT).width()
                - gap / 2.0;
            pen.fitted(corner + vec2(width, 0.0), Align2::RIGHT_TOP, value, (FACT_TEXT, room), INK);
        }
        let rest = match self.is_side_by_side {
            true => area.with_min_x(area.left() + self.facts_size.x + gap),
            false => area.with_min_y(area.top() + self.facts_size.y),
        };
        items::draw(pen, rest, menu, self.item_columns, drawing);
    }
}
