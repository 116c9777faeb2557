//! Reads text files within a size limit, decodes them, and makes text safe to show in a terminal.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use encoding_rs::UTF_8;

use crate::FormatError;

/// The most bytes in a rules, settings or board file.
pub const SMALL_FILE_LIMIT: u64 = 1 << 20;

/// The most bytes in a script or a replay.
pub const LARGE_FILE_LIMIT: u64 = 64 << 20;

/// Reads all the bytes, or fails as soon as there are more than `limit`.
///
/// ```
/// use tetris_formats::text::{SMALL_FILE_LIMIT, read_bytes};
///
/// let error = read_bytes(std::io::repeat(0), SMALL_FILE_LIMIT).unwrap_err();
/// assert_eq!(error.to_string(), "larger than the limit of 1 MiB");
/// ```
pub fn read_bytes(source: impl Read, limit: u64) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    source.take(limit.saturating_add(1)).read_to_end(&mut bytes)?;
    if bytes.len() as u64 > limit {
        return Err(too_large(limit));
    }
    Ok(bytes)
}

/// Like [`read_bytes`], but reads a file. A file that is too large is refused without being read.
pub fn read_file(path: impl AsRef<Path>, limit: u64) -> io::Result<Vec<u8>> {
    let file = File::open(path)?;
    if file.metadata()?.len() > limit {
        return Err(too_large(limit));
    }
    read_bytes(file, limit)
}

fn too_large(limit: u64) -> io::Error {
    let (size, unit) =
        if limit.trailing_zeros() >= 20 { (limit >> 20, "MiB") } else { (limit, "bytes") };
    io::Error::new(io::ErrorKind::FileTooLarge, format!("larger than the limit of {size} {unit}"))
}

/// Decodes UTF-8, or UTF-16 that has a byte order mark. Invalid bytes become U+FFFD, so a file
/// still loads if they are only in its comments.
///
/// ```
/// assert_eq!(tetris_formats::text::decode(b"\xff\xfeh\0i\0".to_vec()), "hi");
/// ```
pub fn decode(bytes: Vec<u8>) -> String {
    UTF_8.decode(&bytes).0.into_owned()
}

/// Like [`decode`], but invalid bytes are an error. Use this for a file that will be written back,
/// where those bytes would be lost.
pub fn decode_exactly(bytes: &[u8]) -> Result<String, FormatError> {
    let (text, encoding, is_damaged) = UTF_8.decode(bytes);
    if !is_damaged {
        return Ok(text.into_owned());
    }
    let line =
        1 + lines(&text).take_while(|line| !line.contains(char::REPLACEMENT_CHARACTER)).count();
    Err(FormatError::on_line(
        line,
        format!("the text is not valid {}; save the file as UTF-8", encoding.name()),
    ))
}

/// Escapes every control character, so that the text is safe to print to a terminal.
///
/// ```
/// assert_eq!(tetris_formats::text::printable("a\x1b[2Jb"), r"a\u{1b}[2Jb");
/// ```
pub fn printable(text: &str) -> String {
    let shown = |letter: char| match is_printable(letter) {
        true => letter.to_string(),
        false => letter.escape_default().to_string(),
    };
    text.chars().map(shown).collect()
}

/// Whether a character is safe to print. Control characters are not, because they can send commands
/// to a terminal. Nor are the bidirectional controls that reorder the surrounding text.
pub fn is_printable(letter: char) -> bool {
    !letter.is_control() && !matches!(letter, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// Splits text into lines at LF, CRLF or CR, and drops a leading byte order mark.
pub fn lines(text: &str) -> impl Iterator<Item = &str> + Clone {
    let lines = text.trim_start_matches('\u{feff}').lines();
    lines.flat_map(|line| line.trim_end_matches('\r').split('\r'))
}

/// The part of a line before any comment. A comment starts with `#` or `//`, at the start of a word,
/// so that a URL is not cut.
pub(crate) fn before_comment(line: &str) -> &str {
    let starts_a_word =
        |at: &usize| line[..*at].chars().next_back().is_none_or(char::is_whitespace);
    let start = |mark| line.match_indices(mark).map(|(at, _)| at).find(starts_a_word);
    &line[..["#", "//"].into_iter().filter_map(start).min().unwrap_or(line.len())]
}

/// The start of a text, for quoting in a message: up to 40 characters of its first line.
pub fn excerpt(text: &str) -> String {
    const LONGEST: usize = 40;
    let line = text.lines().next().unwrap_or_default();
    let start: String = line.chars().take(LONGEST).collect();
    if start.len() < text.len() { start + "..." } else { start }
}
