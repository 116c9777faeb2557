//! Device-independent controls for menus, the replay viewer and the board editor.

use tetris_core::{Cell, Kind};

use super::key::Key;

/// Each number is the index of an item.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MenuControl {
    Select(usize),
    Choose(usize),
    /// Changes the item's value by one step, up if `true`.
    Step(usize, bool),
    Delete(usize),
    Back,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ReplayControl {
    PlayOrPause,
    JumpBack,
    JumpOn,
    PieceBack,
    PieceOn,
    Slower,
    Faster,
    /// Seeks to this fraction of the replay's length, from 0 to 1.
    Seek(f32),
    NextPoorMove,
    TakeOver,
    Import,
    Download,
}

impl ReplayControl {
    pub(crate) fn for_key(key: Key) -> Option<Self> {
        Some(match key {
            Key::SPACE | Key::Char('p') => Self::PlayOrPause,
            Key::LEFT | Key::Char('h') => Self::JumpBack,
            Key::RIGHT | Key::Char('l') => Self::JumpOn,
            Key::Char(',') => Self::PieceBack,
            Key::Char('.') => Self::PieceOn,
            Key::DOWN | Key::Char('-' | 'j') => Self::Slower,
            Key::UP | Key::Char('+' | '=' | 'k') => Self::Faster,
            Key::Named("Home") => Self::Seek(0.0),
            Key::Named("End") => Self::Seek(1.0),
            Key::Char(digit @ '0'..='9') => Self::Seek(f32::from(digit as u8 - b'0') / 10.0),
            Key::Char('n') => Self::NextPoorMove,
            Key::Char('t') => Self::TakeOver,
            Key::Char('i') => Self::Import,
            _ => return None,
        })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EditorControl {
    /// The pointer is pressed on a cell. The stroke erases if `erases` is set, or if the cell
    /// already has the brush's colour.
    StartStroke {
        x: u8,
        y: u8,
        erases: bool,
    },
    ContinueStroke {
        x: u8,
        y: u8,
    },
    Brush(Cell),
    Enqueue(Kind),
    Copy,
    Undo,
    Redo,
}
