//! Boards as people paste them: from a chat, a wiki, a spreadsheet, a solver or a fumen.

mod drawing;
mod many;
mod options;
mod outline;
mod row;
mod sketch;

pub use outline::Outline;
pub use sketch::Sketch;
use tetris_core::{Kind, Kinds, Orientation, Rules, Stack};

use crate::{FormatError, Pattern, fumen, share, text};

/// A board read from pasted text, with the pieces and the solver's options that came with it.
///
/// The text is a [fumen](crate::fumen), or rows as [`Stack::parse`] reads them. Rows may also have
/// walls, separators, `[]` for a cell, or coloured squares. Around them there may be a drawn floor,
/// a title, comments, code fences or wiki tags, and a first line that gives the lines to clear.
/// The rows can share one line if they are joined by `/`, or are StackRabbit's 200 digits.
///
/// A fumen is read as solution-finder reads it. If the page locks its piece, the piece is part of
/// the board. A comment such as `3 -p I,*p3` gives the lines to clear and the pattern.
///
/// ```
/// use tetris_formats::PastedBoard;
///
/// let board = PastedBoard::read("My set-up\n|X X . .|\n+-------+", 4, 20)?;
/// assert_eq!(board.stack.board().row(0), 0b0011);
/// # Ok::<(), tetris_formats::FormatError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct PastedBoard {
    /// The cells. Full rows are kept, and each counts as one of the [`lines`](Self::lines).
    pub stack: Stack,
    /// The number of lines to clear, from the text's first line or a fumen's comment.
    pub lines: Option<u8>,
    /// The piece in hold, from a fumen's quiz.
    pub held: Option<Kind>,
    /// The queue of a fumen's quiz, without the piece that the page locks. Empty if there is no
    /// quiz.
    pub queue: Vec<Kind>,
    /// The queues that a fumen's comment gives after `-p`.
    pub pattern: Option<Pattern>,
    /// False if a fumen's comment has `-H avoid`.
    pub allows_hold: bool,
    /// True if a fumen's comment has `-d harddrop`.
    pub is_hard_drop_only: bool,
    /// The comment's other options, and any whose value cannot be read. They may contain control
    /// characters, so show them through [`printable`](crate::text::printable).
    pub unused_options: Vec<String>,
    /// How many pages the fumen has, up to any damaged one. It is 0 if the board is not a fumen.
    pub pages: usize,
    /// The comment of a fumen's page. Like `unused_options`, it may contain control characters.
    pub comment: String,
}

/// A board that came with nothing else.
impl From<Stack> for PastedBoard {
    fn from(stack: Stack) -> Self {
        Self {
            stack,
            lines: None,
            held: None,
            queue: Vec::new(),
            pattern: None,
            allows_hold: true,
            is_hard_drop_only: false,
            unused_options: Vec::new(),
            pages: 0,
            comment: String::new(),
        }
    }
}

impl PastedBoard {
    /// Reads a board of a known size. If the text is a fumen, reads its first page.
    pub fn read(text: &str, width: u8, height: u8) -> Result<Self, FormatError> {
        Self::read_with(text, width, height, Kinds::TETROMINOES)
    }

    /// Like [`read`](Self::read), with the size of these rules and the letters of their pieces. A
    /// fumen is refused unless the seven tetrominoes are among those pieces.
    pub fn read_for(text: &str, rules: &Rules) -> Result<Self, FormatError> {
        if Self::is_fumen(text, rules.width) {
            check_fumen_suits(rules)?;
        }
        Self::read_with(text, rules.width, rules.height, rules.kinds())
    }

    fn read_with(text: &str, width: u8, height: u8, kinds: Kinds) -> Result<Self, FormatError> {
        if !Self::is_fumen(text, width) {
            let (stack, lines) = drawing::read(text, width, height, kinds)?;
            return Ok(Self { lines, ..stack.into() });
        }
        let board = Self::read_page(text, 1, width)?;
        // People post a drawing together with its fumen. If they differ, either could be meant.
        let cells = board.stack.board();
        let mut rows_of_fumen = (0..cells.stack_height()).rev().map(|y| cells.row(y));
        let mut drawn = drawing::unmistakable_rows(text, width).into_iter();
        match drawn.find(|&(_, row)| !rows_of_fumen.any(|each| each == row)) {
            Some((number, _)) => Err(FormatError::on_line(
                number,
                "the text has both rows and a fumen, and they differ; take one out, or put # before the fumen",
            )),
            None => Ok(board),
        }
    }

    /// Whether [`read`](Self::read) takes the board from a fumen. A fumen in a comment is the board
    /// only if the text has no rows.
    pub fn is_fumen(text: &str, width: u8) -> bool {
        let Ok(reader) = row::RowReader::for_text(text, width, Kinds::TETROMINOES) else {
            return fumen::is_fumen(text);
        };
        let mut lines = text::lines(text);
        fumen::is_fumen(text)
            && (lines.clone().any(|line| fumen::is_fumen(text::before_comment(line)))
                || !lines.any(|line| drawing::has_rows(line, &reader)))
    }

    /// Like [`read_page`](Self::read_page), with the checks of [`read_for`](Self::read_for).
    pub fn read_page_for(text: &str, page: usize, rules: &Rules) -> Result<Self, FormatError> {
        check_fumen_suits(rules)?;
        Self::read_page(text, page, rules.width)
    }

    /// Reads one page of a fumen, counted from 1. Later pages may be damaged.
    pub fn read_page(text: &str, page: usize, width: u8) -> Result<Self, FormatError> {
        if page == 0 {
            return Err(FormatError::new("a fumen's pages count from 1"));
        }
        let (page, pages) = fumen::decode_page(text, page)?;
        let mut board = Self::of_page(&page, pages, width)?;
        let first_line = text::lines(text).map(str::trim).find(|line| !line.is_empty());
        board.lines = first_line.and_then(parse_lines).or(board.lines);
        Ok(board)
    }

    fn of_page(page: &fumen::Page, pages: usize, width: u8) -> Result<Self, FormatError> {
        if width != 10 {
            return Err(FormatError::new(format!(
                "a fumen is 10 wide, but the board is {width} wide"
            )));
        }
        let (mut stack, locked) = (page.stack(), page.piece().filter(|_| page.locks()));
        locked.into_iter().for_each(|piece| stack.lock(piece));
        let (held, queue) = fumen::pieces_of_quiz(page.comment(), locked.map(|piece| piece.kind()))
            .unwrap_or_default();
        let comment = share::without_figures(page.comment()).to_owned();
        let mut board = Self { held, queue, pages, comment, ..stack.into() };
        board.apply_options(page.comment());
        Ok(board)
    }
}

fn check_fumen_suits(rules: &Rules) -> Result<(), FormatError> {
    match Kind::ALL.into_iter().all(|kind| rules.shape(kind, Orientation::North).is_tetromino()) {
        true => Ok(()),
        false => rules.require_tetrominoes("fumen").map_err(FormatError::new),
    }
}

/// Reads a number of lines to clear. A longer run of digits is a mistyped row of 0s and 1s.
fn parse_lines(word: &str) -> Option<u8> {
    word.parse().ok().filter(|&lines| lines > 0 && word.len() <= 2)
}
