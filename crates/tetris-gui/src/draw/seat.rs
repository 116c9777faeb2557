//! One player's field, with hold and figures to its left and the previews to its right.

use eframe::egui::{Align2, Color32, Pos2, Rect, Vec2, pos2, vec2};
use tetris_app::present::{Advice, Seat, Theme, rows_of_sky};
use tetris_core::{Cell, Kind, Piece, Tile, View};

use super::cells::{Cells, colour};
use super::style::{ACCENT, EDGE, FAINT, INK, PANEL, Pen, WARNING, WELL};

/// Between the field and each panel, in multiples of `Pen::unit`.
const PANEL_GAP: f32 = 0.55;

/// The screen area of the board's visible rows, and the side of one cell.
#[derive(Clone, Copy, Debug)]
pub struct Field {
    pub area: Rect,
    pub side: f32,
    /// The rows drawn above `area`.
    sky: u8,
}

impl Field {
    /// The largest field that fits in `room` with its spawn rows. Cells are a whole number of
    /// pixels.
    pub fn within(room: Rect, view: &View<'_>, pixels_per_point: f32) -> Self {
        let (columns, rows) = (f32::from(view.width()), f32::from(view.height()));
        let sky = rows_of_sky(view.rules());
        let pixels = |length: f32| (length * pixels_per_point).floor() / pixels_per_point;
        let side = pixels((room.width() / columns).min(room.height() / (rows + f32::from(sky))))
            .max(1.0 / pixels_per_point);
        let corner = room.center() - vec2(columns, rows - f32::from(sky)) * side / 2.0;
        Self {
            area: Rect::from_min_size(
                pos2(pixels(corner.x), pixels(corner.y)),
                vec2(columns, rows) * side,
            ),
            side,
            sky,
        }
    }

    pub fn square(&self, x: u8, y: u8) -> Rect {
        Rect::from_min_size(
            self.area.left_bottom() + vec2(x.into(), -1.0 - f32::from(y)) * self.side,
            Vec2::splat(self.side),
        )
    }

    pub fn squares(self, piece: Piece) -> impl Iterator<Item = Rect> {
        piece.cells().into_iter().map(move |(x, y)| self.square(x, y))
    }

    pub fn cell_at(&self, point: Pos2) -> Option<(u8, u8)> {
        let from_corner = (point - self.area.left_bottom()) / self.side;
        self.with_sky()
            .shrink(0.01)
            .contains(point)
            .then_some((from_corner.x as u8, -from_corner.y as u8))
    }

    pub fn with_sky(&self) -> Rect {
        self.area.with_min_y(self.area.top() - f32::from(self.sky) * self.side)
    }
}

pub fn draw_field(pen: &Pen<'_>, field: Field, seat: &Seat<'_>, theme: &'static Theme) {
    let (view, mut cells) = (&seat.view, Cells::new(theme.look_under(seat.view.rules())));
    let is_in_danger =
        u32::from(view.stack_height()) + view.garbage_queued() + 3 > view.height().into();
    pen.panel(field.area.expand(pen.unit * 0.12), WELL, if is_in_danger { WARNING } else { EDGE });
    let (line, hair) = (Color32::from_white_alpha(9), 1.0 / pen.painter.pixels_per_point());
    for x in (1..view.width()).map(|x| field.square(x, 0).left()) {
        cells.flat(field.area.with_min_x(x).with_max_x(x + hair), line);
    }
    for y in (1..view.height()).map(|y| field.square(0, y).bottom()) {
        cells.flat(field.area.with_min_y(y).with_max_y(y + hair), line);
    }
    for (x, y) in
        (0..view.width()).flat_map(|x| (0..view.height() + field.sky).map(move |y| (x, y)))
    {
        match seat.tile(x, y) {
            Tile::Locked(cell) => cells.block(field.square(x, y), cell, 0),
            Tile::Falling(kind) => cells.block(field.square(x, y), Cell::Piece(kind), 14),
            Tile::Ghost(kind) => cells
                .outline(field.square(x, y), cells.colour(Cell::Piece(kind)).gamma_multiply(0.65)),
            Tile::Clearing => cells.flat(field.square(x, y), FAINT),
            _ => {}
        }
    }
    for (rows, colour) in [(view.garbage_queued(), ACCENT), (view.garbage_ready(), WARNING)] {
        let height = rows.min(view.height().into()) as f32 * field.side;
        let foot = field.area.left_bottom() - vec2(pen.unit * 0.16, 0.0);
        cells.flat(Rect::from_min_max(foot - vec2(pen.unit * 0.26, height), foot), colour);
    }
    if let Some(Advice { best, played, .. }) = seat.advice {
        played
            .iter()
            .flat_map(|&piece| field.squares(piece))
            .for_each(|square| cells.flat(square.shrink(field.side * 0.3), WARNING));
        field.squares(*best).for_each(|square| cells.outline(square, Color32::WHITE));
    }
    if let Some(name) = seat.name {
        let under = field.area.center_bottom() + vec2(0.0, pen.unit * 0.2);
        pen.fitted(under, Align2::CENTER_TOP, name, (0.55, field.area.width()), INK);
    }
    cells.paint(pen);
}

