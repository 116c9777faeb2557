//! Lays out a scene's seats as large as they fit, clear of the buttons and the text around them.

use eframe::egui::{Rect, pos2, vec2};
use tetris_app::present::{Scene, Seat, rows_of_sky};

use super::seat::{self, Field};
use super::style::{ACCENT, FAINT, Pen};

/// These four sizes are in multiples of `Pen::unit`.
pub const HEIGHT: f32 = 23.0;
const PANEL_WIDTHS: [f32; 2] = [2.6, 4.4];
const GAPS: f32 = 1.8;
pub const HELP_WIDTH: f32 = 7.0;

/// If two equal seats would make the unit smaller than this many points, a duel's second seat
/// shrinks to a field without panels, to leave room for the first.
const LEAST_UNIT_FOR_EQUAL_SEATS: f32 = 14.0;
const BARE_SEAT_SHARE: f32 = 0.22;

/// The size of a note's text, in multiples of the window's `Pen::unit`.
const NOTE_TEXT: f32 = 0.5;
/// A margin beside the seats holds the note if it is this many characters wide.
const LEAST_LETTERS_IN_A_MARGIN: f32 = 20.0;

/// Where the seats go. Widths are in points.
pub struct Layout {
    pub room: Rect,
    /// For the second seat of a duel, if that is only a field.
    pub bare_room: Option<Rect>,
    pub unit: f32,
    /// The room for names under the fields, in multiples of `unit`.
    foot: f32,
    pub panel_width: f32,
    pub seat_width: f32,
    pub left: f32,
    pub has_help: bool,
}

impl Layout {
    fn within(pen: &Pen<'_>, room: Rect, scene: &Scene<'_>) -> Self {
        let view = &scene.seats[0].view;
        let field_width = (HEIGHT - 1.0) * f32::from(view.width())
            / f32::from(view.height() + rows_of_sky(view.rules()));
        // A very wide field shrinks before the text beside it does.
        let least_width = field_width.min(14.0) + GAPS + 2.0 * PANEL_WIDTHS[0];
        let has_bare_seat =
            scene.seats.len() == 2 && room.width() / 2.0 / least_width < LEAST_UNIT_FOR_EQUAL_SEATS;
        let (room, bare_room) = room.split_left_right_at_fraction(if has_bare_seat {
            1.0 - BARE_SEAT_SHARE
        } else {
            1.0
        });
        let seats = if has_bare_seat { 1.0 } else { scene.seats.len() as f32 };
        let foot = if scene.seats[0].name.is_some() { 0.6 } else { 0.0 };
        let unit =
            (room.height() / (HEIGHT + foot)).min(room.width() / seats / least_width).max(1.0);

        let each = room.width() / seats / unit;
        let panel = ((each - field_width - GAPS) / 2.0).clamp(PANEL_WIDTHS[0], PANEL_WIDTHS[1]);
        let seat_width = (field_width + GAPS + 2.0 * panel).min(each) * unit;
        let spare = room.width() - seats * seat_width;
        let has_help = !pen.is_for_fingers && spare >= HELP_WIDTH * unit;
        let left = room.left()
            + if has_help { (spare / 2.0).min(spare - HELP_WIDTH * unit) } else { spare / 2.0 };
        let bare_room = has_bare_seat.then_some(bare_room);
        Self { room, bare_room, unit, foot, panel_width: panel * unit, seat_width, left, has_help }
    }

    /// Like `within`, but keeps the seats from running under the buttons in the screen's corners.
    fn clear_of_corners(pen: &Pen<'_>, screen: Rect, room: Rect, scene: &Scene<'_>) -> Self {
        let (layout, corner) = (Self::within(pen, room, scene), pen.corner_area(screen));
        let has_corner_button = scene.timeline.is_none() && !scene.is_only_watched;
        let field = layout.field(pen, 0, &scene.seats[0]);
        let panels_corner = seat::panels_corner(field, layout.panel_width, layout.unit);
        match has_corner_button
            && panels_corner.x < corner.right()
            && panels_corner.y < corner.bottom()
        {
            true => {
                let overlap = corner.bottom() - panels_corner.y;
                Self::within(pen, room.with_min_y(room.top() + 2.0 * overlap), scene)
            }
            false => layout,
        }
    }

