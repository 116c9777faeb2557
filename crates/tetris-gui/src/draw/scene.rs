//! A game or a replay: the seats as large as they fit, and the key help if there is room.

use eframe::egui::{Align2, Rect, pos2, vec2};
use tetris_app::present::Scene;
use tetris_app::settings::Settings;

use super::effects;
use super::layout::{self, HEIGHT, HELP_WIDTH};
use super::seat::{self, Field};
use super::style::{ACCENT, EDGE, FAINT, INK, NIGHT, Pen};

/// Draws the scene in `room`, which is the part of `screen` that the buttons leave. Returns whether
/// anything is animating.
pub fn draw(
    pen: &mut Pen<'_>,
    (screen, room): (Rect, Rect),
    scene: &Scene<'_>,
    settings: &Settings,
) -> bool {
    let layout = layout::around_text(pen, (screen, room), scene);
    let outer_unit = std::mem::replace(&mut pen.unit, layout.unit);
    let (full_seats, bare_seat) =
        scene.seats.split_at(if layout.bare_room.is_some() { 1 } else { scene.seats.len() });

    let has_motion = settings.effects && !settings.reduced_motion;
    for (index, seat) in full_seats.iter().enumerate() {
        let mut field = layout.field(pen, index, seat);
        seat::draw_panels(pen, field, layout.panel_width, seat, settings.theme);
        if has_motion {
            field.area =
                field.area.translate(vec2(0.0, effects::knock(seat.feedback) * field.side));
        }
        seat::draw_field(pen, field, seat, settings.theme);
        if has_motion {
            effects::draw(pen, field, seat.feedback, settings.theme.look_under(seat.view.rules()));
        }
        if settings.effects {
            effects::banner(pen, field, seat.feedback);
        }
        if let Some(count) = scene.countdown {
            pen.painter.circle(field.area.center(), pen.unit * 1.9, NIGHT, (pen.unit * 0.08, EDGE));
            pen.text(field.area.center(), Align2::CENTER_CENTER, &count.to_string(), 2.2, ACCENT);
        }
    }
    for (seat, bare_room) in bare_seat.iter().zip(layout.bare_room) {
        let field = Field::within(
            bare_room.shrink2(vec2(0.45, 1.0) * pen.unit),
            &seat.view,
            pen.painter.pixels_per_point(),
        );
        seat::draw_field(pen, field, seat, settings.theme);
    }
    if layout.has_help {
        let left = layout.left + full_seats.len() as f32 * layout.seat_width;
        let corner = pos2(left, layout.room.center().y - 9.2 * pen.unit);
        help(pen, Rect::from_min_size(corner, vec2(HELP_WIDTH, HEIGHT) * pen.unit), scene);
    }
    pen.unit = outer_unit;
    has_motion && scene.seats.iter().any(|seat| effects::are_moving(seat.feedback))
}

fn help(pen: &Pen<'_>, area: Rect, scene: &Scene<'_>) {
    let area = area.shrink2(vec2(pen.unit * 0.5, 0.0));
    pen.fitted(area.left_top(), Align2::LEFT_TOP, &scene.title, (0.52, area.width()), INK);
    for (row, (label, keys)) in scene.help.iter().enumerate() {
        let down = vec2(0.0, pen.unit * (1.2 + 0.75 * row as f32));
        pen.text(area.left_top() + down, Align2::LEFT_TOP, label, 0.45, FAINT);
        pen.fitted(
            area.right_top() + down,
            Align2::RIGHT_TOP,
            keys,
            (0.45, area.width() * 0.52),
            INK,
        );
    }
}
