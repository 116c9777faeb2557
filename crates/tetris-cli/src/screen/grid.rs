//! Draws the squares of a board as terminal characters, at one of several scales.

use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Size};
use ratatui::style::Style;
use tetris_core::Tile;

use super::palette::{Paint, Palette};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scale {
    /// Each square is this many rows high, and twice as many columns wide.
    Times(u16),
    /// Each square is one column wide and half a row high, drawn with half blocks.
    Half,
    /// Each square is one column by one row. It looks stretched, but needs no half blocks.
    Narrow,
}

impl Scale {
    /// The scales that this palette can draw, from the largest to the smallest.
    pub fn choices(palette: &Palette) -> impl Iterator<Item = Scale> {
        let narrow =
            (palette.has_patterns() || !palette.has_half_blocks()).then_some(Scale::Narrow);
        (1..=4)
            .rev()
            .map(Scale::Times)
            .chain(narrow)
            .chain(palette.has_half_blocks().then_some(Scale::Half))
    }

    /// The size, in characters, of a grid of `columns` by `rows` squares.
    pub fn size(self, columns: u8, rows: u8) -> Size {
        let (columns, rows) = (u16::from(columns), u16::from(rows));
        match self {
            Scale::Times(times) => Size::new(2 * times * columns, times * rows),
            Scale::Half => Size::new(columns, rows.div_ceil(2)),
            Scale::Narrow => Size::new(columns, rows),
        }
    }
}

/// A block of squares with its top left at `corner`.
pub struct Grid {
    pub corner: Position,
    pub columns: u8,
    pub rows: u8,
    pub scale: Scale,
}

impl Grid {
    /// Draws the grid. `tile` takes x and y from the bottom left, and returns `None` to leave a
    /// square blank.
    pub fn draw(
        &self,
        buffer: &mut Buffer,
        palette: &Palette,
        tile: impl Fn(u8, u8) -> Option<Paint>,
    ) {
        let size = self.scale.size(self.columns, self.rows);
        for (row, column) in
            (0..size.height).flat_map(|row| (0..size.width).map(move |column| (row, column)))
        {
            let drawn = self.character(palette, &tile, column, size.height - 1 - row);
            let cell = buffer.cell_mut((self.corner.x + column, self.corner.y + row));
            if let (Some(cell), Some((glyph, style))) = (cell, drawn) {
                cell.set_char(glyph).set_style(style);
            }
        }
    }

    /// The character and style at a position in the grid. `row` counts from the bottom.
    fn character(
        &self,
        palette: &Palette,
        tile: &impl Fn(u8, u8) -> Option<Paint>,
        column: u16,
        row: u16,
    ) -> Option<(char, Style)> {
        match self.scale {
            Scale::Times(times) => {
                let tile = tile((column / (2 * times)) as u8, (row / times) as u8)?;
                // An empty square has one dot, however large it is.
                let is_dot = column % (2 * times) == times && row % times == times / 2;
                let square = palette.square(tile);
                match tile {
                    Paint::Tile(Tile::Empty) => is_dot.then_some((square.glyphs[1], square.style)),
                    _ => Some((square.glyphs[usize::from(column % 2)], square.style)),
                }
            }
            Scale::Narrow => {
                let square = palette.square(tile(column as u8, row as u8)?);
                Some((square.glyphs[1], square.style))
            }
            Scale::Half => {
                let half =
                    |y: u16| tile(column as u8, y as u8).and_then(|tile| palette.solid(tile));
                match (half(2 * row), half(2 * row + 1)) {
                    (None, None) => None,
                    (Some(lower), None) => Some(('▄', Style::new().fg(lower))),
                    (None, Some(upper)) => Some(('▀', Style::new().fg(upper))),
                    (Some(lower), Some(upper)) => Some(('▀', Style::new().fg(upper).bg(lower))),
                }
            }
        }
    }
}