/// The top left corner of the left panel, when each panel is `width` wide.
pub fn panels_corner(field: Field, width: f32, unit: f32) -> Pos2 {
    let top = field.area.top().min(field.area.center().y - 9.0 * unit) - unit * 0.12;
    pos2(field.area.left() - PANEL_GAP * unit - width, top)
}

/// Draws the hold, the previews and the figures beside the field. `width` is the width of each side
/// panel.
pub fn draw_panels(
    pen: &Pen<'_>,
    field: Field,
    width: f32,
    seat: &Seat<'_>,
    theme: &'static Theme,
) {
    let look = theme.look_under(seat.view.rules());
    let (view, unit, mut cells) = (&seat.view, pen.unit, Cells::new(look));
    let Pos2 { x: left, y: top } = panels_corner(field, width, unit);
    let [columns, rows] = <[u8; 2]>::from(view.rules().preview_size()).map(f32::from);
    let (side, gap) = ((width / (columns + 1.4)).min(unit * 0.8), unit * PANEL_GAP);
    let slot = side * rows + unit * 0.7;
    let mut pieces =
        |left: f32, title: &str, slots: usize, pieces: &mut dyn Iterator<Item = (Kind, Cell)>| {
            let slot = slot.min(18.0 * unit / slots as f32);
            let side = side.min(0.9 * slot / rows);
            let area =
                Rect::from_min_size(pos2(left, top), vec2(width, unit * 1.2 + slot * slots as f32));
            pen.panel(area, PANEL, Color32::TRANSPARENT);
            pen.text(
                area.center_top() + vec2(0.0, unit * 0.6),
                Align2::CENTER_CENTER,
                title,
                0.5,
                FAINT,
            );
            for (index, (kind, cell)) in pieces.enumerate() {
                let centre = area.center_top() + vec2(0.0, unit + slot * (index as f32 + 0.5));
                cells.piece(centre, side, view.rules().flat_shape(kind), cell);
            }
            area.bottom() + gap
        };
    let mut under_previews = top;
    if let count @ 1.. = view.previews().count() {
        let mut next = view.previews().map(|kind| (kind, Cell::Piece(kind)));
        under_previews = pieces(field.area.right() + gap, "NEXT", count, &mut next);
    }
    let mut y = top;
    if view.rules().hold {
        let held = view
            .held()
            .map(|kind| (kind, if view.can_hold() { Cell::Piece(kind) } else { Cell::Garbage }));
        y = pieces(left, "HOLD", 1, &mut held.into_iter());
    }
    cells.paint(pen);

    let right = left + width - unit * 0.1;
    let bottom = field.area.bottom().max(top + 19.0 * unit);
    // The live figures go where there is room: at the left, or else under the previews.
    let (mut column, mut others) =
        (pos2(right, y), Some(pos2(field.area.right() + gap + width, under_previews)));
    for (label, value) in seat.figures.iter().chain(&seat.live.figures) {
        if column.y + 1.6 * unit > bottom {
            let Some(other) = others.take() else { break };
            column = other;
        }
        let label = pen.text(column, Align2::RIGHT_TOP, &label.to_uppercase(), 0.45, FAINT);
        pen.fitted(label.right_bottom(), Align2::RIGHT_TOP, value, (0.85, width), INK);
        column.y = label.bottom() + unit * 1.2;
    }
    (y, under_previews) =
        if others.is_some() { (column.y, under_previews) } else { (bottom, column.y) };
    for (row, (kind, count)) in seat.live.piece_counts.iter().enumerate() {
        let corner =
            pos2(field.area.right() + gap, under_previews + row as f32 * (0.8 * unit).max(13.0));
        if corner.y + unit < bottom {
            pen.text(
                corner,
                Align2::LEFT_TOP,
                &kind.to_string(),
                0.55,
                colour(look.colour(Cell::Piece(*kind))),
            );
            pen.text(corner + vec2(width, 0.0), Align2::RIGHT_TOP, &count.to_string(), 0.55, INK);
        }
    }
    if let Some(advice) = seat.advice {
        let name = format!("□ {}", advice.name);
        let key =
            [(name.as_str(), INK)].into_iter().chain(advice.played.map(|_| ("■ yours", WARNING)));
        for (words, colour) in key.chain(advice.words.iter().map(|words| (words.as_str(), ACCENT)))
        {
            let words = pen.wrapped(words, 0.5, colour, width + gap);
            pen.painter.galley(pos2(left + width / 2.0, y + gap), words.clone(), colour);
            y += words.size().y + unit * 0.2;
        }
    }
}
