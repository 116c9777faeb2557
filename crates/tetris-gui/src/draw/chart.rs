//! A line chart.

use eframe::egui::{Align2, FontId, Id, Rect, Sense, TextStyle, Ui, UiBuilder, Visuals};
use egui_plot::{Line, Plot};
use tetris_app::present::{Chart, Unit};

use super::style::{ACCENT, FAINT, Pen, WELL};

pub fn draw(pen: &Pen<'_>, area: Rect, chart: &Chart) {
    pen.fitted(area.center_top(), Align2::CENTER_TOP, &chart.title, (0.5, area.width()), FAINT);
    let area =
        area.with_min_y(area.top() + 0.75 * pen.unit).with_max_y(area.bottom() - 0.2 * pen.unit);
    if area.size().min_elem() < 2.0 * pen.unit {
        return;
    }
    let builder = UiBuilder::new().max_rect(area).layer_id(pen.ui.layer_id());
    let mut ui = Ui::new(pen.ui.ctx().clone(), Id::unique(&chart.title), builder);
    ui.style_mut().visuals =
        Visuals { extreme_bg_color: WELL, override_text_color: Some(FAINT), ..Visuals::dark() };
    ui.style_mut()
        .text_styles
        .insert(TextStyle::Body, FontId::monospace(pen.letter_width(0.45) / super::style::LETTER));
    // Counts and seconds are whole numbers, so fractional grid lines get no label.
    let label = |unit: Unit, value: f64| match value >= 0.0
        && (unit == Unit::Rate || value.fract() == 0.0)
    {
        true => unit.text(value),
        false => String::new(),
    };
    let [x, y] = chart.bounds();
    let plot =
        Plot::new(&chart.title).width(area.width()).height(area.height()).sense(Sense::hover());
    plot.include_x(x[0])
        .include_x(x[1])
        .include_y(y[0])
        .include_y(y[1])
        .allow_zoom(false)
        .allow_scroll(false)
        .allow_axis_zoom_drag(false)
        .show_x(false)
        .show_y(false)
        .x_axis_formatter(|mark, _| label(chart.x_unit, mark.value))
        .y_axis_formatter(|mark, _| label(chart.y_unit, mark.value))
        .show(&mut ui, |plot| {
            let points = Vec::from_iter(chart.points.iter().map(|&(x, y)| [x, y]));
            plot.line(Line::new("", points).color(ACCENT).width(pen.unit / 12.0));
        });
}
