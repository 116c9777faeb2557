//! Encodes fumen pages as text.

use tetris_core::Full;

use super::page::{CELLS, Field, GREY, HEIGHT, Page};
use super::{DIGITS, action, comment};
use crate::text::SMALL_FILE_LIMIT;
use crate::{FormatError, Playback};

/// Encodes pages as v115, exactly as tetris-fumen would. An empty list gives one blank page.
pub fn encode(pages: impl IntoIterator<Item = Page>) -> String {
    let (mut writer, mut previous) = (Writer::default(), Page::blank());
    let mut pages = pages.into_iter();
    for page in [pages.next().unwrap_or_else(Page::blank)].into_iter().chain(pages) {
        let (is_first, has_comment) =
            (writer.digits.is_empty(), page.comment != previous.next_comment());
        writer.changes(&previous.next_field(), &page.field);
        writer.number(action::pack(&page, is_first, has_comment), 3);
        if has_comment {
            writer.comment(&page.comment);
        }
        previous = page;
    }
    let mut text = String::from("v115@");
    for (index, digit) in writer.digits.into_iter().enumerate() {
        if index % 47 == 42 {
            text.push('?');
        }
        text.push(DIGITS[usize::from(digit)].into());
    }
    text
}

/// Encodes a whole game: one page for each locked piece, and a last page with the final board.
///
/// It is an error if the pieces are not the tetrominoes, if the board is not 10 wide, if any cell
/// is above the 23rd row, or if the text would be too long for [`decode`](super::decode).
pub fn encode_replay(mut playback: Playback) -> Result<String, FormatError> {
    playback.view().rules().require_tetrominoes("fumen").map_err(FormatError::new)?;
    playback.seek(u64::MAX);
    let last = Page::new(&playback.view().to_stack::<Full>().map_err(FormatError::new)?);
    playback.seek_lock(0);
    let locks = std::iter::from_fn(|| playback.next_lock()).map(|(before, outcome)| {
        let (page, piece) = (Page::new(before.stack())?, outcome.piece);
        match usize::from(piece.y() + piece.shape().height()) {
            ..=HEIGHT => Ok(page.with_piece(piece)),
            top => Err(FormatError::new(format!(
                "the piece reaches row {top}, but fumen holds {HEIGHT} rows"
            ))),
        }
    });
    let mut failure = None;
    let text = encode((1u64..).zip(locks.chain([last])).map_while(|(number, page)| {
        page.map_err(|cause| failure = Some(format!("page {number}: {cause}"))).ok()
    }));
    // Leave room for the line ending that a file adds.
    let is_too_long = (text.len() + "\r\n".len()) as u64 > SMALL_FILE_LIMIT;
    match failure {
        Some(cause) => Err(FormatError::new(cause)),
        None if is_too_long => Err(FormatError::new(format!(
            "the game is too long: its fumen would take {} bytes, and the limit is 1 MiB",
            text.len()
        ))),
        None => Ok(text),
    }
}

#[derive(Default)]
struct Writer {
    digits: Vec<u8>,
    /// During a run of pages with an unchanged field, the index of the digit that counts them.
    repeats_at: Option<usize>,
}

impl Writer {
    fn number(&mut self, number: usize, length: usize) {
        self.digits.extend((0..length).map(|place| (number >> (6 * place)) as u8 % 64));
    }

    fn changes(&mut self, before: &Field, after: &Field) {
        if let Some(at) = self.repeats_at.filter(|&at| before == after && self.digits[at] < 63) {
            self.digits[at] += 1;
            return;
        }
        let changes: Field = std::array::from_fn(|index| GREY + after[index] - before[index]);
        for run in changes.chunk_by(|a, b| a == b) {
            self.number(usize::from(run[0]) * CELLS + run.len() - 1, 2);
        }
        self.repeats_at = (before == after).then_some(self.digits.len());
        self.digits.extend(self.repeats_at.map(|_| 0));
    }

    fn comment(&mut self, text: &str) {
        let escaped = comment::escape(text);
        self.number(escaped.len(), 2);
        for four in escaped.as_bytes().chunks(4) {
            self.number(
                four.iter().rfold(0, |number, byte| 96 * number + usize::from(byte - b' ')),
                5,
            );
        }
    }
}
