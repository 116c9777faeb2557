//! A line chart.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::symbols::Marker;
use ratatui::text::Line;
use ratatui::widgets::{self, Axis, Dataset, GraphType, Widget};
use tetris_app::present::{self, Chart};

use super::palette::Palette;
use super::text::put;

pub fn draw(buffer: &mut Buffer, palette: &Palette, area: Rect, chart: &Chart) {
    put(buffer, area, 0, Line::styled(&*chart.title, palette.faint()).centered());
    let area = Rect { y: area.y + 1, ..area }.intersection(area).intersection(buffer.area);
    let axis = |axis: &present::Axis| {
        Axis::default().bounds(axis.ends()).labels(axis.labels()).style(palette.faint())
    };
    // With more labels than this, the widget puts some of them in the wrong places.
    let most_labels = [3, 3];
    let ([x, y], is_ascii) = (chart.axes(most_labels), !palette.has_unicode());
    let line =
        Dataset::default().data(&chart.points).graph_type(GraphType::Line).style(palette.accent());
    let line = line.marker(if is_ascii { Marker::Dot } else { Marker::Braille });
    widgets::Chart::new(vec![line]).x_axis(axis(&x)).y_axis(axis(&y)).render(area, buffer);
    // The widget can only draw its dots and axes in Unicode, so swap them for ASCII if needed.
    for place in area.positions().filter(|_| is_ascii) {
        let plain = [("•", "*"), ("─", "-"), ("│", "|"), ("└", "+")];
        let found = plain.into_iter().find(|(fancy, _)| buffer[place].symbol() == *fancy);
        found.into_iter().for_each(|(_, letter)| _ = buffer[place].set_symbol(letter));
    }
}
