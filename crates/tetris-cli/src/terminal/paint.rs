//! Builds the escape codes that turn one frame into the next, writing only the cells that changed.
//!
//! Ratatui's backend is not used, for two reasons. It writes even the 16 basic colours as
//! 256-colour codes, which a 16-colour terminal does not understand. It also writes output when
//! nothing has changed.

use std::fmt::Write;

use anstyle::{Ansi256Color, Effects};
use ratatui::buffer::{Buffer, Cell};
use ratatui::style::{Color, Modifier};

pub fn changes(shown: &Buffer, next: &Buffer) -> String {
    let (mut text, mut cursor, mut style) = (String::new(), None, anstyle::Style::new());
    for (x, y, cell) in shown.diff(next) {
        if cursor != Some((x, y)) {
            _ = write!(text, "\x1b[{};{}H", y + 1, x + 1);
        }
        let before = std::mem::replace(&mut style, style_of(cell));
        if before != style {
            _ = write!(text, "{before:#}{style}");
        }
        text += cell.symbol();
        cursor = Some((x + 1, y));
    }
    _ = write!(text, "{style:#}");
    text
}

fn style_of(cell: &Cell) -> anstyle::Style {
    let effects = Effects::new()
        .set(Effects::BOLD, cell.modifier.contains(Modifier::BOLD))
        .set(Effects::INVERT, cell.modifier.contains(Modifier::REVERSED));
    anstyle::Style::new().fg_color(colour_of(cell.fg)).bg_color(colour_of(cell.bg)).effects(effects)
}

pub fn colour_of(colour: Color) -> Option<anstyle::Color> {
    match colour {
        Color::Rgb(red, green, blue) => Some((red, green, blue).into()),
        Color::Indexed(index) => {
            Some(Ansi256Color(index).into_ansi().map_or(index.into(), Into::into))
        }
        _ => None,
    }
}
