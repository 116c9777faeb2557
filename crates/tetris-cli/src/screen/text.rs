//! Text helpers that clip at the edge of the screen instead of panicking.

use ratatui::buffer::Buffer;
use ratatui::layout::{Rect, Size};
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use ratatui::widgets::{Block, Clear, Padding, Widget};

use super::palette::Palette;

/// Writes a line on row `row` of `area`. Does nothing if the area has no such row.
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
    let room = area.width.saturating_sub(Span::raw(value.0).width() as u16 + 1);
    put(buffer, Rect { width: room, ..area }, row, Span::styled(label.0, label.1));
    put(buffer, area, row, Line::from(Span::styled(value.0, value.1)).right_aligned());
}

/// Clears and frames a box centred on `over`, with room for `inside`. Returns the inner area.
pub fn frame(buffer: &mut Buffer, palette: &Palette, over: Rect, inside: Size) -> Rect {
    let (width, height) = (inside.width + 4, inside.height + 2);
    let x = (over.x + over.width / 2).saturating_sub(width / 2);
    let y = (over.y + over.height / 2).saturating_sub(height / 2);
    let area = Rect { x, y, width, height }.clamp(buffer.area);
    let frame = Block::bordered().border_set(palette.border()).padding(Padding::horizontal(1));
    Clear.render(area, buffer);
    (&frame).render(area, buffer);
    frame.inner(area)
}

/// Wraps text into centred lines, breaking between words where possible.
pub fn wrapped(text: &str, width: u16, style: Style) -> Vec<Line<'static>> {
    let lines =
        textwrap::wrap(text, usize::from(width.max(1))).into_iter().filter(|line| !line.is_empty());
    lines.map(|line| Line::styled(line.into_owned(), style).centered()).collect()
}

pub fn put_lines<'a>(
    buffer: &mut Buffer,
    area: Rect,
    first_row: u16,
    lines: impl IntoIterator<Item = Line<'a>>,
) {
    (first_row..area.height).zip(lines).for_each(|(row, line)| put(buffer, area, row, line));
}
