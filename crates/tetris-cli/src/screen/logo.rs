//! The logo: the name of the game, drawn in piece cells.

use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};
use tetris_app::present::LOGO;
use tetris_core::{Cell, Kind, Tile};

use super::grid::{Grid, Scale};
use super::palette::{Paint, Palette};

pub const WIDTH: u16 = 2 * LOGO[0].len() as u16;
pub const HEIGHT: u16 = LOGO.len() as u16;

/// Draws the logo, centred at the top of `area`.
pub fn draw(buffer: &mut Buffer, palette: &Palette, area: Rect) {
    let corner = Position::new(area.x + area.width.saturating_sub(WIDTH) / 2, area.y);
    let grid = Grid {
        corner,
        columns: LOGO[0].len() as u8,
        rows: LOGO.len() as u8,
        scale: Scale::Times(1),
    };
    grid.draw(buffer, palette, |x, y| {
        let letter = LOGO[LOGO.len() - 1 - usize::from(y)].as_bytes()[usize::from(x)];
        Kind::from_letter(letter.into()).map(|kind| Paint::Tile(Tile::Locked(Cell::Piece(kind))))
    });
}
