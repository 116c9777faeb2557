//! Draws one player's field, with hold and statistics to its left and the previews to its right.

use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect, Size};
use ratatui::text::{Line, Span};
use ratatui::widgets::{Block, Borders, Widget};
use tetris_app::present::{Seat, rows_of_sky};
use tetris_core::{Cell, Kind, Orientation, Rules, Tile, View};

use super::grid::{Grid, Scale};
use super::palette::{Paint, Palette};
use super::text::{put, put_lines, put_pair};

const LEAST_HEIGHT: u16 = 11;
const ROWS_FOR_A_BANNER: usize = 5;

/// What is shown beside the field.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Panels {
    Both,
    /// One narrow panel on the left, which shows hold and the previews as letters.
    Tight,
    /// The previews alone, for an opponent.
    Previews,
}

#[derive(Clone, Copy, Debug)]
pub struct SeatLayout<'a> {
    pub rules: &'a Rules,
    pub scale: Scale,
    pub panels: Panels,
}

impl SeatLayout<'_> {
    /// The smallest size that the seat fits in. It leaves out the rows above the top of the field.
    pub fn least_size(&self) -> Size {
        let field = self.scale.size(self.rules.width, self.rules.height);
        let width = self.left_width() + field.width + 2 + self.right_width();
        Size::new(width, (field.height + 1).max(LEAST_HEIGHT))
    }

    /// The height at which the whole seat is visible.
    pub fn best_height(&self) -> u16 {
        let field = self.scale.size(0, self.rules.height + rows_of_sky(self.rules)).height + 1;
        let previews = 1 + u16::from(self.rules.previews) * (self.piece_size().height + 1);
        field.max(previews).max(LEAST_HEIGHT + 5)
    }

    /// Draws the seat from the top left of `area`, and returns the area of the field with its
    /// walls.
    pub fn draw(
        &self,
        buffer: &mut Buffer,
        palette: &Palette,
        area: Rect,
        seat: &Seat<'_>,
        effects: bool,
    ) -> Rect {
        let (view, palette) = (&seat.view, &palette.under(self.rules));
        let fits = |sky: &u8| self.scale.size(0, view.height() + sky).height < area.height;
        let rows = view.height() + (0..=rows_of_sky(self.rules)).rfind(fits).unwrap_or(0);
        let (all, visible) =
            (self.scale.size(view.width(), rows), self.scale.size(0, view.height()));
        let field = Rect::from((Position::new(area.x + self.left_width() + 1, area.y), all));

        let walls = Rect::new(
            field.x - 1,
            field.bottom() - visible.height,
            field.width + 2,
            visible.height + 1,
        );
        let well = Block::new().borders(Borders::ALL - Borders::TOP).border_set(palette.border());
        well.border_style(palette.faint()).render(walls.intersection(buffer.area), buffer);
        if let Some(name) = seat.name {
            let floor = Rect { x: field.x, width: field.width, ..walls };
            put(
                buffer,
                floor,
                walls.height - 1,
                Line::styled(format!(" {name} "), palette.strong()).centered(),
            );
        }
        let grid =
            Grid { corner: field.as_position(), columns: view.width(), rows, scale: self.scale };
        let flashing = if effects { seat.feedback.flashing_rows() } else { 0 };
        let (best, played) =
            seat.advice.map_or((None, None), |advice| (Some(advice.best), advice.played));
        grid.draw(buffer, palette, |x, y| match seat.tile(x, y) {
            tile @ Tile::Falling(_) => Some(Paint::Tile(tile)),
            _ if best.is_some_and(|best| best.covers(x, y)) => Some(Paint::Best),
            _ if played.is_some_and(|played| played.covers(x, y)) => Some(Paint::Played),
            Tile::Empty if y >= view.height() => None,
            _ if flashing >> y & 1 != 0 => Some(Paint::Tile(Tile::Clearing)),
            tile => Some(Paint::Tile(tile)),
        });
        self.draw_garbage_meter(buffer, palette, walls, view);

        let top = walls.y.min(area.bottom().saturating_sub(self.best_height() - 2)).max(area.y);
        let beside = Rect { y: top, height: area.bottom() - top, ..area };
        if self.panels != Panels::Previews {
            let banner = match seat.advice {
                Some(advice) => {
                    let key = [format!("<> {}", advice.name)]
                        .into_iter()
                        .chain(played.map(|_| "xx yours".to_owned()));
                    key.chain(advice.words.iter().cloned()).collect()
                }
                None if effects => seat.feedback.banner().iter().map(ToString::to_string).collect(),
                None => Vec::new(),
            };
            self.draw_left(
                buffer,
                palette,
                Rect { width: self.left_width() - 1, ..beside },
                seat,
                banner,
            );
        }
        if let Some(advice) = seat.advice.filter(|_| self.panels == Panels::Previews) {
            // With no left panel, the advice's words go on the floor, in place of the name.
            let floor = Rect { x: field.x, width: field.width + self.right_width() + 1, ..walls };
            let words = Line::styled(format!(" {} ", advice.words.join(", ")), palette.accent());
            put(buffer, floor, walls.height - 1, words.centered());
        }
        let right = Rect { x: walls.right() + 1, width: self.piece_size().width, ..beside };
        self.draw_previews(buffer, palette, right, view);
        let first_row = 2 + view.previews().count() as u16 * (self.piece_size().height + 1);
        let has_room = self.right_width() > 6
            && usize::from(first_row) + seat.live.piece_counts.len() <= usize::from(right.height);
        for ((kind, count), row) in
            seat.live.piece_counts.iter().zip(first_row..).filter(|_| has_room)
        {
            put_pair(
                buffer,
                right,
                row,
                (&kind.to_string(), palette.faint()),
                (&count.to_string(), palette.strong()),
            );
        }
        walls
    }

    /// Draws the garbage meter over the left wall, as high as the queued garbage.
    fn draw_garbage_meter(
        &self,
        buffer: &mut Buffer,
        palette: &Palette,
        walls: Rect,
        view: &View<'_>,
    ) {
        let height = |rows: u32| self.scale.size(0, rows.min(view.height().into()) as u8).height;
        let wall = Rect { width: 1, height: walls.height - 1, ..walls };
        for row in 0..height(view.garbage_queued()) {
            let (glyphs, style) = match row < height(view.garbage_ready()) {
                true => (["█", "!"], palette.warning()),
                false => (["▒", "*"], palette.accent()),
            };
            put(buffer, wall, wall.height - 1 - row, Span::styled(palette.either(glyphs), style));
        }
    }

    fn draw_left(
        &self,
        buffer: &mut Buffer,
        palette: &Palette,
        area: Rect,
        seat: &Seat<'_>,
        banner: Vec<String>,
    ) {
        let (view, mut row, mut pairs) = (&seat.view, 0, seat.figures.clone());
        if self.panels == Panels::Tight {
            let pieces =
                [("Next", view.previews().collect()), ("Hold", view.held().into_iter().collect())];
            pairs.splice(
                ..0,
                pieces.into_iter().filter(|(_, letters): &(_, String)| !letters.is_empty()),
            );
        } else if self.rules.hold {
            put(buffer, area, 0, Span::styled("Hold", palette.faint()));
            if let Some(kind) = view.held() {
                let cell = if view.can_hold() { Cell::Piece(kind) } else { Cell::Garbage };
                self.draw_piece(buffer, palette, Position::new(area.x, area.y + 1), kind, cell);
            }
            row = self.piece_size().height + 2;
        }
        // Leave out the live statistics if they would take the rows that the banner needs.
        let rows_needed =
            usize::from(row) + pairs.len() + 1 + seat.live.figures.len() + ROWS_FOR_A_BANNER;
        if !seat.live.figures.is_empty() && rows_needed <= usize::from(area.height) {
            pairs
                .extend([("", String::new())].into_iter().chain(seat.live.figures.iter().cloned()));
        }
        for (label, value) in pairs {
            put_pair(buffer, area, row, (label, palette.faint()), (&value, palette.strong()));
            row += 1;
        }
        put_lines(
            buffer,
            area,
            row + 1,
            banner.into_iter().map(|words| Line::styled(words, palette.accent()).centered()),
        );
    }

    fn draw_previews(&self, buffer: &mut Buffer, palette: &Palette, area: Rect, view: &View<'_>) {
        if self.right_width() == 0 || view.previews().next().is_none() {
            return;
        }
        put(buffer, area, 0, Span::styled("Next", palette.faint()));
        let height = self.piece_size().height;
        let tops =
            (area.y + 1..=area.bottom().saturating_sub(height)).step_by(usize::from(height + 1));
        for (kind, y) in view.previews().zip(tops) {
            self.draw_piece(buffer, palette, Position::new(area.x, y), kind, Cell::Piece(kind));
        }
    }

    fn draw_piece(
        &self,
        buffer: &mut Buffer,
        palette: &Palette,
        corner: Position,
        kind: Kind,
        cell: Cell,
    ) {
        let piece = self.rules.shape(kind, Orientation::North).at(0, 0);
        let (columns, rows) = self.piece_box();
        let grid = Grid { corner, columns, rows, scale: self.piece_scale() };
        grid.draw(buffer, palette, |x, y| {
            piece.covers(x, y).then_some(Paint::Tile(Tile::Locked(cell)))
        });
    }

    fn piece_scale(&self) -> Scale {
        match self.scale {
            Scale::Times(times) => Scale::Times(times.min(2)),
            compact => compact,
        }
    }

    /// The columns and rows that hold any piece as it spawns.
    fn piece_box(&self) -> (u8, u8) {
        let shapes = self.rules.kinds().map(|kind| self.rules.shape(kind, Orientation::North));
        shapes.fold((4, 1), |(columns, rows), shape| {
            (columns.max(shape.width()), rows.max(shape.height()))
        })
    }

    fn piece_size(&self) -> Size {
        let (columns, rows) = self.piece_box();
        self.piece_scale().size(columns, rows)
    }

    /// The width of the left panel, including the gap before the wall.
    fn left_width(&self) -> u16 {
        match self.panels {
            Panels::Both => self.piece_size().width.max(15) + 1,
            Panels::Tight => 14,
            Panels::Previews => 0,
        }
    }

    fn right_width(&self) -> u16 {
        let has_previews = self.rules.previews > 0 && self.panels != Panels::Tight;
        if has_previews { self.piece_size().width + 1 } else { 0 }
    }
}
