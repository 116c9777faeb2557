//! Maps a theme to the colours and characters that this terminal can show.

use anstyle::AnsiColor;
use ratatui::style::{Color, Modifier, Style};
use ratatui::symbols::border;
use tetris_app::present::{Look, Rgb, Texture, Theme};
use tetris_core::{Cell, Kind, Rules, Tile};

use crate::terminal::{Abilities, Colours, colour_of};

const BLACK: Rgb = Rgb(0, 0, 0);
const WHITE: Rgb = Rgb(255, 255, 255);
const GREY: Rgb = Rgb(128, 128, 128);
/// On a 16-colour terminal, the kinds after the tetrominoes take turns with these.
const SPARE_COLOURS: [AnsiColor; 6] = [
    AnsiColor::BrightGreen,
    AnsiColor::BrightMagenta,
    AnsiColor::Cyan,
    AnsiColor::BrightRed,
    AnsiColor::Blue,
    AnsiColor::BrightWhite,
];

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

/// What one square shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Paint {
    Tile(Tile),
    /// Where the bot would put the piece.
    Best,
    /// Where the player put the piece.
    Played,
}

/// One square of the field: its left and right characters, and their style.
pub struct Square {
    pub glyphs: [char; 2],
    pub style: Style,
}

pub struct Palette {
    theme: &'static Theme,
    look: Look,
    abilities: Abilities,
}

impl Palette {
    pub fn new(theme: &'static Theme, abilities: Abilities) -> Self {
        let plain = Abilities { colours: Colours::None, unicode: false };
        let abilities = if theme.texture == Texture::Ascii { plain } else { abilities };
        Self { theme, look: theme.look(), abilities }
    }

    /// The same palette, for the pieces of these rules.
    pub fn under(&self, rules: &Rules) -> Self {
        Self { look: self.theme.look_under(rules), ..*self }
    }

    pub fn has_patterns(&self) -> bool {
        self.theme.texture == Texture::Patterned
    }

