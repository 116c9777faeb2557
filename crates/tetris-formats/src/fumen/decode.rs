//! Decodes pasted text into fumen pages.

use std::cell::LazyCell;
use std::sync::Arc;

use percent_encoding::percent_decode_str;

use super::page::{CELLS, Field, GREY, HEIGHT, Page, WIDTH};
use super::{DIGITS, action, comment};
use crate::FormatError;
use crate::text::{self, SMALL_FILE_LIMIT};

const CUT_SHORT: &str = "it is cut short";

/// Whether the text contains a fumen prefix of any version, such as `v115@`.
pub fn is_fumen(text: &str) -> bool {
    prefixes(&percent_decode_str(text).decode_utf8_lossy()).next().is_some()
}

/// The index of each fumen prefix, such as `v115@`.
fn prefixes(text: &str) -> impl Iterator<Item = usize> {
    text.as_bytes().windows(PREFIX_LENGTH).enumerate().filter_map(|(at, bytes)| match bytes {
        [letter, version @ .., b'@'] if b"vmdVMD".contains(letter) => {
            version.iter().all(u8::is_ascii_digit).then_some(at)
        }
        _ => None,
    })
}

const PREFIX_LENGTH: usize = "v115@".len();

/// Punctuation that can directly follow a fumen in a link, in a sentence or in markup.
const CLOSING_MARKS: &str = "&#\"'`>)]}<.,;:!*_|~\\";
/// The longest ordinary word expected after a fumen. A longer run of letters is treated as a
/// damaged part of the fumen.
const LONGEST_WORD: usize = 24;

/// Reads a fumen in any form that people paste: alone, in a URL or in a sentence, and broken up by
/// `?` or white space. The text may be up to 1 MiB.
///
/// A text with two different fumens is an error, unless all but one are in `#` or `//` comments.
///
/// Every page is checked before this function returns, and there is always at least one page.
pub fn decode(text: &str) -> Result<Pages, FormatError> {
    checked_pages(Pasted::find(text)?)
}

fn checked_pages(mut pasted: Pasted) -> Result<Pages, FormatError> {
    let (mut check, mut last_end) = (pasted.pages.clone(), None);
    for number in 1.. {
        match (check.read_page(), last_end) {
            (Ok(()), _) if check.read == check.digits.len() => return pasted.into_pages(),
            (Ok(()), _) if pasted.word_starts.binary_search(&check.read).is_ok() => {
                last_end = Some(check.read)
            }
            (Ok(()), _) => {}
            (Err(cause), None) => return Err(pasted.error_on_page(number, cause)),
            (Err(_), Some(end)) => {
                pasted.pages.digits = pasted.pages.digits[..end].into();
                break;
            }
        }
    }
    Ok(pasted.pages)
}

/// Decodes one page, counted from 1, and counts the pages. Later pages may be damaged.
pub(crate) fn decode_page(text: &str, wanted: usize) -> Result<(Page, usize), FormatError> {
    let pasted = Pasted::find(text)?;
    let checked = checked_pages(pasted.clone());
    let pages = checked.clone().unwrap_or(pasted.pages);
    let count = pages.clone().count();
    match { pages }.nth(wanted - 1) {
        Some(page) => Ok((page, count)),
        None => Err(checked.err().unwrap_or_else(|| {
            FormatError::new(format!("there is no page {wanted}; the fumen ends at page {count}"))
        })),
    }
}

/// Splits a text before each of its fumens. Those in comments are left out, unless all are.
fn split(text: &str) -> Result<Vec<String>, FormatError> {
    if text.len() as u64 > SMALL_FILE_LIMIT {
        return Err(FormatError::new("the fumen is larger than the limit of 1 MiB"));
    }
    let uncommented = Vec::from_iter(text::lines(text).map(without_commented_fumen)).join("\n");
    let text = if is_fumen(&uncommented) { &uncommented } else { text };
    let text = percent_decode_str(text).decode_utf8_lossy();
    let bounds = Vec::from_iter(prefixes(&text).chain([text.len()]));
    Ok(bounds.windows(2).map(|bounds| text[bounds[0]..bounds[1]].to_owned()).collect())
}

/// The pages of each fumen in a text. A link that shows its fumen twice, as its text and its
/// address, counts once. With several, an error says which.
pub(crate) fn decode_each(text: &str) -> Result<Vec<Pages>, FormatError> {
    let parts = split(text)?;
    if parts.len() < 2 {
        return Ok(vec![decode(text)?]);
    }
    let mut all: Vec<(Pages, bool)> = Vec::new();
    for (number, part) in (1..).zip(&parts) {
        let pages = Pasted::new(part).and_then(checked_pages);
        let pages = pages.map_err(|error| FormatError::new(format!("fumen {number}: {error}")))?;
        let is_in_a_link = part.contains("://") && !part.contains('\n');
        if all
            .last()
            .is_some_and(|(last, was_in_a_link)| *was_in_a_link && last.digits == pages.digits)
        {
            all.pop();
        }
        all.push((pages, is_in_a_link));
    }
    Ok(all.into_iter().map(|(pages, _)| pages).collect())
}

/// Removes a comment only if it has a fumen, because a line of a long fumen can start with `//`.
fn without_commented_fumen(line: &str) -> &str {
    let before = text::before_comment(line);
    if is_fumen(&line[before.len()..]) { before } else { line }
}

/// The text that may belong to a fumen: from the prefix to the first character that a fumen cannot
/// contain.
#[derive(Clone)]
struct Pasted {
    pages: Pages,
    /// The indices of the digits that follow white space and may start an ordinary word. The fumen
    /// may end at any of these.
    word_starts: Vec<usize>,
    /// The invalid character that ended the text, if it is ASCII and no white space precedes it.
    stray: Option<char>,
}

