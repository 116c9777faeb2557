//! Draws games from their views alone.

use macroquad::prelude::*;
use tetris_core::{Cell, Kind, Links, Piece, Tile, Timer, View};

use crate::sparks::Sparks;

const BACKGROUND: Color = Color::from_hex(0x0d1020);
const WELL: Color = Color::from_hex(0x161a30);
const LINES: Color = Color::from_hex(0x20263f);
const LABEL: Color = Color::from_hex(0x8890b5);
/// The cells that a player's well and its side panels take up.
const SEAT: Vec2 = vec2(22.0, 25.0);
/// The gap around a piece, in cells.
const GAP: f32 = 0.05;

pub fn colour_of(cell: Cell) -> Color {
    Color::from_hex(match cell.kind() {
        Some(Kind::I) => 0x3cd6e8,
        Some(Kind::J) => 0x4f7df5,
        Some(Kind::L) => 0xf79a3e,
        Some(Kind::O) => 0xf7d643,
        Some(Kind::S) => 0x63d471,
        Some(Kind::T) => 0xb86cf0,
        Some(Kind::Z) => 0xf2556d,
        _ => 0x6b7290,
    })
}

fn share(timer: Timer) -> f32 {
    timer.elapsed as f32 / timer.length as f32
}

fn blend(from: Color, to: Color, share: f32) -> Color {
    Color::from_vec(from.to_vec().lerp(to.to_vec(), share))
}

