//! Scripts: a game's inputs written as words, such as `cw left hard 250 +right garbage:3:7`.

use tetris_core::{Button, Garbage, Input, Rules};

use crate::step::max_ticks;
use crate::text::{self, excerpt};
use crate::{FormatError, Step};

const TOO_LONG: &str = "the script lasts longer than the limit of one week of game time";
const SLIDES: [(&str, Button); 3] =
    [("wall-left", Button::Left), ("wall-right", Button::Right), ("floor", Button::SoftDrop)];

/// A script that has been checked for errors. It borrows its text and allocates no memory.
///
/// | Token | Meaning |
/// |---|---|
/// | `left` `right` `soft` `hard` `cw` `ccw` `flip` `hold` | A tap |
/// | `+left`, `-left` | A press and a release, of any button |
/// | `wall-left`, `wall-right`, `floor` | The piece goes as far as it can |
/// | `250` | That many ticks pass |
/// | `garbage:3:7` | Three rows with the hole in column 7 join the queue |
/// | `undo`, `redo` | Undo or redo a piece, if the rules allow it |
///
/// Words may be in upper or lower case, and are separated by white space or commas. `#` starts a
/// comment. `1,000` and `1 000` are errors, because each could be one wait or two.
///
/// ```
/// use tetris_core::{Button, Input, Rules};
/// use tetris_formats::{Script, Step};
///
/// let steps: Vec<Step> = Script::parse("+left 250", &Rules::guideline())?.steps().collect();
/// assert_eq!(steps, [Step::Input(Input::Press(Button::Left)), Step::Wait(250)]);
/// # Ok::<(), tetris_formats::FormatError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Script<'a> {
    text: &'a str,
    width: u8,
}

impl<'a> Script<'a> {
    /// Parses a script, and checks it against the rules that it will be played under.
    pub fn parse(text: &'a str, rules: &Rules) -> Result<Self, FormatError> {
        for (line, code) in code_lines(text) {
            if let Some(number) = grouped_number(code) {
                let cause = format!(
                    "`{number}` could be two waits, or one with a thousands separator; write one wait with digits only, or put a comma and a space between two"
                );
                return Err(FormatError::on_line(line, cause));
            }
        }
        let mut ticks_left = max_ticks(rules);
        for (line, word) in words(text) {
            let word =
                read_word(word, rules.width).map_err(|why| FormatError::on_line(line, why))?;
            if let Token::Ticks(ticks) = word {
                let left = ticks_left.checked_sub(ticks);
                ticks_left = left.ok_or_else(|| FormatError::on_line(line, TOO_LONG))?;
            }
        }
        Ok(Self { text, width: rules.width })
    }

    /// The steps, in order.
    pub fn steps(&self) -> impl Iterator<Item = Step> + use<'a> {
        let width = self.width;
        let words = words(self.text).filter_map(move |(_, word)| read_word(word, width).ok());
        words
            .flat_map(|word| match word {
                Token::Input(input) => [Some(Step::Input(input)), None],
                // A week at the fastest tick rate overflows a `u32`, but fits in two waits.
                Token::Ticks(ticks) => match u32::try_from(ticks) {
                    Ok(ticks) => [Some(Step::Wait(ticks)), None],
                    Err(_) => {
                        [ticks / 2, ticks.div_ceil(2)].map(|half| Some(Step::Wait(half as u32)))
                    }
                },
            })
            .flatten()
    }
}

enum Token {
    Input(Input),
    Ticks(u64),
}

/// Each line without its comment, with its line number.
fn code_lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    (1..).zip(text::lines(text).map(|line| line.split_once('#').map_or(line, |(code, _)| code)))
}

fn is_separator(letter: char) -> bool {
    letter.is_whitespace() || letter == ','
}

fn words(text: &str) -> impl Iterator<Item = (usize, &str)> {
    code_lines(text).flat_map(|(number, code)| {
        code.split(is_separator).filter(|word| !word.is_empty()).map(move |word| (number, word))
    })
}

/// Finds two words that look like one number with a thousands separator, such as `12,500` or
/// `12 500`. A tab never groups digits, and neither do two separators in a row.
fn grouped_number(code: &str) -> Option<&str> {
    let is_digits = |word: &str| word.bytes().all(|byte| byte.is_ascii_digit());
    let mut separators = code.match_indices(is_separator).filter(|&(_, it)| it != "\t");
    separators.find_map(|(at, separator)| {
        let after = at + separator.len();
        let first = code[..at].rsplit(is_separator).next()?;
        let second = code[after..].split(is_separator).next()?;
        let is_grouped = (1..=3).contains(&first.len()) && second.len() == 3;
        (is_grouped && is_digits(first) && is_digits(second))
            .then(|| &code[at - first.len()..after + second.len()])
    })
}

fn read_word(word: &str, width: u8) -> Result<Token, String> {
    let button = |name: &str| {
        Button::ALL.iter().copied().find(|each| each.word().eq_ignore_ascii_case(name))
    };
    if word.bytes().all(|byte| byte.is_ascii_digit()) {
        return Ok(Token::Ticks(word.parse().unwrap_or(u64::MAX)));
    }
    let (head, arguments) = word.split_once(':').unwrap_or((word, ""));
    let input = if let Some(name) = word.strip_prefix('+') {
        button(name).map(Input::Press)
    } else if let Some(name) = word.strip_prefix('-') {
        button(name).map(Input::Release)
    } else if head.eq_ignore_ascii_case("garbage") {
        Some(Input::Garbage(read_garbage(arguments, width).ok_or_else(|| {
            format!(
                "`{}` must be garbage:ROWS:HOLE, with up to {} rows and a hole from 0 to {}",
                excerpt(word),
                u16::MAX,
                width.saturating_sub(1)
            )
        })?))
    } else if let Some(&(_, button)) =
        SLIDES.iter().find(|(name, _)| word.eq_ignore_ascii_case(name))
    {
        Some(Input::Slide(button))
    } else if word.eq_ignore_ascii_case("undo") {
        Some(Input::Undo)
    } else if word.eq_ignore_ascii_case("redo") {
        Some(Input::Redo)
    } else {
        button(word).map(Input::Tap)
    };
    input.map(Token::Input).ok_or_else(|| {
        format!(
            "`{}` is not a script word; use {}, each also with + or -, a number of ticks, \
             wall-left, wall-right, floor, garbage:ROWS:HOLE, undo or redo",
            excerpt(word),
            Button::ALL.iter().map(|button| button.word()).collect::<Vec<_>>().join(", ")
        )
    })
}

fn read_garbage(arguments: &str, width: u8) -> Option<Garbage> {
    let (rows, hole) = arguments.split_once(':')?;
    Some(Garbage::new(rows.parse().ok()?, hole.parse().ok().filter(|&hole| hole < width)?))
}
