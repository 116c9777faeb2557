//! Escapes and unescapes fumen comments, as JavaScript's `escape` and `unescape` do.

use std::fmt::Write;

const LONGEST: usize = 4095;

/// Escapes a comment. If the result is too long for fumen, it is cut after a whole character.
pub(super) fn escape(text: &str) -> String {
    let mut escaped = String::new();
    for letter in text.chars() {
        let before = escaped.len();
        for &mut unit in letter.encode_utf16(&mut [0; 2]) {
            _ = match unit {
                _ if letter.is_ascii_alphanumeric() || "@*_+-./".contains(letter) => {
                    escaped.write_char(letter)
                }
                ..=0xff => write!(escaped, "%{unit:02X}"),
                _ => write!(escaped, "%u{unit:04X}"),
            };
        }
        if escaped.len() > LONGEST {
            escaped.truncate(before);
            break;
        }
    }
    escaped
}

/// Reverses `escape`. A `%` that does not start an escape sequence is kept as it is.
pub(super) fn unescape(mut escaped: &[u8]) -> String {
    let hex = |digits: &[u8]| {
        digits
            .iter()
            .try_fold(0, |unit, &digit| Some(unit << 4 | char::from(digit).to_digit(16)? as u16))
    };
    let mut units = Vec::new();
    loop {
        let unit;
        (unit, escaped) = match *escaped {
            [b'%', b'u', a, b, c, d, ref rest @ ..] if let Some(unit) = hex(&[a, b, c, d]) => {
                (unit, rest)
            }
            [b'%', a, b, ref rest @ ..] if let Some(unit) = hex(&[a, b]) => (unit, rest),
            [byte, ref rest @ ..] => (byte.into(), rest),
            [] => return String::from_utf16_lossy(&units),
        };
        units.push(unit);
    }
}
