//! The menu, as a whole page or as a dialog over a game.

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Rect, Size};
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use ratatui::widgets::{Clear, Widget};
use tetris_app::{Item, Menu};

use super::palette::Palette;
use super::text::{frame, put, put_lines, put_pair, wrapped};
use super::{chart, logo};

const PAGE_WIDTH: u16 = 76;
const HINT_ROWS: u16 = 2;
const DIALOG_LEAD_WIDTH: u16 = 44;
const CHART_ROWS: std::ops::RangeInclusive<u16> = 6..=16;
const ITEMS_UNDER_A_CHART: usize = 5;
const COLUMN_GAP: u16 = 4;

pub fn draw_page(buffer: &mut Buffer, palette: &Palette, screen: Rect, menu: &Menu) {
    let column = screen.centered_horizontally(Constraint::Length(PAGE_WIDTH));
    let has_logo = menu.is_home && column.width >= logo::WIDTH && screen.height >= 20;
    let title_rows = if has_logo { logo::HEIGHT } else { 1 };
    let foot_rows = match screen.height {
        ..12 => 0,
        _ if menu.items.iter().all(|item| item.hint.is_empty()) && !menu.charts.is_empty() => 1,
        _ => 2 + HINT_ROWS,
    };
    let rows = screen.height.saturating_sub(title_rows + foot_rows);
    // Charts get the rows left after the facts and a few items. If that is too few rows for a
    // readable chart, the charts are not drawn.
    let (charts, text_rows) = (
        menu.charts.len() as u16,
        menu.facts.len() + 2 + menu.items.len().min(ITEMS_UNDER_A_CHART),
    );
    let chart_rows = rows
        .saturating_sub(text_rows as u16)
        .checked_div(charts)
        .unwrap_or(0)
        .min(*CHART_ROWS.end());
    let chart_rows = if CHART_ROWS.contains(&chart_rows) { chart_rows } else { 0 };
    let body = Body::new(menu, column.width, rows - charts * chart_rows, 36);
    let top_rows = title_rows + charts * chart_rows;
    let area =
        column.centered_vertically(Constraint::Length(top_rows + body.size.height + foot_rows));
    for (chart, index) in menu.charts.iter().zip(0..).filter(|_| chart_rows > 0) {
        chart::draw(
            buffer,
            palette,
            Rect { y: area.y + title_rows + index * chart_rows, height: chart_rows, ..area },
            chart,
        );
    }
    if has_logo {
        logo::draw(buffer, palette, area);
    } else {
        put(buffer, area, 0, Line::styled(&*menu.title, palette.accent()).centered());
    }
    body.draw(buffer, palette, Rect { y: area.y + top_rows, height: body.size.height, ..area });
    if foot_rows > HINT_ROWS {
        let hint =
            wrapped(menu.hint(), area.width, Style::new()).into_iter().take(HINT_ROWS.into());
        put_lines(buffer, area, area.height - 1 - HINT_ROWS, hint);
    }
    if foot_rows > 0 {
        put(buffer, area, area.height - 1, Line::styled(menu.key_help, palette.faint()).centered());
    }
}

pub fn draw_dialog(buffer: &mut Buffer, palette: &Palette, over: Rect, menu: &Menu) {
    let body = Body::new(
        menu,
        buffer.area.width.saturating_sub(4),
        buffer.area.height.saturating_sub(3),
        20,
    );
    // Put results beside the field if there is room, so that the final board stays visible.
    let beside = Rect { x: over.right(), ..buffer.area }.intersection(buffer.area);
    let mut over = over;
    if !menu.facts.is_empty() && beside.width >= body.size.width + 6 {
        Clear.render(beside, buffer);
        over = Rect { x: beside.x, width: body.size.width + 8, ..over };
    }
    let inside = frame(buffer, palette, over, Size { height: body.size.height + 1, ..body.size });
    put(buffer, inside, 0, Line::styled(&*menu.title, palette.accent()).centered());
    body.draw(buffer, palette, Rect { y: inside.y + 1, ..inside }.intersection(inside));
}

/// The layout of everything under a menu's title. When there are too few rows, the facts go in two
/// columns and the items scroll.
struct Body<'a> {
    menu: &'a Menu,
    size: Size,
    lead: Vec<Line<'static>>,
    fact_rows: u16,
    fact_width: u16,
    item_rows: u16,
    item_width: u16,
}

