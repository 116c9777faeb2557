//! Colours, for any kind of display.

use embedded_graphics::pixelcolor::{PixelColor, Rgb888, RgbColor};
use tetris_core::{Cell, Rules, Tile};

/// The colours of a [`Renderer`](crate::Renderer).
///
/// The default suits any colour type that converts from `Rgb888`: monochrome, grey or colour.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Palette<C> {
    /// Empty cells, and the area around the field.
    pub background: C,
    /// Text, the walls, and rows that are clearing.
    pub ink: C,
    /// The colour of each tetromino, in the order of [`Kind::ALL`](tetris_core::Kind::ALL). Later kinds repeat these.
    pub pieces: [C; 7],
    /// Garbage, and the stack of an engine that keeps no colours.
    pub garbage: C,
    /// Converts the colours that a piece set gives its pieces. `None` leaves them unused.
    convert: Option<fn(Rgb888) -> C>,
}

/// Compares the colours that can be seen and set.
impl<C: PartialEq> PartialEq for Palette<C> {
    fn eq(&self, other: &Self) -> bool {
        (&self.background, &self.ink, &self.pieces, &self.garbage)
            == (&other.background, &other.ink, &other.pieces, &other.garbage)
    }
}

impl<C: Eq> Eq for Palette<C> {}

impl<C: PixelColor> Palette<C> {
    /// A two-colour palette, which draws everything in `ink` on `background`.
    pub const fn plain(ink: C, background: C) -> Self {
        Self { background, ink, pieces: [ink; 7], garbage: ink, convert: None }
    }

    /// The colour of a tile, for a display with one pixel per cell. The ghost piece gets the
    /// background colour.
    ///
    /// ```
    /// use embedded_graphics::pixelcolor::{Rgb888, RgbColor};
    /// use tetris_core::{Engine, Game, Rules};
    /// use tetris_embedded::Palette;
    ///
    /// let (game, palette) = (Engine::new(Rules::plain(), 0)?, Palette::<Rgb888>::default());
    /// let view = game.view();
    /// let strip = (0..200).map(|led| palette.color_of(view.tile(led % 10, led / 10)));
    /// assert_eq!(strip.filter(|&color| color != Rgb888::BLACK).count(), 4);
    /// # Ok::<(), tetris_core::SetupError>(())
    /// ```
    pub fn color_of(&self, tile: Tile) -> C {
        match tile {
            Tile::Falling(kind) | Tile::Locked(Cell::Piece(kind)) => self.pieces[kind as usize % 7],
            Tile::Locked(_) => self.garbage,
            Tile::Clearing => self.ink,
            _ => self.background,
        }
    }

    /// Like [`color_of`](Self::color_of), but a piece has the [colour](Rules::colour) that the rules
    /// give it, if the display can show that. A [`plain`](Self::plain) palette keeps its ink.
    pub fn color_under(&self, rules: &Rules, tile: Tile) -> C {
        if let Tile::Falling(kind) | Tile::Locked(Cell::Piece(kind)) = tile
            && let (Some(convert), Some([red, green, blue])) = (self.convert, rules.colour(kind))
            && let color = convert(Rgb888::new(red, green, blue))
            && color != self.background
        {
            return color;
        }
        self.color_of(tile)
    }
}

impl<C: PixelColor + From<Rgb888>> Default for Palette<C> {
    fn default() -> Self {
        let (ink, background) = (Rgb888::WHITE.into(), Rgb888::BLACK.into());
        let visible = |rgb: u32| {
            let [_, red, green, blue] = rgb.to_be_bytes();
            Some(Rgb888::new(red, green, blue).into())
                .filter(|&color| color != background)
                .unwrap_or(ink)
        };
        let pieces = [0x30d8e8, 0x4878ff, 0xff9820, 0xf8e030, 0x50d850, 0xc060f0, 0xf84848];
        Self {
            background,
            ink,
            pieces: pieces.map(visible),
            garbage: visible(0x909090),
            convert: Some(C::from),
        }
    }
}
