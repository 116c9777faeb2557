//! The buttons around a game or a replay.

use eframe::egui::{Align2, Rect, Sense, Vec2, pos2, vec2};
use tetris_app::App;
use tetris_app::input::{Action, ReplayControl};
use tetris_app::present::{Scene, Surface, Timeline, TimelineState, format_time, touch_label};
use tetris_core::Button;

use super::style::{ACCENT, EDGE, FAINT, INK, PANEL, Pen};
use super::{BACK, Click};
use crate::input::Touches;

/// The touch buttons for each hand, in two rows of three. The left hand moves and drops the piece,
/// and the right hand rotates and holds.
const HANDS: [[Option<Action>; 6]; 2] = [
    [
        Some(Action::Undo),
        Some(Action::Button(Button::HardDrop)),
        Some(Action::Hint),
        Some(Action::Button(Button::Left)),
        Some(Action::Button(Button::SoftDrop)),
        Some(Action::Button(Button::Right)),
    ],
    [
        None,
        Some(Action::Button(Button::HalfTurn)),
        Some(Action::Button(Button::Hold)),
        None,
        Some(Action::Button(Button::Anticlockwise)),
        Some(Action::Button(Button::Clockwise)),
    ],
];

/// Draws the buttons, and returns the area that is left for the seats.
pub fn draw(
    pen: &mut Pen<'_>,
    screen: Rect,
    app: &App,
    scene: &Scene<'_>,
    touches: &mut Touches,
) -> Rect {
    if let Some(timeline) = &scene.timeline {
        return replay_bar(pen, screen, timeline, app.surface() == Surface::Browser);
    }
    if scene.is_only_watched {
        return watch_bar(pen, screen, scene.is_paused);
    }
    if app.is_playing() {
        touches.buttons.clear();
        pen.corner_button(
            screen,
            if scene.drill_buttons.is_empty() { "Pause" } else { "← Back" },
            BACK,
        );
    }
    if !touches.is_in_use {
        return screen;
    }
    touch_buttons(screen, scene, app.is_playing(), pen, touches)
}

/// A touch button's action and label in this scene, or `None` if the scene lacks it. A drill that
/// has redo puts it in the hint button's position.
fn in_scene(action: Action, scene: &Scene<'_>) -> Option<(Action, &'static str)> {
    match action {
        Action::Undo | Action::Hint if !scene.drill_buttons.is_empty() => {
            let suits = |known| known == action || (known, action) == (Action::Redo, Action::Hint);
            scene.drill_buttons.iter().copied().find(|&(known, _)| suits(known))
        }
        _ => action.applies(scene.seats[0].view.rules()).then_some((action, touch_label(action)?)),
    }
}

fn touch_button(pen: &Pen<'_>, area: Rect, (action, text): (Action, &str), touches: &mut Touches) {
    let side = area.width();
    pen.sense(area, action.label(), Sense::hover());
    pen.panel(area.shrink(side * 0.05), if touches.is_held(action) { EDGE } else { PANEL }, EDGE);
    if text.chars().count() > 4 {
        let words = pen.wrapped(text, side * 0.17 / pen.unit, INK, side * 0.9);
        pen.painter.galley(area.center() - vec2(0.0, words.size().y / 2.0), words, INK);
    } else {
        pen.fitted(
            area.center(),
            Align2::CENTER_CENTER,
            text,
            (area.height() * 0.5 / pen.unit, side * 0.6),
            INK,
        );
    }
    touches.buttons.push((action, area));
}

fn touch_buttons(
    screen: Rect,
    scene: &Scene<'_>,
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
            let Some((action, text)) = button.and_then(|button| in_scene(button, scene)) else {
                continue;
            };
            let area = Rect::from_min_size(
                pos2(left, top) + vec2((index % 3) as f32, (index / 3) as f32) * side,
                Vec2::splat(side),
            );
            touch_button(pen, area, (action, text), touches);
        }
    }
    // The top right corner has a drill's restart, or the redo of a game that has undo.
    let corner = match scene.drill_buttons {
        [] => in_scene(Action::Redo, scene),
        buttons => buttons.iter().copied().find(|(action, _)| *action == Action::Restart),
    };
    let corner_height = pen.corner_area(screen).bottom() - screen.top();
    if let Some(button) = corner.filter(|_| are_shown) {
        let area =
            screen.with_min_x(screen.right() - side).with_max_y(screen.top() + corner_height);
        touch_button(pen, area, button, touches);
    }
    match is_upright {
        true => screen.with_max_y(top),
        false => screen.shrink2(vec2(3.05 * side, 0.0)),
    }
}

