//! A line chart.

use eframe::egui::{
    Align2, FontId, Id, Rect, Sense, TextStyle, Ui, UiBuilder, Vec2, Visuals, vec2,
};
use egui_plot::{AxisHints, GridInput, GridMark, Line, Plot, Points};
use tetris_app::present::{Axis, Chart};

use super::style::{ACCENT, EDGE, FAINT, Pen, WELL};

/// The least room for each label on the x and y axes, in multiples of a character's width.
const LABEL_ROOM: [f32; 2] = [9.0, 3.0];
/// With more points than this, dots would merge and hide the line.
const MAX_DOTS: usize = 60;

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
    let room = area.size() / pen.letter_width(0.45);
    let [x, y] =
        chart.axes([0, 1].map(|axis| (room[axis] / LABEL_ROOM[axis] - 1.0).min(7.0) as usize));
    // The margins leave room for the labels at the ends of each axis.
    let margin = vec2(3.0, 1.2) / (room - vec2(12.0, 5.5)).max(Vec2::splat(3.0));
    Plot::new(&chart.title)
        .width(area.width())
        .height(area.height())
        .sense(Sense::hover())
        .include_x(x.ends()[0])
        .include_x(x.ends()[1])
        .include_y(y.ends()[0])
        .include_y(y.ends()[1])
        .set_margin_fraction(margin)
        .allow_zoom(false)
        .allow_scroll(false)
        .allow_axis_zoom_drag(false)
        .show_x(false)
        .show_y(false)
        .grid_color(EDGE)
        .x_grid_spacer(grid(&x))
        .y_grid_spacer(grid(&y))
        .custom_x_axes(vec![labelled(AxisHints::new_x(), &x)])
        .custom_y_axes(vec![labelled(AxisHints::new_y(), &y)])
        .show(&mut ui, |plot| {
            let points = Vec::from_iter(chart.points.iter().map(|&(x, y)| [x, y]));
            if points.len() <= MAX_DOTS {
                plot.points(Points::new("", points.clone()).color(ACCENT).radius(pen.unit / 8.0));
            }
            plot.line(Line::new("", points).color(ACCENT).width(pen.unit / 12.0));
        });
}

fn grid(axis: &Axis) -> impl Fn(GridInput) -> Vec<GridMark> {
    let step_size = axis.values[1] - axis.values[0];
    move |_| axis.values.iter().map(|&value| GridMark { value, step_size }).collect()
}

/// Labels every grid line. By default, `egui_plot` hides the labels of a small chart.
fn labelled<'a>(hints: AxisHints<'a>, axis: &'a Axis) -> AxisHints<'a> {
    hints.label_spacing(0.0..=1.0).formatter(|mark, _| axis.unit.text(mark.value))
}
