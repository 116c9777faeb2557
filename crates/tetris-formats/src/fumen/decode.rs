//! From pasted text to pages.

use std::sync::Arc;

use percent_encoding::percent_decode_str;

use super::page::{CELLS, Field, GREY, HEIGHT, Page, WIDTH};
use super::{DIGITS, action, comment};
use crate::FormatError;
use crate::text::SMALL_FILE_LIMIT;

/// Whether a text has the mark of a fumen of any version, such as `v115@`.
pub fn is_fumen(text: &str) -> bool {
    split_at_mark(&percent_decode_str(text).decode_utf8_lossy()).is_some()
}

/// The version, and all after its `@`.
fn split_at_mark(text: &str) -> Option<(&str, &str)> {
    text.match_indices('@').find_map(|(at, _)| {
        let (letter, version) = text.get(at.checked_sub(4)?..at)?.split_at_checked(1)?;
        let is_mark =
            "vmdVMD".contains(letter) && version.bytes().all(|byte| byte.is_ascii_digit());
        is_mark.then(|| (version, &text[at + 1..]))
    })
}

/// Reads a fumen in any form that people paste: alone or in a URL, with `?` breaks or white space.
/// Every page is checked first, and there is at least one. The text may be up to 1 MiB.
pub fn decode(text: &str) -> Result<Pages, FormatError> {
    if text.len() as u64 > SMALL_FILE_LIMIT {
        return Err(FormatError::new("the fumen is larger than the limit of 1 MiB"));
    }
    let text = percent_decode_str(text).decode_utf8_lossy();
    let (version, data) =
        split_at_mark(&text).ok_or_else(|| FormatError::new("not a fumen: it has no v115@"))?;
    let height = match version {
        "115" => HEIGHT,
        "110" => 21,
        _ => {
            return Err(FormatError::new(format!(
                "fumen version {version} is unknown; 115 and 110 are read"
            )));
        }
    };
    let data = data
        .split(['&', '#'])
        .next()
        .unwrap_or_default()
        .trim_end()
        .trim_end_matches(['"', '\'', '>']);
    let digit = |letter: char| {
        let value = DIGITS.iter().position(|&digit| char::from(digit) == letter);
        value
            .map(|value| value as u8)
            .ok_or_else(|| FormatError::new(format!("`{letter}` cannot be in a fumen")))
    };
    let digits = data.chars().filter(|&letter| letter != '?' && !letter.is_whitespace()).map(digit);
    let digits = digits.collect::<Result<_, _>>()?;

    let pages = Pages { digits, read: 0, height, repeats: 0, previous: Page::blank() };
    let mut check = pages.clone();
    for number in 1.. {
        check
            .read_page()
            .map_err(|cause| FormatError::new(format!("page {number} of the fumen: {cause}")))?;
        if check.read == check.digits.len() {
            break;
        }
    }
    Ok(pages)
}

/// The pages of a fumen, made one at a time so that a long one takes little memory.
#[derive(Clone, Debug)]
pub struct Pages {
    digits: Arc<[u8]>,
    read: usize,
    height: usize,
    /// How many more pages store no field.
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
        let digits = self.digits.get(self.read..self.read + length).ok_or("it is cut short")?;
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
                *cell = changed.ok_or("one of its cells has no colour that exists")?;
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