impl<'a> Body<'a> {
    fn new(menu: &'a Menu, max_width: u16, max_rows: u16, min_width: u16) -> Self {
        let pair = |label: &str, value: &str| {
            (Span::raw(label).width() + 2 + Span::raw(value).width()).min(999) as u16
        };
        let widest =
            |widths: &mut dyn Iterator<Item = u16>| widths.fold(min_width, u16::max).min(max_width);
        let fact_width = widest(&mut menu.facts.iter().map(|(label, value)| pair(label, value)));
        let item_width =
            widest(&mut menu.items.iter().map(|item| 2 + pair(&item.label, item.value_or_keys())));

        let items = menu.items.len().min(999) as u16;
        let lead_width = if menu.is_dialog { max_width.min(DIALOG_LEAD_WIDTH) } else { max_width };
        let mut lead = wrapped(&menu.lead, lead_width, Style::new());
        lead.truncate(usize::from(max_rows.saturating_sub(4)));
        let rows = max_rows.saturating_sub(lead.len() as u16 + 1);
        let least_items =
            if menu.is_dialog { items } else { items.min(ITEMS_UNDER_A_CHART as u16) };
        let (facts, room) = (menu.facts.len() as u16, rows.saturating_sub(least_items + 1));
        let columns = if facts > room && 2 * fact_width + COLUMN_GAP <= max_width { 2 } else { 1 };
        let fact_rows = facts.div_ceil(columns).min(room);
        let item_rows = items.min(rows - fact_rows - fact_rows.min(1));

        let width = (columns * (fact_width + COLUMN_GAP) - COLUMN_GAP).max(item_width);
        // A dialog has a frame, so it must be at least as wide as its lead text.
        let width = lead
            .iter()
            .filter(|_| menu.is_dialog)
            .fold(width, |width, line| width.max(line.width() as u16));
        let height = lead.len() as u16 + 1 + fact_rows + fact_rows.min(1) + item_rows;
        let item_width = if columns == 1 { width } else { item_width };
        let fact_width = if columns == 1 { width } else { fact_width };
        Self {
            menu,
            size: Size::new(width, height),
            lead,
            fact_rows,
            fact_width,
            item_rows,
            item_width,
        }
    }

    fn draw(&self, buffer: &mut Buffer, palette: &Palette, area: Rect) {
        put_lines(buffer, area, 0, self.lead.iter().cloned());
        let first_row = self.lead.len() as u16 + 1;
        let facts = area.centered_horizontally(Constraint::Length(self.size.width));
        for (column, x) in self
            .menu
            .facts
            .chunks(self.fact_rows.max(1).into())
            .zip([facts.x, facts.right().saturating_sub(self.fact_width)])
        {
            for ((label, value), row) in column.iter().zip(first_row..first_row + self.fact_rows) {
                put_pair(
                    buffer,
                    Rect { x, width: self.fact_width, ..facts },
                    row,
                    (label, palette.faint()),
                    (value, palette.strong()),
                );
            }
            if self.fact_width == self.size.width {
                break;
            }
        }

        let (items, shown) = (&self.menu.items, usize::from(self.item_rows));
        let first = self.menu.selected.saturating_sub(shown / 2).min(items.len() - shown);
        let column = area.centered_horizontally(Constraint::Length(self.item_width));
        for (index, row) in (first..first + shown).zip(self.size.height - self.item_rows..) {
            draw_item(buffer, palette, column, row, &items[index], index == self.menu.selected);
        }
    }
}

fn draw_item(
    buffer: &mut Buffer,
    palette: &Palette,
    area: Rect,
    row: u16,
    item: &Item,
    is_selected: bool,
) {
    let label = format!("{} {}", if is_selected { '>' } else { ' ' }, item.label);
    let value = if is_selected && item.is_adjustable {
        format!("< {} >", item.value)
    } else {
        item.value_or_keys().to_owned()
    };
    let (label_style, value_style) = match is_selected {
        true => (palette.accent(), palette.accent()),
        false if item.is_adjustable => (Style::new(), palette.strong()),
        false => (Style::new(), palette.faint()),
    };
    put_pair(buffer, area, row, (&label, label_style), (&value, value_style));
}
