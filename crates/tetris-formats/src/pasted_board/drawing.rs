//! Finds the rows of a drawn board among the titles, comments and borders around them.

use std::borrow::Cow;

use tetris_core::{Kinds, Stack};

use super::parse_lines;
use super::row::RowReader;
use crate::{FormatError, text};

/// One line of the text, with its number.
type NumberedLine<'a> = (usize, Cow<'a, str>);

/// Returns the board, and the number of lines to clear if the text starts with one.
pub(super) fn read(
    text: &str,
    width: u8,
    height: u8,
    kinds: Kinds,
) -> Result<(Stack, Option<u8>), FormatError> {
    let reader = RowReader::for_text(text, width, kinds)?;
    let mut lines = Vec::from_iter(content(text, &reader));
    let is_prose = |(_, line): &NumberedLine<'_>| {
        !reader.is_row(line) && (is_blank(line) || reader.is_words(line))
    };
    let first_words = lines.iter().find(|(_, line)| !is_blank(line)).cloned();

    lines.drain(..lines.iter().take_while(|line| is_prose(line)).count());
    let height_line = lines.first().filter(|(_, line)| !reader.is_row(line));
    let lines_to_clear =
        height_line.and_then(|(_, line)| parse_lines(line.trim().trim_end_matches([',', ';'])));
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
        lines.iter().filter(|line| !is_gap(line)).map(|(number, line)| reader.read(*number, line));
    let rows = rows.collect::<Result<Vec<_>, _>>()?.join("\n");
    let stack = reader.parse(&rows, height).map_err(FormatError::new)?;
    Ok((stack, lines_to_clear))
}

/// The rows that have both filled and empty cells, each with its line number. Unlike a full or an
/// empty row, such a row cannot be a queue or a dividing line.
pub(super) fn unmistakable_rows(text: &str, width: u8) -> Vec<(usize, u64)> {
    let Ok(reader) = RowReader::for_text(text, width, Kinds::TETROMINOES) else {
        return Vec::new();
    };
    let row = |(number, line): NumberedLine<'_>| {
        let stack = reader.parse(&reader.cells(&line)?, 4).ok()?;
        let board = stack.board();
        (!board.is_empty() && board.full_rows() == 0).then(|| (number, board.row(0)))
    };
    content(text, &reader).filter_map(row).collect()
}

/// Whether one line of text holds a row, or several.
pub(super) fn has_rows(line: &str, reader: &RowReader) -> bool {
    content(line, reader).any(|(_, row)| reader.is_row(&row))
}

/// The lines that are not decoration. A line that holds several rows is split into them.
fn content<'a>(text: &'a str, reader: &RowReader) -> impl Iterator<Item = NumberedLine<'a>> {
    (1..)
        .zip(text::lines(text.trim_end_matches('\x1a')))
        .filter(|(_, line)| reader.is_row(line) || !is_decoration(line))
        .flat_map(|(number, line)| {
            let rows = stack_rabbit_rows(line, reader).or_else(|| joined_rows(line, reader));
            rows.unwrap_or_else(|| vec![line.into()]).into_iter().map(move |row| (number, row))
        })
}

/// Splits a board as StackRabbit writes it: 20 rows of 10 digits, from the top, on one line. Any
/// digit but 0 is a filled cell.
fn stack_rabbit_rows<'a>(line: &str, reader: &RowReader) -> Option<Vec<Cow<'a, str>>> {
    let digits = line.trim().trim_matches('"').as_bytes();
    let cell = |&digit: &u8| if digit == b'0' { '.' } else { 'X' };
    (digits.len() == 200 && digits.iter().all(u8::is_ascii_digit) && !reader.is_row(line))
        .then(|| digits.chunks(10).map(|row| Cow::Owned(row.iter().map(cell).collect())).collect())
}

/// Splits rows that are joined by `/`, for fields in which a new line cannot be typed.
fn joined_rows<'a>(line: &'a str, reader: &RowReader) -> Option<Vec<Cow<'a, str>>> {
    let rows = line.trim().split_terminator('/');
    let has_rows = || {
        rows.clone().any(|row| reader.is_row(row)) || !rows.clone().any(|row| reader.is_words(row))
    };
    (line.contains('/') && !line.contains("//") && !reader.is_row(line) && has_rows())
        .then(|| rows.clone().map(Cow::Borrowed).collect())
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
