//! Text that is cut off, and never panics, at the edge of the screen.

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Rect};
use ratatui::style::Style;
use ratatui::text::Line;
use ratatui::widgets::{Block, Clear, Padding, Paragraph, Widget};

use super::Look;

/// Writes on row `row` of an area, if it has so many.
pub fn put<'a>(buffer: &mut Buffer, area: Rect, row: u16, line: impl Into<Line<'a>>) {
    if row < area.height {
        line.into()
            .render(Rect { y: area.y + row, height: 1, ..area }.intersection(buffer.area), buffer);
    }
}

/// A label at the left of a row, and its value at the right.
pub fn put_pair(
    buffer: &mut Buffer,
    area: Rect,
    row: u16,
    label: (&str, Style),
    value: (&str, Style),
) {
    put(buffer, area, row, Line::styled(value.0, value.1).right_aligned());
    put(buffer, area, row, ratatui::text::Span::styled(label.0, label.1));
}

/// Lines in a frame, over the middle of an area.
pub fn dialog(buffer: &mut Buffer, look: &Look, over: Rect, lines: Vec<Line<'_>>) {
    let width = lines.iter().map(Line::width).max().unwrap_or(0) as u16 + 4;
    let height = lines.len() as u16 + 2;
    let around = Rect {
        x: (over.x + over.width / 2).saturating_sub(width / 2),
        y: (over.y + over.height / 2).saturating_sub(height / 2),
        width,
        height,
    };
    let area = around.clamp(buffer.area);
    let frame = Block::bordered().border_set(look.border()).padding(Padding::horizontal(1));
    Clear.render(area, buffer);
    Paragraph::new(lines).centered().block(frame).render(area, buffer);
}

/// Wrapped text in the middle of the whole screen.
pub fn notice(buffer: &mut Buffer, text: &str) {
    let rows = (text.len() as u16).div_ceil(buffer.area.width.max(1)) + 2;
    let area = buffer.area.centered_vertically(Constraint::Length(rows));
    Paragraph::new(text)
        .centered()
        .wrap(ratatui::widgets::Wrap { trim: true })
        .render(area, buffer);
}