    /// Returns `fancy` if the terminal has Unicode, and otherwise `plain`.
    pub fn either(&self, [fancy, plain]: [&'static str; 2]) -> &'static str {
        if self.abilities.unicode { fancy } else { plain }
    }

    pub fn has_unicode(&self) -> bool {
        self.abilities.unicode
    }

    pub fn accent(&self) -> Style {
        self.text_in(Kind::O)
    }

    pub fn warning(&self) -> Style {
        self.text_in(Kind::Z)
    }

    /// Bold text in the theme's colour for a tetromino, whatever colour the rules give it.
    fn text_in(&self, kind: Kind) -> Style {
        self.strong().fg(Self::new(self.theme, self.abilities).fill(Tile::Falling(kind)))
    }

    /// Whether one character can show two squares, which needs Unicode half blocks and colour.
    pub fn has_half_blocks(&self) -> bool {
        self.abilities.unicode && self.abilities.colours != Colours::None
    }

    pub fn border(&self) -> border::Set<'static> {
        if self.abilities.unicode { border::ROUNDED } else { ASCII_BORDER }
    }

    pub fn faint(&self) -> Style {
        Style::new().fg(self.colour(GREY, AnsiColor::BrightBlack))
    }

    pub fn strong(&self) -> Style {
        Style::new().add_modifier(Modifier::BOLD)
    }

    /// The style for a letter on a cell's colour. It is for ordinary output on stdout, as opposed
    /// to the full-screen game.
    pub fn printed_cell(&self, cell: Cell) -> anstyle::Style {
        let [ink, paper] = [self.colour(BLACK, AnsiColor::Black), self.fill(Tile::Locked(cell))];
        anstyle::Style::new().fg_color(colour_of(ink)).bg_color(colour_of(paper))
    }

    pub fn square(&self, paint: Paint) -> Square {
        match paint {
            Paint::Tile(tile) => self.tile(tile),
            Paint::Best => {
                Square { glyphs: ['<', '>'], style: self.strong().fg(self.fill(Tile::Clearing)) }
            }
            Paint::Played => Square { glyphs: ['x', 'x'], style: self.warning() },
        }
    }

    fn tile(&self, tile: Tile) -> Square {
        let plain = |glyphs, style| Square { glyphs, style };
        let colourless = self.abilities.colours == Colours::None;
        let ink = Style::new().fg(self.fill(tile));
        match tile {
            Tile::Ghost(_) if self.abilities.unicode => plain(['░', '░'], ink),
            Tile::Ghost(_) => plain([':', ':'], ink),
            Tile::Falling(kind) if self.has_patterns() => {
                let style = ink
                    .bg(self.colour(WHITE, AnsiColor::BrightWhite))
                    .add_modifier(Modifier::REVERSED);
                plain(self.pattern(Cell::Piece(kind)), style.add_modifier(Modifier::BOLD))
            }
            Tile::Locked(cell) if self.has_patterns() => plain(
                self.pattern(cell),
                Style::new().fg(self.colour(BLACK, AnsiColor::Black)).bg(self.fill(tile)),
            ),
            Tile::Falling(kind) if colourless => {
                plain(['#', self.look.letter(Cell::Piece(kind)).unwrap_or('#')], self.strong())
            }
            Tile::Locked(cell) if colourless => {
                plain(self.look.letter(cell).map_or(['[', ']'], |letter| [letter; 2]), Style::new())
            }
            Tile::Clearing if colourless => plain(['=', '='], Style::new()),
            // Give the background the same colour, so that no font leaves gaps between the glyphs.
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

    /// A single colour for a square, at the scale that has no room for a glyph.
    pub fn solid(&self, paint: Paint) -> Option<Color> {
        let tile = match paint {
            Paint::Tile(tile) => tile,
            Paint::Best => Tile::Clearing,
            Paint::Played => Tile::Ghost(Kind::Z),
        };
        match tile {
            Tile::Empty => None,
            Tile::Ghost(kind) => {
                let dimmed = self.look.colour(Cell::Piece(kind)).towards(BLACK, 60);
                Some(self.colour(dimmed, AnsiColor::BrightBlack))
            }
            _ => Some(self.fill(tile)),
        }
    }

    fn fill(&self, tile: Tile) -> Color {
        let cell = match tile {
            Tile::Locked(cell) => cell,
            Tile::Falling(kind) | Tile::Ghost(kind) => Cell::Piece(kind),
            _ => return self.colour(WHITE, AnsiColor::BrightWhite),
        };
        // Each piece has a fixed colour on 16-colour terminals, because picking the nearest one
        // would make L look like O or Z.
        let colour = self.look.colour(cell);
        let basic = match cell {
            Cell::Piece(kind) if !Kind::ALL.contains(&kind) => {
                SPARE_COLOURS[kind as usize % SPARE_COLOURS.len()]
            }
            Cell::Piece(Kind::I) => AnsiColor::BrightCyan,
            Cell::Piece(Kind::J) => AnsiColor::BrightBlue,
            Cell::Piece(Kind::L) => AnsiColor::Yellow,
            Cell::Piece(Kind::O) => AnsiColor::BrightYellow,
            Cell::Piece(Kind::S) => AnsiColor::Green,
            Cell::Piece(Kind::T) => AnsiColor::Magenta,
            Cell::Piece(Kind::Z) => AnsiColor::Red,
            _ => AnsiColor::White,
        };
        self.colour(colour, basic)
    }

    /// The two characters that mark a cell in a patterned theme. The second is unique to each kind,
    /// because the narrow scale draws only that one.
    fn pattern(&self, cell: Cell) -> [char; 2] {
        match cell {
            _ if let Some(letter) = self.look.letter(cell) => [' ', letter],
            Cell::Piece(Kind::I) => ['=', '='],
            Cell::Piece(Kind::J) => ['/', '/'],
            Cell::Piece(Kind::L) => ['\\', '\\'],
            Cell::Piece(Kind::O) => ['(', ')'],
            Cell::Piece(Kind::S) => ['~', '~'],
            Cell::Piece(Kind::T) => ['+', '+'],
            Cell::Piece(Kind::Z) => ['>', '<'],
            _ => ['X', 'X'],
        }
    }

    fn colour(&self, Rgb(red, green, blue): Rgb, basic: AnsiColor) -> Color {
        match self.abilities.colours {
            Colours::None => Color::Reset,
            Colours::Sixteen => Color::Indexed(basic as u8),
            Colours::Indexed => {
                Color::Indexed(anstyle_lossy::rgb_to_xterm(anstyle::RgbColor(red, green, blue)).0)
            }
            Colours::True => Color::Rgb(red, green, blue),
        }
    }
}
