//! A result's board, as text for the terminal.

use std::io::{self, IsTerminal};

use tetris_app::settings::Settings;
use tetris_formats::share::Card;

use crate::screen::Palette;
use crate::terminal::{Abilities, Colours};

/// Draws a card's board, in colour if stdout is a colour terminal, and otherwise in plain letters.
pub fn picture(card: &Card) -> String {
    let abilities = Abilities::detect();
    if !io::stdout().is_terminal() || abilities.colours == Colours::None {
        return card.rows().join("\n");
    }
    let (palette, board) =
        (Palette::new(Settings::default().theme, abilities), card.drawing.board());
    let square = |x, y| match card.drawing.cell(x, y) {
        Some(cell) => {
            let (style, letter) =
                (palette.printed_cell(cell), cell.kind().map_or(' ', |kind| kind.letter()));
            format!("{style}{letter} {style:#}")
        }
        None => ". ".to_owned(),
    };
    let row = |y| String::from_iter((0..board.width()).map(|x| square(x, y)));
    Vec::from_iter((0..board.stack_height().max(1)).rev().map(row)).join("\n")
}
