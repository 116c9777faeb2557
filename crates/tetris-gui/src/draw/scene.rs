//! A game or a replay: the seats as large as they fit, and the key help if there is room.

use eframe::egui::{Align2, Rect, pos2, vec2};
use tetris_app::present::Scene;
use tetris_app::settings::Settings;

use super::effects;
use super::seat::{self, Field};
use super::style::{ACCENT, EDGE, FAINT, INK, NIGHT, Pen};

/// These four sizes are in multiples of `Pen::unit`.
const HEIGHT: f32 = 23.0;
const PANEL_WIDTHS: [f32; 2] = [2.6, 4.4];
const GAPS: f32 = 1.8;
const HELP_WIDTH: f32 = 7.0;

/// If two equal seats would make the unit smaller than this many points, a duel's second seat
/// shrinks to a field without panels, to leave room for the first.
const LEAST_UNIT_FOR_EQUAL_SEATS: f32 = 14.0;
const BARE_SEAT_SHARE: f32 = 0.22;

/// Draws the scene, and returns whether anything is animating.
pub fn draw(pen: &mut Pen<'_>, room: Rect, scene: &Scene<'_>, settings: &Settings) -> bool {
    let (view, outer_unit) = (&scene.seats[0].view, pen.unit);
    let field_width =
        (HEIGHT - 1.0) * f32::from(view.width()) / f32::from(view.height() + seat::SKY);
    // A very wide field shrinks before the text beside it does.
    let least_width = field_width.min(14.0) + GAPS + 2.0 * PANEL_WIDTHS[0];
    let has_bare_seat =
        scene.seats.len() == 2 && room.width() / 2.0 / least_width < LEAST_UNIT_FOR_EQUAL_SEATS;
    let (room, bare_room) =
        room.split_left_right_at_fraction(if has_bare_seat { 1.0 - BARE_SEAT_SHARE } else { 1.0 });
    let (full_seats, bare_seat) =
        scene.seats.split_at(if has_bare_seat { 1 } else { scene.seats.len() });
    let seats = full_seats.len() as f32;
    // A duel has its names under the fields.
    let foot = if scene.seats[0].name.is_some() { 0.6 } else { 0.0 };
    pen.unit = (room.height() / (HEIGHT + foot)).min(room.width() / seats / least_width).max(1.0);

    let each = room.width() / seats / pen.unit;
    let panel = ((each - field_width - GAPS) / 2.0).clamp(PANEL_WIDTHS[0], PANEL_WIDTHS[1]);
    let seat_width = (field_width + GAPS + 2.0 * panel).min(each) * pen.unit;
    let spare = room.width() - seats * seat_width;
    let has_help = !pen.is_for_fingers && spare >= HELP_WIDTH * pen.unit;
    let left = room.left()
        + if has_help { (spare / 2.0).min(spare - HELP_WIDTH * pen.unit) } else { spare / 2.0 };

    let has_motion = settings.effects && !settings.reduced_motion;
    for (index, seat) in full_seats.iter().enumerate() {
        let centre = pos2(
            left + seat_width * (index as f32 + 0.5),
            room.center().y - pen.unit * (0.2 + foot),
        );
        let size = vec2(seat_width - (GAPS + 2.0 * panel) * pen.unit, (HEIGHT - 1.0) * pen.unit);
        let mut field = Field::within(
            Rect::from_center_size(centre, size),
            &seat.view,
            pen.painter.pixels_per_point(),
        );
        seat::draw_panels(pen, field, panel * pen.unit, seat, settings.theme);
        if has_motion {
            field.area =
                field.area.translate(vec2(0.0, effects::knock(seat.feedback) * field.side));
        }
        seat::draw_field(pen, field, seat, settings.theme);
        if has_motion {
            effects::draw(pen, field, seat.feedback, settings.theme);
        }
        if settings.effects {
            effects::banner(pen, field, seat.feedback);
        }
        if let Some(count) = scene.countdown {
            pen.painter.circle(field.area.center(), pen.unit * 1.9, NIGHT, (pen.unit * 0.08, EDGE));
            pen.text(field.area.center(), Align2::CENTER_CENTER, &count.to_string(), 2.2, ACCENT);
        }
    }
    for seat in bare_seat {
        let field = Field::within(
            bare_room.shrink2(vec2(0.45, 1.0) * pen.unit),
            &seat.view,
            pen.painter.pixels_per_point(),
        );
        seat::draw_field(pen, field, seat, settings.theme);
    }
    if has_help {
        let corner = pos2(left + seats * seat_width, room.center().y - 9.2 * pen.unit);
        help(pen, Rect::from_min_size(corner, vec2(HELP_WIDTH, HEIGHT) * pen.unit), scene);
    }
    if let Some(note) = scene.note {
        let text = pen.wrapped(note, 0.5, ACCENT, room.width());
        let area = Align2::CENTER_BOTTOM.anchor_size(room.center_bottom(), text.size());
        pen.painter.rect_filled(area, 0, NIGHT);
        pen.painter.galley(area.center_top(), text, ACCENT);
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
