//! Short effects drawn over a field. Each is computed from the age of an event, and none delays the
//! game.

use std::time::Duration;

use eframe::egui::{Align2, Color32, Rect, Stroke, Vec2, vec2};
use tetris_app::present::{Feedback, Look, Praise};
use tetris_core::{Cell, Event, Kind, Outcome, Spin};

use super::cells::Cells;
use super::seat::Field;
use super::style::{ACCENT, INK, Pen, WELL};

const LONGEST: Duration = Duration::from_millis(500);

/// Fades from 1 to 0 as `age` approaches `millis` milliseconds. `None` after that.
fn left(age: Duration, millis: u64) -> Option<f32> {
    Some(1.0 - age.div_duration_f32(Duration::from_millis(millis))).filter(|&left| left > 0.0)
}

pub fn are_moving(feedback: &Feedback) -> bool {
    feedback.recent().any(|(event, age)| age < LONGEST && matches!(event, Event::Locked(_)))
}

/// The field's downward shake, in cells. A hard drop pushes it down, and rising garbage up.
pub fn knock(feedback: &Feedback) -> f32 {
    let mut knocks = feedback.recent().filter_map(|(event, age)| match event {
        Event::HardDropped(_) => left(age, 120).map(|left| 0.12 * left),
        Event::GarbageRose(_) => left(age, 200).map(|left| -0.25 * left),
        _ => None,
    });
    knocks.next_back().unwrap_or(0.0)
}

pub fn draw(pen: &Pen<'_>, field: Field, feedback: &Feedback, look: Look) {
    let (mut cells, mut dropped) = (Cells::new(look), 0);
    for (event, age) in feedback.recent().filter(|&(_, age)| age < LONGEST) {
        match event {
            Event::HardDropped(rows) => dropped = rows,
            Event::Locked(outcome) => {
                trail(&mut cells, field, &outcome, std::mem::take(&mut dropped), age);
                clear(&mut cells, field, outcome.row_mask, age);
                if let Some(left) = left(age, 400).filter(|_| outcome.spin != Spin::None) {
                    let centre =
                        field.squares(outcome.piece).fold(Rect::NOTHING, Rect::union).center();
                    let colour = cells.colour(Cell::Piece(Kind::T)).gamma_multiply(left);
                    pen.painter.circle_stroke(
                        centre,
                        field.side * (4.5 - 3.5 * left * left),
                        Stroke::new(field.side * 0.3 * left, colour),
                    );
                }
            }
            _ => {}
        }
    }
    cells.paint(pen);
}

/// A streak above a piece that was dropped, and a glint where it locked.
fn trail(cells: &mut Cells, field: Field, outcome: &Outcome, rows: u8, age: Duration) {
    let (Some(left), piece) = (left(age, 180), outcome.piece) else { return };
    let tint = cells.colour(Cell::Piece(piece.kind())).gamma_multiply(0.35 * left);
    for ((x, y), square) in piece.cells().into_iter().zip(field.squares(piece)) {
        if !piece.covers(x, y + 1) {
            let top = square.top() - field.side * f32::from(rows) * left;
            cells.gradient(
                square.with_max_y(square.top()).with_min_y(top),
                Color32::TRANSPARENT,
                tint,
            );
        }
        if outcome.lines == 0 {
            cells.flat(square, Color32::WHITE.gamma_multiply(0.5 * left));
        }
    }
}

/// Each row flashes and narrows, and throws sparks.
fn clear(cells: &mut Cells, field: Field, rows: u64, age: Duration) {
    for y in (0..64).filter(|y| rows >> y & 1 != 0) {
        let row = field.square(0, y).with_max_x(field.area.right());
        if let Some(left) = left(age, 240) {
            cells.flat(
                row.shrink2(vec2(0.0, field.side * (1.0 - left) / 2.0)),
                Color32::WHITE.gamma_multiply(0.85 * left),
            );
        }
        let Some(left) = left(age, 500) else { continue };
        for spark in 0..14u32 {
            // A hash, so that each spark looks random but follows the same path on every frame.
            let scatter = |salt: u32| {
                ((spark + 17 * u32::from(y) + salt).pow(2).wrapping_mul(2_654_435_761) >> 24) as f32
                    / 255.0
            };
            let (across, time) = ((spark as f32 + scatter(1)) / 14.0, 1.0 - left);
            let flight =
                vec2((across - 0.5) * 5.0 * time, (5.0 * time - 2.0 - 4.0 * scatter(50)) * time)
                    * field.side;
            let colour =
                cells.colour(Cell::Piece(Kind::ALL[spark as usize % 7])).gamma_multiply(left);
            cells.flat(
                Rect::from_center_size(
                    row.lerp_inside(vec2(across, 0.5)) + flight,
                    Vec2::splat(field.side * 0.3),
                ),
                colour,
            );
        }
    }
}

pub fn banner(pen: &Pen<'_>, field: Field, feedback: &Feedback) {
    let mut at = field.area.lerp_inside(vec2(0.5, 0.2));
    // A plain single gets no banner.
    let banner = feedback.banner();
    for praise in banner.iter().filter(|_| banner != [Praise::Lines(1)]) {
        let is_detail = matches!(praise, Praise::Combo(_) | Praise::BackToBack);
        let (size, colour) = if is_detail { (0.65, INK) } else { (1.05, ACCENT) };
        for (offset, colour) in [(0.06, WELL), (0.0, colour.gamma_multiply(0.9))] {
            pen.fitted(
                at + Vec2::splat(offset * pen.unit),
                Align2::CENTER_TOP,
                &praise.to_string(),
                (size, field.area.width().max(6.0 * pen.unit)),
                colour,
            );
        }
        at.y += pen.unit * size * 1.25;
    }
}
