//! A board that marks the cells that a set-up must fill, and those that it may also use.

use tetris_core::{Board, Kind, Kinds, Rules, Stack};

use super::{PastedBoard, drawing};
use crate::{FormatError, text};

/// The colours of a fumen, by the names that solution-finder gives them.
const COLOURS: [(&str, Kind); 7] = [
    ("cyan", Kind::I),
    ("blue", Kind::J),
    ("orange", Kind::L),
    ("yellow", Kind::O),
    ("green", Kind::S),
    ("purple", Kind::T),
    ("red", Kind::Z),
];

/// A board, with the cells that a set-up must fill and those that it may.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Sketch {
    /// The cells that start filled.
    pub board: Board,
    /// The cells that must be filled.
    pub fill: Board,
    /// The cells that may be.
    pub margin: Board,
}

impl Sketch {
    /// Like [`PastedBoard::read_each`], but rows may also have `F` and `M` cells.
    pub fn read_boards(
        text: &str,
        page: Option<usize>,
        rules: &Rules,
    ) -> Result<Vec<PastedBoard>, FormatError> {
        if PastedBoard::is_fumen(text, rules.width) {
            return PastedBoard::read_each(text, page, rules);
        }
        let kinds = Kinds::TETROMINOES.chain([Kind::F, Kind::M]).collect();
        Ok(vec![drawing::read(text, rules.width, rules.height, kinds)?.0.into()])
    }

    /// Reads a colour, which is a piece's letter or the name of its colour in a fumen.
    pub fn colour(name: &str) -> Result<Kind, FormatError> {
        let name = name.trim();
        let by_letter = name.parse().ok().and_then(|letter| Kinds::TETROMINOES.by_letter(letter));
        let by_name = COLOURS
            .iter()
            .find(|colour| colour.0.eq_ignore_ascii_case(name))
            .map(|colour| colour.1);
        by_letter.or(by_name).ok_or_else(|| {
            let names = COLOURS.map(|colour| colour.0).join(", ");
            FormatError::new(format!(
                "`{}` is not a colour; use a piece's letter, or {names}",
                text::excerpt(name)
            ))
        })
    }

    /// Splits a stack. The cells to fill are `F` or have the colour `fill`, and those of the margin are
    /// `M` or have the colour `margin`. All others start filled.
    pub fn of(
        stack: &Stack,
        fill: Option<Kind>,
        margin: Option<Kind>,
    ) -> Result<Self, FormatError> {
        let whole = stack.board();
        let mut sketch = Self { board: whole.clone(), fill: whole.clone(), margin: whole.clone() };
        for (x, y) in
            (0..whole.width()).flat_map(|x| (0..whole.stack_height()).map(move |y| (x, y)))
        {
            let kind = stack.cell(x, y).and_then(|cell| cell.kind());
            let is = |letter, colour: Option<Kind>| {
                kind.is_some_and(|kind| kind == letter || Some(kind) == colour)
            };
            let (is_fill, is_margin) = (is(Kind::F, fill), is(Kind::M, margin));
            sketch.board.set(x, y, whole.is_filled(x, y) && !is_fill && !is_margin);
            sketch.fill.set(x, y, is_fill);
            sketch.margin.set(x, y, is_margin);
        }
        if fill.is_some() && fill == margin {
            Err(FormatError::new("the cells to fill and the margin need different colours"))
        } else if sketch.fill.is_empty() {
            let cause = "the board has no cell to fill; mark those with F, or name their colour as the fill";
            Err(FormatError::new(
                fill.map_or(cause.to_owned(), |kind| {
                    format!("the board has no {kind} cell to fill")
                }),
            ))
        } else if let Some(kind) = margin.filter(|_| sketch.margin.is_empty()) {
            Err(FormatError::new(format!("the board has no {kind} cell for the margin")))
        } else {
            Ok(sketch)
        }
    }
}