/// The buttons under the bot's game.
fn watch_bar(pen: &mut Pen<'_>, screen: Rect, is_paused: bool) -> Rect {
    let buttons = [
        ("Back", BACK),
        (if is_paused { "Play" } else { "Pause" }, Click::Action(Action::Pause)),
        ("New game", Click::Action(Action::Restart)),
    ];
    let size = vec2(screen.width().min(15.0 * pen.unit) - pen.unit / 2.0, pen.target(1.4));
    let bar = Align2::CENTER_BOTTOM.anchor_size(screen.center_bottom(), size);
    let each = vec2(size.x / buttons.len() as f32, size.y);
    for (index, (text, click)) in buttons.into_iter().enumerate() {
        let corner = bar.min + vec2(index as f32 * each.x, 0.0);
        pen.button(Rect::from_min_size(corner, each), text, click);
    }
    screen.with_max_y(bar.top())
}

fn replay_bar(pen: &mut Pen<'_>, screen: Rect, timeline: &Timeline, can_download: bool) -> Rect {
    let is_playing = matches!(timeline.state, TimelineState::Playing(_));
    let controls = [
        Some(("Step back", ReplayControl::PieceBack)),
        Some((if is_playing { "Pause" } else { "Play" }, ReplayControl::PlayOrPause)),
        Some(("Step on", ReplayControl::PieceOn)),
        Some(("Slower", ReplayControl::Slower)),
        Some(("Faster", ReplayControl::Faster)),
        Some(("Poor move", ReplayControl::NextPoorMove)),
        Some(("Take over", ReplayControl::TakeOver)),
        timeline.can_import.then_some(("Import", ReplayControl::Import)),
        (can_download && !timeline.can_import).then_some(("Download", ReplayControl::Download)),
    ];
    let controls =
        controls.into_iter().flatten().map(|(text, control)| (text, Click::Replay(control)));
    let buttons = Vec::from_iter([("Back", BACK)].into_iter().chain(controls));
    let (unit, row_height, track_height) = (pen.unit, pen.target(1.4), pen.unit * 1.4);
    let rows = if screen.width() < 26.0 * unit { 2 } else { 1 };
    let size = vec2(
        screen.width().min(34.0 * unit) - unit / 2.0,
        track_height + row_height * rows as f32 + unit * 0.1,
    );
    let bar = Align2::CENTER_BOTTOM.anchor_size(screen.center_bottom(), size);

    let columns = buttons.len().div_ceil(rows);
    let each = vec2(bar.width() / columns as f32, row_height);
    for (index, (text, click)) in buttons.into_iter().enumerate() {
        let corner = bar.min
            + vec2(
                (index % columns) as f32 * each.x,
                track_height + (index / columns) as f32 * each.y,
            );
        pen.button(Rect::from_min_size(corner, each), text, click);
    }
    let [at, length] = [timeline.at, timeline.length].map(|time| format_time(time, false));
    pen.text(bar.left_top(), Align2::LEFT_TOP, &timeline.state.to_string(), 0.48, FAINT);
    pen.text(bar.right_top(), Align2::RIGHT_TOP, &format!("{at} / {length}"), 0.48, INK);
    let track = Rect::from_center_size(
        bar.center_top() + vec2(0.0, unit * 0.9),
        vec2(bar.width() - unit * 0.4, unit * 0.16),
    );
    let knob = track.lerp_inside(vec2(timeline.fraction(), 0.5));
    pen.painter.rect_filled(track, unit, EDGE);
    pen.painter.rect_filled(track.with_max_x(knob.x), unit, ACCENT);
    pen.painter.circle_filled(knob, unit * 0.24, ACCENT);
    let grip = bar
        .with_max_y(bar.top() + track_height)
        .with_min_y(bar.top() + track_height - pen.target(1.0));
    if let Some(pointer) =
        pen.sense(grip, "Seek", Sense::CLICK | Sense::DRAG).interact_pointer_pos()
    {
        let fraction = ((pointer.x - track.left()) / track.width()).clamp(0.0, 1.0);
        pen.clicks.push(Click::Replay(ReplayControl::Seek(fraction)));
    }
    screen.with_max_y(bar.top())
}
