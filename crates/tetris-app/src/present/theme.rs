//! The colours of the pieces.

use tetris_core::{Cell, Kind, Kinds, Rules};

/// The title as block art. Each letter is a cell in the colour of that piece.
pub const LOGO: [&str; 5] = [
    "ZZZ LLL OOO SS  I TTT",
    " Z  L    O  S S I T  ",
    " Z  LL   O  SS  I TTT",
    " Z  L    O  S S I   T",
    " Z  LLL  O  S S I TTT",
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rgb(pub u8, pub u8, pub u8);

impl Rgb {
    const fn hex(code: u32) -> Self {
        Self((code >> 16) as u8, (code >> 8) as u8, code as u8)
    }

    /// Blends this colour `percent` of the way towards `other`.
    pub fn towards(self, other: Rgb, percent: u16) -> Rgb {
        let mix = |from: u8, to: u8| {
            ((u16::from(from) * (100 - percent) + u16::from(to) * percent) / 100) as u8
        };
        Rgb(mix(self.0, other.0), mix(self.1, other.1), mix(self.2, other.2))
    }
}

#[derive(Debug, PartialEq, Eq)]
pub struct Theme {
    pub name: &'static str,
    pub texture: Texture,
    /// I, J, L, O, S, T, Z and garbage.
    cells: [u32; 8],
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Texture {
    Solid,
    /// Each kind has a pattern of its own.
    Patterned,
    /// Flat in a window, and ASCII with no colour in a terminal.
    Ascii,
}

impl Theme {
    #[rustfmt::skip]
    pub const ALL: [Theme; 6] = [
        Theme::new("classic", Texture::Solid, [0x2cc8e0, 0x4671e8, 0xf0902c, 0xf0d030, 0x56c846, 0xb050dc, 0xe8464c, 0x84888f]),
        Theme::new("pastel", Texture::Solid, [0x8fdde0, 0x93aef2, 0xf5b98a, 0xf3e29b, 0xa5dc9f, 0xcfa8ec, 0xf29aa4, 0x9096a3]),
        Theme::new("neon", Texture::Solid, [0x00f5ff, 0x3d5aff, 0xff8a00, 0xf5ff00, 0x1eff6e, 0xe62eff, 0xff2462, 0x6b6f85]),
        Theme::new("ember", Texture::Solid, [0xffe3a8, 0xa8402e, 0xf08a34, 0xffc247, 0xb99a3c, 0xc75a7a, 0xe2482f, 0x76665e]),
        // The palette of Okabe and Ito.
        Theme::new("colour-blind", Texture::Patterned, [0x56b4e9, 0x0072b2, 0xe69f00, 0xf0e442, 0x009e73, 0xcc79a7, 0xd55e00, 0x999999]),
        Theme::new("ascii", Texture::Ascii, [0xd8d8d8, 0xd8d8d8, 0xd8d8d8, 0xd8d8d8, 0xd8d8d8, 0xd8d8d8, 0xd8d8d8, 0x808080]),
    ];

    const fn new(name: &'static str, texture: Texture, cells: [u32; 8]) -> Self {
        Self { name, texture, cells }
    }

    /// How the seven tetrominoes look in this theme.
    pub fn look(&self) -> Look {
        let [.., garbage] = self.cells.map(Rgb::hex);
        let pieces = std::array::from_fn(|index| Rgb::hex(self.cells[index % 7]));
        Look { texture: self.texture, has_letters: false, pieces, garbage }
    }

    /// How the pieces of a rule set look. Its own colours come before the theme's, unless the theme
    /// has no colour at all.
    pub fn look_under(&self, rules: &Rules) -> Look {
        let mut look = Look { has_letters: !rules.has_only_tetrominoes(), ..self.look() };
        for kind in Kinds::EVERY.filter(|_| self.texture != Texture::Ascii) {
            if let Some([red, green, blue]) = rules.colour(kind) {
                look.pieces[kind as usize] = Rgb(red, green, blue);
            }
        }
        look
    }
}

/// A theme, applied to one set of pieces.
#[derive(Clone, Copy, Debug)]
pub struct Look {
    pub texture: Texture,
    has_letters: bool,
    pieces: [Rgb; Kind::COUNT],
    garbage: Rgb,
}

impl Look {
    pub fn colour(&self, cell: Cell) -> Rgb {
        cell.kind().map_or(self.garbage, |kind| self.pieces[kind as usize])
    }

    /// The letter that tells a cell's kind where colour cannot. Only a set of the seven tetrominoes
    /// goes without: there are too few clear patterns for any other.
    pub fn letter(&self, cell: Cell) -> Option<char> {
        cell.kind()
            .filter(|&kind| self.has_letters || !Kinds::TETROMINOES.contains(kind))
            .map(Kind::letter)
    }
}
