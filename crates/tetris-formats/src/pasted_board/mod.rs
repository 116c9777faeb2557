//! Boards as people paste them: from a chat, a wiki, a spreadsheet, a solver or a fumen.

mod row;

use tetris_core::{Kind, Stack};

use self::row::{RowReader, is_words};
use crate::{FormatError, fumen, text};

/// A board read from pasted text, with any line count, held piece and queue that came with it.
///
/// The text is a [fumen](crate::fumen), or rows as [`Stack::parse`] reads them. Rows may also have
/// walls, separators, `[]` for a cell, or coloured squares. Around them there may be a drawn floor,
/// a title, comments, code fences or wiki tags, and a first line that gives the lines to clear.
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
    /// The cells.
    pub stack: Stack,
    /// The number of lines to clear, if the text starts with one, as solution-finder's files do.
    pub lines: Option<u8>,
    /// The piece in hold, from a fumen's quiz.
    pub held: Option<Kind>,
    /// The queue of a fumen's quiz, starting with the current piece. Empty if there is no quiz.
    pub queue: Vec<Kind>,
}

impl PastedBoard {
    /// Reads a board of a known size. If the text is a fumen, reads its first page.
    pub fn read(text: &str, width: u8, height: u8) -> Result<Self, FormatError> {
        if fumen::is_fumen(text) {
            Self::read_page(text, 1, width)
        } else {
            read_rows(text, width, height)
        }
    }

    /// Reads one page of a fumen, counted from 1. Later pages may be damaged.
    pub fn read_page(text: &str, page: usize, width: u8) -> Result<Self, FormatError> {
        if page == 0 {
            return Err(FormatError::new("a fumen's pages count from 1"));
        }
        let page = fumen::decode_page(text, page)?;
        if width != 10 {
            return Err(FormatError::new(format!(
                "a fumen is 10 wide, but the board is {width} wide"
            )));
        }
        let (held, queue) = fumen::pieces_of_quiz(page.comment()).unwrap_or_default();
        Ok(Self { stack: page.stack(), lines: None, held, queue })
    }
}

/// One line of the text, with its number.
type NumberedLine<'a> = (usize, &'a str);

fn read_rows(text: &str, width: u8, height: u8) -> Result<PastedBoard, FormatError> {
    let reader = RowReader::for_text(text, width)?;
    let all = (1..).zip(text::lines(text.trim_end_matches('\x1a')));
    let mut lines: Vec<NumberedLine<'_>> =
        all.filter(|(_, line)| reader.is_row(line) || !is_decoration(line)).collect();
    let is_prose = |(_, line): &NumberedLine<'_>| {
        !reader.is_row(line) && (is_blank(line) || is_words(line, width))
    };
    let first_words = lines.iter().copied().find(|(_, line)| !is_blank(line));

    lines.drain(..lines.iter().take_while(|line| is_prose(line)).count());
    let height_line = lines.first().filter(|(_, line)| !reader.is_row(line));
    let lines_to_clear =
        height_line.and_then(|(_, line)| line.trim().trim_end_matches([',', ';']).parse().ok());
    let is_heading = |(index, line): &(usize, &NumberedLine<'_>)| {
        is_prose(line) || (*index == 0 && lines_to_clear.is_some())
    };
    lines.drain(..lines.iter().enumerate().take_while(is_heading).count());
    while lines.pop_if(|line| is_prose(line)).is_some() {}
    // If there are no rows at all, keep the first line of words so that it is reported as an error.
    // It is more likely a mistake than the title of an empty board.
    lines.extend(first_words.filter(|_| lines.is_empty() && lines_to_clear.is_none()));

    // A last row of dashes is a drawn floor, unless other rows use dashes for empty cells.
    let is_dashes = |(_, line): &NumberedLine<'_>| {
        line.contains('-') && line.chars().all(|letter| "-|+ ".contains(letter))
    };
    if let [above @ .., last] = &lines[..]
        && is_dashes(last)
        && !above.iter().any(|line| line.1.contains('-') && !is_dashes(line))
    {
        lines.pop();
    }
    let is_gap = |(_, line): &NumberedLine<'_>| is_blank(line) && !reader.is_row(line);
    let is_double_spaced = lines.iter().skip(1).step_by(2).all(is_gap);
    if let Some((number, _)) = lines.iter().find(|line| is_gap(line) && !is_double_spaced) {
        let cause = "a blank line between rows may be an empty row or the start of another board; write an empty row as dots";
        return Err(FormatError::on_line(*number, cause));
    }
    let rows =
        lines.iter().filter(|line| !is_gap(line)).map(|&(number, line)| reader.read(number, line));
    let rows = rows.collect::<Result<Vec<_>, _>>()?.join("\n");
    let stack = Stack::parse(&rows, width, height).map_err(FormatError::new)?;
    Ok(PastedBoard { stack, lines: lines_to_clear, held: None, queue: Vec::new() })
}

fn is_blank(line: &str) -> bool {
    line.chars().all(|letter| letter.is_whitespace() || ",;\"".contains(letter))
}

/// Whether the line is a comment, a code fence, a markup tag, a border or column numbers.
fn is_decoration(line: &str) -> bool {
    let line = line.trim();
    let is_border = |letter: char| {
        "-+=_|<>!\\/[] ".contains(letter) || ('\u{2500}'..='\u{257f}').contains(&letter)
    };
    let is_comment = |words: &str| {
        words.trim_start_matches('#').chars().next().is_none_or(|next| !"._-".contains(next))
            && line.contains(char::is_alphabetic)
    };
    let digits = String::from_iter(line.chars().filter(|letter| !" |,\t".contains(*letter)));
    line.strip_prefix('#').is_some_and(|words| words.is_empty() || is_comment(words))
        || ["```", "~~~", "//", "{{pfstart", "{{pfend"].iter().any(|mark| line.starts_with(mark))
        || (line.starts_with('<') && line.ends_with('>') && line.contains(char::is_lowercase))
        || (line.chars().all(is_border)
            && !line.is_empty()
            && !line.contains("[]")
            && line.contains(|letter| !"-_| ".contains(letter)))
        || ["0123", "1234"].iter().any(|start| digits.starts_with(start))
}
