//! The buttons around a game or a replay.

use eframe::egui::{Align2, Rect, Sense, Vec2, pos2, vec2};
use tetris_app::{Action, App, Key, Surface, Timeline, format_time};
use tetris_core::{Button, Rules};

use super::Click;
use super::style::{ACCENT, EDGE, FAINT, INK, PANEL, Pen};
use crate::input::Touches;

/// For each hand, two rows of three: the left steers, and the right turns and holds.
const HANDS: [[Option<(Action, &str)>; 6]; 2] = [
    [
        Some((Action::Undo, "undo")),
        Some((Action::Button(Button::HardDrop), "⇓")),
        Some((Action::Hint, "hint")),
        Some((Action::Button(Button::Left), "←")),
        Some((Action::Button(Button::SoftDrop), "↓")),
        Some((Action::Button(Button::Right), "→")),
    ],
    [
        None,
        Some((Action::Button(Button::HalfTurn), "180")),
        Some((Action::Button(Button::Hold), "hold")),
        None,
        Some((Action::Button(Button::Anticlockwise), "↺")),
        Some((Action::Button(Button::Clockwise), "↻")),
    ],
];

/// Returns the room that is left for the seats.
pub fn draw(pen: &mut Pen<'_>, screen: Rect, app: &App, touches: &mut Touches) -> Rect {
    let Some(scene) = app.scene() else { return screen };
    if let Some(timeline) = &scene.timeline {
        return replay_bar(pen, screen, timeline, app.surface() == Surface::Page);
    }
    if app.is_playing() {
        let size = vec2(2.4, 1.1) * pen.unit;
        pen.button(
            Rect::from_min_size(screen.min + Vec2::splat(pen.unit * 0.3), size),
            "Pause",
            Click::Back,
        );
    }
    if !touches.is_in_use {
        return screen;
    }
    let room = touch_buttons(screen, scene.seats[0].view.rules(), app.is_playing(), pen, touches);
    room.with_min_y(room.top() + if screen.aspect_ratio() < 1.0 { pen.unit } else { 0.0 })
}

fn touch_buttons(
    screen: Rect,
    rules: &Rules,
    are_shown: bool,
    pen: &Pen<'_>,
    touches: &mut Touches,
) -> Rect {
    let is_upright = screen.aspect_ratio() < 1.0;
    let side = if is_upright {
        (screen.width() / 5.3).min(screen.height() / 7.0)
    } else {
        (screen.width() / 11.0).min(screen.height() / 4.0)
    };
    let top = screen.bottom() - 2.25 * side;
    for (hand, left) in HANDS
        .iter()
        .zip([screen.left() + side * 0.05, screen.right() - side * 3.05])
        .filter(|_| are_shown)
    {
        for (index, button) in hand.iter().enumerate() {
            let Some((action, text)) = button.filter(|(action, _)| action.applies(rules)) else {
                continue;
            };
            let area = Rect::from_min_size(
                pos2(left, top) + vec2((index % 3) as f32, (index / 3) as f32) * side,
                Vec2::splat(side),
            );
            pen.sense(area, action.label(), Sense::hover());
            pen.panel(
                area.shrink(side * 0.05),
                if touches.is_held(action) { EDGE } else { PANEL },
                EDGE,
            );
            pen.fitted(
                area.center(),
                Align2::CENTER_CENTER,
                text,
                (side * 0.5 / pen.unit, side * 0.6),
                INK,
            );
            touches.buttons.push((action, area));
        }
    }
    if is_upright { screen.with_max_y(top) } else { screen.shrink2(vec2(2.6 * side, 0.0)) }
}

fn replay_bar(pen: &mut Pen<'_>, screen: Rect, timeline: &Timeline, can_download: bool) -> Rect {
    let key = |text, name| (text, Key::from_name(name).map_or(Click::Back, Click::Key));
    let mut buttons = vec![
        ("Back", Click::Back),
        key("Step back", ","),
        key(if timeline.is_playing { "Pause" } else { "Play" }, "Space"),
        key("Step on", "."),
        key("Slower", "Down"),
        key("Faster", "Up"),
        key("Poor move", "N"),
        key("Take over", "T"),
    ];
    buttons.extend(can_download.then_some(("Download", Click::Download)));
    let unit = pen.unit;
    let rows = if screen.width() < 26.0 * unit { 2 } else { 1 };
    let size = vec2(screen.width().min(34.0 * unit) - unit, unit * (1.5 + 1.4 * rows as f32));
    let bar = Align2::CENTER_BOTTOM.anchor_size(screen.center_bottom(), size);

    let columns = buttons.len().div_ceil(rows);
    let each = vec2(bar.width() / columns as f32, unit * 1.4);
    for (index, (text, click)) in buttons.into_iter().enumerate() {
        let corner = bar.min
            + vec2(
                (index % columns) as f32 * each.x,
                unit * 1.3 + (index / columns) as f32 * each.y,
            );
        pen.button(Rect::from_min_size(corner, each).shrink(unit * 0.1), text, click);
    }
    let [at, length] = [timeline.at, timeline.length].map(|time| format_time(time, false));
    pen.text(bar.left_top(), Align2::LEFT_TOP, &timeline.state, 0.48, FAINT);
    pen.text(bar.right_top(), Align2::RIGHT_TOP, &format!("{at} / {length}"), 0.48, INK);
    let track = Rect::from_center_size(
        bar.center_top() + vec2(0.0, unit * 0.9),
        vec2(bar.width() - unit * 0.4, unit * 0.16),
    );
    let knob = track.lerp_inside(vec2(timeline.fraction(), 0.5));
    pen.painter.rect_filled(track, unit, EDGE);
    pen.painter.rect_filled(track.with_max_x(knob.x), unit, ACCENT);
    pen.painter.circle_filled(knob, unit * 0.24, ACCENT);
    if let Some(pointer) = pen
        .sense(track.expand(unit * 0.35), "Seek", Sense::CLICK | Sense::DRAG)
        .interact_pointer_pos()
    {
        pen.clicks.push(Click::Seek(((pointer.x - track.left()) / track.width()).clamp(0.0, 1.0)));
    }
    screen.with_max_y(bar.top())
}
