//! A game or a replay: the seats as large as they fit, and the key help if there is room.

use eframe::egui::{Align2, Rect, pos2, vec2};
use tetris_app::{Scene, Setting, Settings};

use super::effects;
use super::seat::{self, Field};
use super::style::{ACCENT, EDGE, FAINT, INK, NIGHT, Pen};

/// In units.
const HEIGHT: f32 = 23.0;
const PANEL_WIDTHS: [f32; 2] = [2.6, 4.4];
const GAPS: f32 = 1.8;
const HELP_WIDTH: f32 = 7.0;

/// Returns whether anything is moving.
pub fn draw(
    pen: &mut Pen<'_>,
    room: Rect,
    scene: &Scene<'_>,
    settings: &Settings,
    wants_help: bool,
) -> bool {
    let (view, seats, outer_unit) = (&scene.seats[0].view, scene.seats.len() as f32, pen.unit);
    let field_width =
        (HEIGHT - 1.0) * f32::from(view.width()) / f32::from(view.height() + seat::SKY);
    // A very wide field gives way before the text beside it does.
    let least_width = field_width.min(14.0) + GAPS + 2.0 * PANEL_WIDTHS[0];
    pen.unit = (room.height() / HEIGHT).min(room.width() / seats / least_width).max(1.0);
    let each = room.width() / seats / pen.unit;
    let panel = ((each - field_width - GAPS) / 2.0).clamp(PANEL_WIDTHS[0], PANEL_WIDTHS[1]);
    let seat_width = (field_width + GAPS + 2.0 * panel).min(each) * pen.unit;
    let has_help = wants_help && room.width() - seats * seat_width >= HELP_WIDTH * pen.unit;
    let spare = room.width() - seats * seat_width;
    let left = room.left()
        + if has_help { (spare / 2.0).min(spare - HELP_WIDTH * pen.unit) } else { spare / 2.0 };

    let has_motion = settings.is_on(Setting::Effects) && !settings.is_on(Setting::ReducedMotion);
    for (index, seat) in scene.seats.iter().enumerate() {
        let centre =
            pos2(left + seat_width * (index as f32 + 0.5), room.center().y - pen.unit * 0.2);
        let size = vec2(seat_width - (GAPS + 2.0 * panel) * pen.unit, (HEIGHT - 1.0) * pen.unit);
        let mut field = Field::within(
            Rect::from_center_size(centre, size),
            &seat.view,
            pen.painter.pixels_per_point(),
        );
        seat::draw_panels(pen, field, panel * pen.unit, seat, settings.theme());
        if has_motion {
            field.area =
                field.area.translate(vec2(0.0, effects::knock(seat.feedback) * field.side));
        }
        seat::draw_field(pen, field, seat, settings.theme());
        if has_motion {
            effects::draw(pen, field, seat.feedback, settings.theme());
        }
        if settings.is_on(Setting::Effects) {
            effects::banner(pen, field, seat.feedback);
        }
        if let Some(count) = scene.countdown {
            pen.painter.circle(field.area.center(), pen.unit * 1.9, NIGHT, (pen.unit * 0.08, EDGE));
            pen.text(field.area.center(), Align2::CENTER_CENTER, &count.to_string(), 2.2, ACCENT);
        }
    }
    if has_help {
        help(
            pen,
            Rect::from_min_size(
                pos2(left + seats * seat_width, room.center().y - 9.2 * pen.unit),
                vec2(HELP_WIDTH, HEIGHT) * pen.unit,
            ),
            scene,
        );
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
