//! How a theme comes out on this terminal.

use ratatui::style::{Color, Modifier, Style};
use ratatui::symbols::border;
use tetris_app::{Rgb, Theme};
use tetris_core::{Cell, Kind, Tile};

use crate::terminal::{Abilities, Colours};

const BLACK: Rgb = Rgb(0, 0, 0);
const WHITE: Rgb = Rgb(255, 255, 255);
const GREY: Rgb = Rgb(128, 128, 128);

const ASCII_BORDER: border::Set<'static> = border::Set {
    top_left: "+",
    top_right: "+",
    bottom_left: "+",
    bottom_right: "+",
    vertical_left: "|",
    vertical_right: "|",
    horizontal_top: "-",
    horizontal_bottom: "-",
};

/// One square of the field: its left and right characters, and their style.
pub struct Square {
    pub glyphs: [char; 2],
    pub style: Style,
}

pub struct Look {
    theme: &'static Theme,
    abilities: Abilities,
}

impl Look {
    pub fn new(theme: &'static Theme, abilities: Abilities) -> Self {
        Self { theme, abilities }
    }

    /// Two squares to a character take a half block and two colours.
    pub fn has_half_blocks(&self) -> bool {
        self.abilities.unicode && self.abilities.colours != Colours::None
    }

    pub fn border(&self) -> border::Set<'static> {
        if self.abilities.unicode { border::ROUNDED } else { ASCII_BORDER }
    }

    pub fn faint(&self) -> Style {
        Style::new().fg(self.colour(GREY, Color::DarkGray))
    }

    pub fn strong(&self) -> Style {
        Style::new().add_modifier(Modifier::BOLD)
    }

    pub fn square(&self, tile: Tile) -> Square {
        let plain = |glyphs, style| Square { glyphs, style };
        let colourless = self.abilities.colours == Colours::None;
        let ink = Style::new().fg(self.fill(tile));
        match tile {
            Tile::Ghost(_) if self.abilities.unicode => plain(['░', '░'], ink),
            Tile::Ghost(_) => plain([':', ':'], ink),
            Tile::Falling(_) if colourless => plain(['#', '#'], self.strong()),
            Tile::Locked(_) if colourless => plain(['[', ']'], Style::new()),
            Tile::Clearing if colourless => plain(['=', '='], Style::new()),
            // The same colour behind the glyphs leaves no seams, whatever the font.
            Tile::Falling(_) | Tile::Locked(_) | Tile::Clearing => {
                let glyphs = match tile {
                    _ if self.abilities.unicode => ['█', '█'],
                    Tile::Falling(_) => ['#', '#'],
                    _ => ['[', ']'],
                };
                plain(glyphs, ink.bg(self.fill(tile)))
            }
            _ => plain([' ', if self.abilities.unicode { '·' } else { '.' }], self.faint()),
        }
    }

    /// The one colour that stands for a tile where there is no room for a glyph.
    pub fn solid(&self, tile: Tile) -> Option<Color> {
        match tile {
            Tile::Empty => None,
            Tile::Ghost(kind) => {
                let dimmed = self.theme.colour(Cell::Piece(kind)).towards(BLACK, 60);
                Some(self.colour(dimmed, Color::DarkGray))
            }
            _ => Some(self.fill(tile)),
        }
    }

    fn fill(&self, tile: Tile) -> Color {
        let cell = match tile {
            Tile::Locked(cell) => cell,
            Tile::Falling(kind) | Tile::Ghost(kind) => Cell::Piece(kind),
            _ => return self.colour(WHITE, Color::White),
        };
        // The nearest of 16 would merge L with O or Z.
        let basic = match cell {
            Cell::Piece(Kind::I) => Color::LightCyan,
            Cell::Piece(Kind::J) => Color::LightBlue,
            Cell::Piece(Kind::L) => Color::Yellow,
            Cell::Piece(Kind::O) => Color::LightYellow,
            Cell::Piece(Kind::S) => Color::Green,
            Cell::Piece(Kind::T) => Color::Magenta,
            Cell::Piece(Kind::Z) => Color::Red,
            Cell::Garbage => Color::Gray,
        };
        self.colour(self.theme.colour(cell), basic)
    }

    fn colour(&self, Rgb(red, green, blue): Rgb, basic: Color) -> Color {
        match self.abilities.colours {
            Colours::None => Color::Reset,
            Colours::Sixteen => basic,
            Colours::Indexed => {
                Color::Indexed(anstyle_lossy::rgb_to_xterm(anstyle::RgbColor(red, green, blue)).0)
            }
            Colours::True => Color::Rgb(red, green, blue),
        }
    }
}
