//! A solution as a picture and as a fumen.

use std::io::{self, IsTerminal};

use tetris_app::settings::Settings;
use tetris_core::{Cell, Stack};
use tetris_formats::fumen::{self, Page};
use tetris_search::Solution;

use super::Problem;
use crate::commands::state::rows_of;
use crate::screen::Palette;
use crate::terminal::{Abilities, Colours};

impl Problem {
    /// The starting board with the solution drawn on it. Starting cells are grey, so that the
    /// pieces stand out.
    fn filled_by(&self, solution: &Solution) -> Stack {
        let mut stack = Stack::from(self.board.stack.board().clone());
        solution.draw_on(&mut stack);
        stack
    }

    /// The rows from the top, with a letter for each cell.
    pub(super) fn rows(&self, solution: &Solution) -> Vec<String> {
        let stack = self.filled_by(solution);
        rows_of(self.rules.width, solution.lines(), |x, y| stack.cell(x, y))
    }

    /// Draws a solution, in colour if stdout is a colour terminal, and otherwise in plain letters.
    pub(super) fn picture(&self, solution: &Solution) -> String {
        let abilities = Abilities::detect();
        if !io::stdout().is_terminal() || abilities.colours == Colours::None {
            return self.rows(solution).join("\n");
        }
        let (palette, stack) =
            (Palette::new(Settings::default().theme, abilities), self.filled_by(solution));
        let square = |x, y| {
            let cell = stack.cell(x, y).unwrap_or(Cell::Garbage);
            let (style, letter) =
                (palette.printed_cell(cell), cell.kind().map_or(' ', |kind| kind.letter()));
            format!("{style}{letter} {style:#}")
        };
        let row = |y| String::from_iter((0..self.rules.width).map(|x| square(x, y)));
        Vec::from_iter((0..solution.lines()).rev().map(row)).join("\n")
    }

    /// A one-page fumen that shows all the pieces. `None` if the board does not fit fumen's field,
    /// which is 10 wide.
    pub(super) fn fumen_of_tiling(&self, solution: &Solution) -> Option<String> {
        Some(fumen::encode([Page::new(&self.filled_by(solution)).ok()?]))
    }

    /// A fumen with one page for each piece of the solution.
    pub(super) fn fumen_of_moves(&self, solution: &Solution) -> Option<String> {
        let mut stack = self.board.stack.clone();
        stack.clear_full_rows();
        let page = |&placement| {
            let (piece, page) = (self.rules.piece(placement), Page::new(&stack).ok()?);
            stack.lock(piece);
            stack.clear_full_rows();
            Some(page.with_piece(piece))
        };
        solution.placements().iter().map(page).collect::<Option<Vec<_>>>().map(fumen::encode)
    }
}