pub fn screen(views: &[View<'_>], sparks: &[Sparks], headline: Option<&str>, help: &str) {
    clear_background(BACKGROUND);
    let (seats, middle) = (views.len() as f32, vec2(screen_width(), screen_height()) / 2.0);
    let cell = (screen_width() / (2.0 * SEAT.x)).min(screen_height() / SEAT.y);
    for (seat, (view, sparks)) in (0..).zip(views.iter().zip(sparks)) {
        let corner = vec2((seat as f32 - (seats - 1.0) / 2.0) * SEAT.x - 5.0, -10.0) + sparks.shake;
        Pen { origin: middle + corner * vec2(cell, -cell), cell }.seat(view, sparks);
    }
    let pen = Pen { origin: middle, cell };
    pen.centred_text(help, -11.7, 0.8, LABEL);
    if let Some(headline) = headline {
        pen.rectangle(vec2(-SEAT.x, -1.5), vec2(2.0 * SEAT.x, 3.5), BACKGROUND.with_alpha(0.85));
        pen.centred_text(headline, -0.5, 2.8, WHITE);
    }
}

/// Draws in the game's own units: cells, with `y` upwards from the floor.
#[derive(Clone, Copy)]
struct Pen {
    origin: Vec2,
    cell: f32,
}

impl Pen {
    fn seat(self, view: &View<'_>, sparks: &Sparks) {
        let size = vec2(view.width().into(), view.height().into());
        self.rectangle(Vec2::splat(-0.15), size + vec2(0.3, 0.15), LINES);
        self.rectangle(Vec2::ZERO, size, WELL);
        (1..view.width())
            .for_each(|x| self.rectangle(vec2(x.into(), 0.0), vec2(0.04, size.y), LINES));
        self.stack(view);
        self.piece_in_play(view);
        self.rectangle(
            vec2(-0.55, 0.0),
            vec2(0.3, size.y.min(view.garbage_queued() as f32)),
            ORANGE,
        );
        self.rectangle(vec2(-0.55, 0.0), vec2(0.3, size.y.min(view.garbage_ready() as f32)), RED);
        self.panels(view, size);
        for spark in &sparks.all {
            self.rectangle(spark.place, Vec2::splat(0.25 * spark.life), spark.colour);
        }
    }

    /// During a line clear, the full rows flash and shrink, and then the rows above slide down.
    fn stack(self, view: &View<'_>) {
        let clear = view.delay().map_or(0.0, |(_, timer)| share(timer));
        let (shrunk, slid) = ((2.0 * clear).min(1.0), (2.0 * clear - 1.0).max(0.0).powi(2));
        let mut cleared_below = 0.0;
        for y in 0..view.height() + 2 {
            for x in 0..view.width() {
                let place = vec2(x.into(), f32::from(y) - cleared_below * slid);
                if let Some(cell) = view.cleared_cell(x, y) {
                    let colour = blend(WHITE, colour_of(cell), shrunk.sqrt());
                    self.rectangle(place + shrunk / 2.0, Vec2::splat(1.0 - shrunk), colour);
                } else if let Tile::Locked(cell) = view.tile(x, y) {
                    let is_corner_inside = view.links(x + 1, y).up;
                    self.block(place, view.links(x, y), is_corner_inside, colour_of(cell));
                }
            }
            cleared_below += (view.clearing_rows() >> y & 1) as f32;
        }
    }

    /// The piece glides towards its next row, and pales as its lock delay runs out.
    fn piece_in_play(self, view: &View<'_>) {
        let Some(piece) = view.piece() else { return };
        let colour = colour_of(Cell::Piece(piece.kind()));
        view.ghost()
            .into_iter()
            .for_each(|ghost| self.piece(ghost, Vec2::ZERO, blend(WELL, colour, 0.22)));
        let colour = blend(colour, WHITE, 0.7 * view.lock_delay().map_or(0.0, share));
        self.piece(piece, vec2(0.0, -share(view.fall_progress())), colour);
    }

    fn panels(self, view: &View<'_>, size: Vec2) {
        let small = Self { cell: 0.8 * self.cell, ..self };
        let preview = |kind, place: Vec2, shade| {
            let colour = blend(BACKGROUND, colour_of(Cell::Piece(kind)), shade);
            small.piece(view.rules().flat_shape(kind).at(0, 0), place / 0.8, colour);
        };
        self.text("HOLD", vec2(-4.6, size.y - 0.6), 0.9, LABEL);
        view.held().into_iter().for_each(|kind| {
            preview(kind, vec2(-4.6, size.y - 3.0), if view.can_hold() { 1.0 } else { 0.35 })
        });
        self.text("NEXT", vec2(size.x + 1.0, size.y - 0.6), 0.9, LABEL);
        for (place, kind) in (0u8..).zip(view.previews()) {
            preview(kind, vec2(size.x + 1.0, size.y - 3.0 - 2.4 * f32::from(place)), 1.0);
        }
        let figures = [
            ("SCORE", view.score()),
            ("LINES", view.lines().into()),
            ("LEVEL", view.level().into()),
        ];
        for (place, (name, figure)) in (0u8..).zip(figures) {
            let y = 6.5 - 2.6 * f32::from(place);
            self.text(name, vec2(-4.6, y), 0.9, LABEL);
            self.text(&figure.to_string(), vec2(-4.6, y - 1.1), 1.3, WHITE);
        }
    }

    fn piece(self, piece: Piece, offset: Vec2, colour: Color) {
        for (x, y) in piece.cells() {
            let covers =
                |right, up| piece.covers(x.wrapping_add_signed(right), y.wrapping_add_signed(up));
            let links = Links {
                left: covers(-1, 0),
                right: covers(1, 0),
                up: covers(0, 1),
                down: covers(0, -1),
            };
            self.block(vec2(x.into(), y.into()) + offset, links, covers(1, 1), colour);
        }
    }

    /// One cell, which reaches across the gap to each cell that it is linked to.
    fn block(self, place: Vec2, links: Links, is_corner_inside: bool, colour: Color) {
        let (corner, side) = (place + GAP, 1.0 - 2.0 * GAP);
        let width = if links.right { 1.0 } else { side };
        self.rectangle(corner, vec2(width, side), colour);
        if links.up {
            self.rectangle(corner, vec2(if is_corner_inside { width } else { side }, 1.0), colour);
        } else {
            self.rectangle(
                corner + vec2(0.0, side - 0.14),
                vec2(width, 0.14),
                blend(colour, WHITE, 0.4),
            );
        }
        if !links.down {
            self.rectangle(corner, vec2(width, 0.14), blend(colour, BLACK, 0.28));
        }
    }

    /// Edges are rounded to whole pixels, so that neighbours leave no seam.
    fn rectangle(self, corner: Vec2, size: Vec2, colour: Color) {
        let (low, high) = (self.pixel(corner).round(), self.pixel(corner + size).round());
        draw_rectangle(low.x, high.y, high.x - low.x, low.y - high.y, colour);
    }

    fn text(self, text: &str, place: Vec2, size: f32, colour: Color) {
        let pixel = self.pixel(place).round();
        draw_text(text, pixel.x, pixel.y, size * self.cell, colour);
    }

    fn centred_text(self, text: &str, y: f32, size: f32, colour: Color) {
        let width = measure_text(text, None, (size * self.cell) as u16, 1.0).width / self.cell;
        self.text(text, vec2(-width / 2.0, y), size, colour);
    }

    fn pixel(self, place: Vec2) -> Vec2 {
        self.origin + place * vec2(self.cell, -self.cell)
    }
}
