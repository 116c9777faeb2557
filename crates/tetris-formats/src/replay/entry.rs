//! One entry of a replay: a wait in ticks, followed by an input, a new seed or a checksum.

use tetris_core::{Button, Garbage, Input, Kind, Kinds, Orientation, Placement, Spin};

/// The buttons in the order of their codes. The format has its own list so that the codes stay the
/// same if the core adds a button.
const BUTTONS: [Button; 8] = [
    Button::Left,
    Button::Right,
    Button::SoftDrop,
    Button::HardDrop,
    Button::Clockwise,
    Button::Anticlockwise,
    Button::HalfTurn,
    Button::Hold,
];
const SPINS: [Spin; 3] = [Spin::None, Spin::Mini, Spin::Full];

const CODE_BITS: u32 = 5;
const PRESS: u8 = 0;
const RELEASE: u8 = 8;
const TAP: u8 = 16;
const PLACE: u8 = 24;
const GARBAGE: u8 = 25;
const UNDO: u8 = 26;
const REDO: u8 = 27;
const CHECKSUM: u8 = 28;
/// The first of three slide codes: left, right and soft drop.
const SLIDE: u8 = 29;
/// In place of a tetromino's number in a placement. The kind's number then follows the position.
const OTHER_KIND: u8 = 7;
/// In place of a placement's first byte, for an input of a variant's own. Every code is taken.
const OWN: u8 = 255;
/// In place of a placement's first byte, for a new seed.
const RESEED: u8 = 254;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Entry {
    pub wait: u64,
    pub payload: Payload,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Payload {
    Input(Input),
    Reseed(u64),
    Checksum(u32),
}

impl Entry {
    /// Appends the encoded entry to `out`. If the format has no code for the input, writes nothing
    /// and returns `None`.
    pub fn write(self, out: &mut Vec<u8>) -> Option<()> {
        let number = |button| BUTTONS.iter().position(|&known| known == button).map(|at| at as u8);
        let (code, operands): (u8, &[u8]) = match self.payload {
            Payload::Input(Input::Press(button)) => (PRESS + number(button)?, &[]),
            Payload::Input(Input::Release(button)) => (RELEASE + number(button)?, &[]),
            Payload::Input(Input::Tap(button)) => (TAP + number(button)?, &[]),
            Payload::Input(Input::Place(Placement { kind, orientation, x, y, spin, .. })) => {
                let spin = SPINS.iter().position(|&known| known == spin)? as u8;
                let piece = (kind as u8).min(OTHER_KIND) | (orientation as u8) << 3 | spin << 5;
                (PLACE, &[piece, x, y, kind as u8][..3 + usize::from(kind as u8 >= OTHER_KIND)])
            }
            Payload::Input(Input::Garbage(Garbage { rows, hole, .. })) => {
                (GARBAGE, &[rows as u8, (rows >> 8) as u8, hole])
            }
            Payload::Input(Input::Own(number)) => {
                (PLACE, &[OWN, number as u8, (number >> 8) as u8])
            }
            Payload::Input(Input::Undo) => (UNDO, &[]),
            Payload::Input(Input::Redo) => (REDO, &[]),
            Payload::Input(Input::Slide(button)) => {
                (SLIDE + number(button).filter(|&at| at < 3)?, &[])
            }
            Payload::Input(_) => return None,
            Payload::Reseed(seed) => {
                let [a, b, c, d, e, f, g, h] = seed.to_le_bytes();
                (PLACE, &[RESEED, a, b, c, d, e, f, g, h])
            }
            Payload::Checksum(checksum) => (CHECKSUM, &checksum.to_le_bytes()),
        };
        let mut head = self.wait << CODE_BITS | u64::from(code);
        while head >= 0x80 {
            out.push(head as u8 | 0x80);
            head >>= 7;
        }
        out.push(head as u8);
        out.extend(operands);
        Some(())
    }

    /// Decodes the entry at the start of `bytes`, and returns it with the remaining bytes.
    #[inline(always)]
    pub fn read(bytes: &[u8]) -> Option<(Entry, &[u8])> {
        let (head, mut rest) = read_number(bytes)?;
        let code = head as u8 % (1 << CODE_BITS);
        let button = BUTTONS[usize::from(code % 8)];
        let payload = match code {
            PRESS..RELEASE => Payload::Input(Input::Press(button)),
            RELEASE..TAP => Payload::Input(Input::Release(button)),
            TAP..PLACE => Payload::Input(Input::Tap(button)),
            PLACE if rest.first() == Some(&OWN) => {
                let [_, low, high] = take(&mut rest)?;
                Payload::Input(Input::Own(u16::from_le_bytes([low, high])))
            }
            PLACE if rest.first() == Some(&RESEED) => {
                let [_, seed @ ..] = take::<9>(&mut rest)?;
                Payload::Reseed(u64::from_le_bytes(seed))
            }
            PLACE => {
                let [piece, x, y] = take(&mut rest)?;
                let kind = match piece % 8 {
                    OTHER_KIND => { Kinds::EVERY }.nth(take::<1>(&mut rest)?[0].into())?,
                    tetromino => Kind::ALL[usize::from(tetromino)],
                };
                let placement =
                    Placement::new(kind, Orientation::ALL[usize::from(piece >> 3 & 3)], x, y);
                Payload::Input(Input::Place(
                    placement.with_spin(*SPINS.get(usize::from(piece >> 5))?),
                ))
            }
            GARBAGE => {
                let [low, high, hole] = take(&mut rest)?;
                Payload::Input(Input::Garbage(Garbage::new(u16::from_le_bytes([low, high]), hole)))
            }
            UNDO => Payload::Input(Input::Undo),
            REDO => Payload::Input(Input::Redo),
            CHECKSUM => Payload::Checksum(u32::from_le_bytes(take(&mut rest)?)),
            _ => Payload::Input(Input::Slide(*BUTTONS.get(usize::from(code - SLIDE))?)),
        };
        Some((Entry { wait: head >> CODE_BITS, payload }, rest))
    }
}

#[inline(always)]
pub(super) fn take<const N: usize>(bytes: &mut &[u8]) -> Option<[u8; N]> {
    let (taken, rest) = bytes.split_first_chunk()?;
    *bytes = rest;
    Some(*taken)
}

/// Reads a LEB128 number of up to six bytes. That is enough for a wait of more than a week at the
/// fastest tick rate.
#[inline(always)]
fn read_number(bytes: &[u8]) -> Option<(u64, &[u8])> {
    let mut number = 0;
    for (index, &byte) in bytes.iter().take(6).enumerate() {
        number |= u64::from(byte & 0x7f) << (7 * index);
        if byte < 0x80 {
            return Some((number, &bytes[index + 1..]));
        }
    }
    None
}
