//! Squares on a screen of characters, at any of several sizes.

use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Size};
use ratatui::style::Style;
use tetris_core::Tile;

use super::Palette;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scale {
    /// Each square is this many rows, and twice as many columns.
    Times(u16),
    /// One column and half a row.
    Half,
    /// One column and one row: not square, but it needs no half blocks.
    Narrow,
}

impl Scale {
    /// From the largest down.
    pub fn choices(palette: &Palette) -> impl Iterator<Item = Scale> {
        let narrow =
            (palette.has_patterns() || !palette.has_half_blocks()).then_some(Scale::Narrow);
        (1..=4)
            .rev()
            .map(Scale::Times)
            .chain(narrow)
            .chain(palette.has_half_blocks().then_some(Scale::Half))
    }

    /// The characters that so many squares take.
    pub fn size(self, columns: u8, rows: u8) -> Size {
        let (columns, rows) = (u16::from(columns), u16::from(rows));
        match self {
            Scale::Times(times) => Size::new(2 * times * columns, times * rows),
            Scale::Half => Size::new(columns, rows.div_ceil(2)),
            Scale::Narrow => Size::new(columns, rows),
        }
    }
}

/// What one square shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Paint {
    Tile(Tile),
    /// Where the bot would put the piece.
    Best,
    /// Where the player put it.
    Played,
}

/// A block of squares with its top left at `corner`.
pub struct Grid {
    pub corner: Position,
    pub columns: u8,
    pub rows: u8,
    pub scale: Scale,
}

impl Grid {
    /// `tile` takes x and y from the bottom left, and gives `None` to leave a square blank.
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

    /// The character at a column, and a row counted from the bottom.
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
