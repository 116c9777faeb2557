//! The colours of the pieces.

use tetris_core::Cell;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rgb(pub u8, pub u8, pub u8);

impl Rgb {
    const fn hex(code: u32) -> Self {
        Self((code >> 16) as u8, (code >> 8) as u8, code as u8)
    }

    /// This colour, `percent` of the way to another.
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
    /// I, J, L, O, S, T, Z and garbage.
    cells: [u32; 8],
}

impl Theme {
    pub const ALL: &'static [Theme] = &[Theme {
        name: "classic",
        cells: [0x2cc8e0, 0x4671e8, 0xf0902c, 0xf0d030, 0x56c846, 0xb050dc, 0xe8464c, 0x84888f],
    }];

    pub fn colour(&self, cell: Cell) -> Rgb {
        Rgb::hex(match cell {
            Cell::Piece(kind) => self.cells[kind as usize],
            Cell::Garbage => self.cells[7],
        })
    }
}