impl Pasted {
    fn find(text: &str) -> Result<Self, FormatError> {
        let parts = split(text)?;
        let mut all = parts.iter().map(|part| Self::new(part));
        let first =
            all.next().ok_or_else(|| FormatError::new("not a fumen: it has no v115@"))??;
        // A link often shows the same fumen twice, as its text and as its address.
        let digits = |pasted: Self| checked_pages(pasted).ok().map(|pages| pages.digits);
        let first_digits = LazyCell::new(|| digits(first.clone()));
        if all.any(|other| other.ok().and_then(digits) != *first_digits) {
            return Err(FormatError::new(format!(
                "the text has {} fumens; give one at a time, or put # before the others",
                parts.len()
            )));
        }
        Ok(first)
    }

    /// `text` starts with a fumen prefix.
    fn new(text: &str) -> Result<Self, FormatError> {
        let (version, data) = (&text[1..PREFIX_LENGTH - 1], &text[PREFIX_LENGTH..]);
        let height = match version {
            "115" => HEIGHT,
            "110" => 21,
            _ => {
                return Err(FormatError::new(format!(
                    "fumen version {version} is unknown; 115 and 110 are read"
                )));
            }
        };
        let digit = |letter| DIGITS.iter().position(|&digit| char::from(digit) == letter);
        let is_foreign =
            |letter: char| digit(letter).is_none() && letter != '?' && !letter.is_whitespace();
        let (data, after) = data.split_at(data.find(is_foreign).unwrap_or(data.len()));
        let (mut digits, mut word_starts) = (Vec::new(), Vec::new());
        for word in data.split_whitespace() {
            if word.len() <= LONGEST_WORD && !word.trim_end_matches('?').contains('?') {
                word_starts.push(digits.len());
            }
            digits.extend(word.chars().filter_map(digit).map(|value| value as u8));
        }
        let is_attached = |letter: &char| letter.is_ascii() && !data.ends_with(char::is_whitespace);
        Ok(Self {
            pages: Pages {
                digits: digits.into(),
                read: 0,
                height,
                repeats: 0,
                previous: Page::blank(),
            },
            word_starts,
            stray: after.chars().next().filter(is_attached),
        })
    }

    fn into_pages(self) -> Result<Pages, FormatError> {
        match self.stray.filter(|&letter| !CLOSING_MARKS.contains(letter)) {
            Some(_) => Err(self.error_on_page(0, CUT_SHORT)),
            None => Ok(self.pages),
        }
    }

    fn error_on_page(&self, page: usize, cause: &str) -> FormatError {
        FormatError::new(match self.stray.filter(|_| cause == CUT_SHORT) {
            Some(letter) if page == 0 || !CLOSING_MARKS.contains(letter) => {
                format!("`{letter}` cannot be in a fumen")
            }
            Some(letter) => format!(
                "page {page} of the fumen: {cause} by `{letter}`, which cannot be in a fumen"
            ),
            None => format!("page {page} of the fumen: {cause}"),
        })
    }
}

/// An iterator over the pages of a fumen. It decodes one page at a time, so a long fumen takes
/// little memory.
#[derive(Clone, Debug)]
pub struct Pages {
    digits: Arc<[u8]>,
    read: usize,
    height: usize,
    /// How many of the coming pages have an unchanged field, and so store no field data.
    repeats: usize,
    previous: Page,
}

impl Iterator for Pages {
    type Item = Page;

    fn next(&mut self) -> Option<Page> {
        self.read_page().ok().map(|()| self.previous.clone())
    }
}

impl Pages {
    fn number(&mut self, length: usize) -> Result<usize, &'static str> {
        let digits = self.digits.get(self.read..self.read + length).ok_or(CUT_SHORT)?;
        self.read += length;
        Ok(digits.iter().rfold(0, |number, &digit| 64 * number + usize::from(digit)))
    }

    fn read_page(&mut self) -> Result<(), &'static str> {
        let colours = (self.read > 0).then_some(self.previous.colours);
        let mut page = Page {
            field: self.previous.next_field(),
            comment: self.previous.next_comment(),
            ..Page::blank()
        };
        match self.repeats.checked_sub(1) {
            Some(repeats) => self.repeats = repeats,
            None => self.read_changes(&mut page.field)?,
        }
        if action::unpack(self.number(3)?, self.height, &mut page)? {
            page.comment = self.read_comment()?.into();
        }
        page.colours = colours.unwrap_or(page.colours);
        self.previous = page;
        Ok(())
    }

    fn read_changes(&mut self, field: &mut Field) -> Result<(), &'static str> {
        let cells = WIDTH * (self.height + 1);
        let mut rest = &mut field[CELLS - cells..];
        while !rest.is_empty() {
            let run = self.number(2)?;
            let (change, length) = ((run / cells) as i8 - GREY as i8, run % cells + 1);
            for cell in
                rest.split_off_mut(..length).ok_or("a run of cells passes the end of its field")?
            {
                let changed = cell.checked_add_signed(change).filter(|&code| code <= GREY);
                *cell = changed.ok_or("one of its cells has an invalid colour")?;
            }
            if (change, length) == (0, cells) {
                self.repeats = self.number(1)?;
            }
        }
        Ok(())
    }

    fn read_comment(&mut self) -> Result<String, &'static str> {
        let length = self.number(2)?;
        let mut escaped = Vec::with_capacity(length + 3);
        while escaped.len() < length {
            let four = self.number(5)?;
            escaped.extend(
                [1, 96, 96 * 96, 96 * 96 * 96].map(|place| (four / place % 96) as u8 + b' '),
            );
        }
        Ok(comment::unescape(&escaped[..length]))
    }
}
