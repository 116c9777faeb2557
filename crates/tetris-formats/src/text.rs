//! Text as people really save it, read within a limit and shown safely.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use encoding_rs::UTF_8;
use tetris_core::printable::Printable;
#[doc(hidden)]
pub use tetris_core::printable::is_printable;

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

/// As [`read_bytes`], but a file that is too large is refused without being read.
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

/// Decodes UTF-8, or UTF-16 that has a byte order mark. Any other byte becomes U+FFFD, which is
/// harmless in a comment.
///
/// ```
/// assert_eq!(tetris_formats::text::decode(b"\xff\xfeh\0i\0".to_vec()), "hi");
/// ```
pub fn decode(bytes: Vec<u8>) -> String {
    UTF_8.decode(&bytes).0.into_owned()
}

/// As [`decode`], for a file that will be written back. Any byte that would be lost is an error.
#[doc(hidden)]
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

/// The text with each control character spelt out, so that none can reach a terminal.
///
/// ```
/// assert_eq!(tetris_formats::text::printable("a\x1b[2Jb"), r"a\u{1b}[2Jb");
/// ```
pub fn printable(text: &str) -> String {
    Printable(text).to_string()
}

/// The lines of a text, whatever ends them, without a byte order mark.
#[doc(hidden)]
pub fn lines(text: &str) -> impl Iterator<Item = &str> + Clone {
    let lines = text.trim_start_matches('\u{feff}').lines();
    lines.flat_map(|line| line.trim_end_matches('\r').split('\r'))
}

/// What to tell someone whose line of TOML is `key = word`, where the word needs straight quotes.
#[doc(hidden)]
pub fn ask_for_quotes(line: &str) -> Option<String> {
    let (key, value) = line.split('#').next()?.split_once('=')?;
    let word = value.trim().trim_matches(['“', '”', '‘', '’']);
    let is_word = word.starts_with(char::is_alphabetic) && !word.contains(['"', '\'']);
    let advice = || {
        format!("text needs straight quotes, as in {} = \"{}\"", excerpt(key.trim()), excerpt(word))
    };
    match word.to_lowercase().as_str() {
        "true" | "false" => None,
        _ => is_word.then(advice),
    }
}

/// Enough of a text to recognise it in a message.
pub(crate) fn excerpt(text: &str) -> String {
    const LONGEST: usize = 40;
    let line = text.lines().next().unwrap_or_default();
    let start: String = line.chars().take(LONGEST).collect();
    if start.len() < text.len() { start + "..." } else { start }
}