    pub fn field(&self, pen: &Pen<'_>, index: usize, seat: &Seat<'_>) -> Field {
        let centre = pos2(
            self.left + self.seat_width * (index as f32 + 0.5),
            self.room.center().y - self.unit * (0.2 + self.foot),
        );
        let width = self.seat_width - GAPS * self.unit - 2.0 * self.panel_width;
        let area = Rect::from_center_size(centre, vec2(width, (HEIGHT - 1.0) * self.unit));
        Field::within(area, &seat.view, pen.painter.pixels_per_point())
    }
}

/// Draws two players' keys at the bottom of `room`, and returns what is left of it.
fn keys_of_two_players(pen: &Pen<'_>, room: Rect, scene: &Scene<'_>) -> Rect {
    let text = |seat: &Seat<'_>| {
        // No-break spaces keep each action on one line with its keys.
        let group = |(label, keys)| format!("{label}: {keys}").replace(' ', "\u{a0}");
        let groups = Vec::from_iter(seat.keys.iter().cloned().map(group));
        pen.wrapped(&groups.join("  "), 0.4, FAINT, room.width() / 2.0 - pen.unit / 2.0)
    };
    let texts = Vec::from_iter(scene.seats.iter().filter(|seat| !seat.keys.is_empty()).map(text));
    let height = texts.iter().map(|text| text.size().y + 0.1 * pen.unit).fold(0.0, f32::max);
    let rest = room.with_max_y(room.bottom() - height);
    for (text, across) in texts.into_iter().zip([0.25, 0.75]) {
        pen.painter.galley(rest.lerp_inside(vec2(across, 1.0)), text, FAINT);
    }
    rest
}

/// Draws the note where it covers nothing, and lays the seats out around it. It goes in the left
/// margin if it fits there, and otherwise under the seats.
fn layout_with_note(pen: &Pen<'_>, (screen, room): (Rect, Rect), scene: &Scene<'_>) -> Layout {
    let (layout, note) =
        (Layout::clear_of_corners(pen, screen, room, scene), scene.note.unwrap_or_default());
    // Touch buttons take the lower part of the margin when `room` has been narrowed for them.
    let bottom = if room.left() > screen.left() {
        screen.bottom() - 0.75 * (room.left() - screen.left())
    } else {
        room.bottom()
    };
    let margin =
        Rect::from_min_max(pen.corner_area(screen).left_bottom(), pos2(layout.left, bottom));
    let text = pen.wrapped(note, NOTE_TEXT, ACCENT, margin.width());
    if margin.width() >= LEAST_LETTERS_IN_A_MARGIN * pen.letter_width(NOTE_TEXT)
        && text.size().y <= margin.height()
    {
        pen.painter.galley(margin.center() - vec2(0.0, text.size().y / 2.0), text, ACCENT);
        return layout;
    }
    // Where notes come and go all the time, their room is kept free so that the field stays still.
    let kept_free = match scene {
        _ if !scene.drill_buttons.is_empty() => "\n",
        _ if scene.is_only_watched => " ",
        _ if note.is_empty() => return layout,
        _ => "",
    };
    let [text, kept_free] = [note, kept_free]
        .map(|text| pen.wrapped(text, NOTE_TEXT, ACCENT, room.width() - pen.unit / 2.0));
    let top = room.bottom() - text.size().y.max(kept_free.size().y);
    pen.painter.galley(pos2(room.center().x, top), text, ACCENT);
    Layout::clear_of_corners(pen, screen, room.with_max_y(top), scene)
}

/// Draws the text that goes around the seats, and lays them out in what is left of `room`.
pub fn around_text(pen: &Pen<'_>, (screen, room): (Rect, Rect), scene: &Scene<'_>) -> Layout {
    layout_with_note(pen, (screen, keys_of_two_players(pen, room, scene)), scene)
}
