//! A study's results in the forms that players share: one fumen, CSV, or a web page.
//!
//! ```
//! use tetris_formats::share::{self, Card};
//!
//! let card = Card { share: Some((514, 840)), ..Card::new("XXXX....XX".parse()?) };
//! assert!(share::fumen([card])?.starts_with("v115@"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod page;

use std::io;
use std::sync::LazyLock;

pub use page::{is_page, page};
use regex_lite::Regex;
use tetris_core::{Cell, Stack};

use crate::FormatError;
use crate::fumen::{self, Page};
use crate::text::{SMALL_FILE_LIMIT, printable};

/// The most results in one fumen or page. CSV has no limit.
pub const MAX_CARDS: usize = 5000;

/// Starts the part of a caption that is the board's own comment.
const COMMENT: &str = "comment: ";

/// One result.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Card {
    /// The board, with any pieces drawn on it.
    pub drawing: Stack,
    /// Where the result is from, such as `board 2, mirrored`. It may be empty, as may the rest.
    pub source: String,
    /// How many queues succeed, and out of how many.
    pub share: Option<(u64, u64)>,
    /// The clears that the pieces make.
    pub clears: Vec<String>,
    /// The comment that came with the board. It is only ever shown as text.
    pub comment: String,
    /// The queues that can build the result or, for a chance, those that fail.
    pub queues: Vec<String>,
}

impl Card {
    /// A result that has only a drawing.
    pub fn new(drawing: Stack) -> Self {
        let (source, clears, comment, queues) = Default::default();
        Self { drawing, source, share: None, clears, comment, queues }
    }

    /// The drawing's rows from the top, with a letter for each cell. There is at least one.
    pub fn rows(&self) -> Vec<String> {
        let (stack, board) = (&self.drawing, self.drawing.board());
        let row =
            |y| (0..board.width()).map(|x| stack.cell(x, y).map_or('.', Cell::letter)).collect();
        (0..board.stack_height().max(1)).rev().map(row).collect()
    }

    /// The drawing as a fumen of one page. `None` if it does not fit fumen's field.
    pub fn fumen(&self) -> Option<String> {
        Some(fumen::encode([Page::new(&self.drawing).ok()?]))
    }

    /// One line that says all but the drawing and the queues, and is safe to print.
    pub fn caption(&self) -> String {
        let count = self.share.map(|(part, total)| format!("{} queues", percentage(part, total)));
        let parts = [
            count.unwrap_or_default(),
            self.clears.join(", "),
            self.source.clone(),
            if self.comment.is_empty() {
                String::new()
            } else {
                COMMENT.to_owned() + &self.comment
            },
        ];
        printable(&Vec::from_iter(parts.into_iter().filter(|part| !part.is_empty())).join("; "))
    }
}

/// A page's comment, less the figures that [`fumen`] wrote there. Otherwise each step of a study would
/// repeat the figures of all the steps before it.
pub(crate) fn without_figures(comment: &str) -> &str {
    static FIGURES: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"^\d+\. (\d+ of \d+ \(\d+\.\d\d%\) queues(;|$)|(.*; )?comment: )")
            .expect("a valid expression")
    });
    if !FIGURES.is_match(comment) {
        return comment;
    }
    comment.split_once(COMMENT).map_or("", |(_, own_words)| own_words)
}

/// Formats a share, such as `514 of 840 (61.19%)`. It is never rounded to exactly 0% or 100%.
pub fn percentage(part: u64, total: u64) -> String {
    format!("{part} of {total} ({:.2}%)", percent(part, total))
}

fn percent(part: u64, total: u64) -> f64 {
    let percent = 100.0 * part as f64 / total.max(1) as f64;
    if part == 0 || part == total { percent } else { percent.clamp(0.01, 99.99) }
}

fn within_limit(cards: impl IntoIterator<Item = Card>) -> Result<Vec<Card>, FormatError> {
    match Vec::from_iter(cards.into_iter().take(MAX_CARDS + 1)) {
        cards if cards.len() <= MAX_CARDS => Ok(cards),
        _ => Err(FormatError::new(format!(
            "there are more results than the limit of {MAX_CARDS} for a fumen or a page; keep only the fewest, or use CSV"
        ))),
    }
}

/// One fumen, with a page and a comment for each result. Having no results is an error.
pub fn fumen(cards: impl IntoIterator<Item = Card>) -> Result<String, FormatError> {
    // The number comes first, so that a comment is never taken for a quiz or for options.
    let page = |(number, card): (usize, Card)| {
        Ok(Page::new(&card.drawing)?.with_comment(&format!("{number}. {}", card.caption())))
    };
    let pages: Vec<Page> =
        (1..).zip(within_limit(cards)?).map(page).collect::<Result<_, FormatError>>()?;
    if pages.is_empty() {
        return Err(FormatError::new("there are no results to put in a fumen"));
    }
    match fumen::encode(pages) {
        text if (text.len() + "\r\n".len()) as u64 <= SMALL_FILE_LIMIT => Ok(text),
        _ => Err(FormatError::new("the results' fumen is larger than the limit of 1 MiB")),
    }
}

/// Writes results as CSV, a row at a time.
#[derive(Debug)]
pub struct CsvWriter<W: io::Write>(csv::Writer<W>);

impl<W: io::Write> CsvWriter<W> {
    /// Starts a table with its heading.
    pub fn new(out: W) -> io::Result<Self> {
        let mut writer = csv::Writer::from_writer(out);
        writer.write_record([
            "source", "queues", "total", "percent", "clears", "comment", "fumen", "board", "list",
        ])?;
        Ok(Self(writer))
    }

    /// Adds a row.
    pub fn add(&mut self, card: &Card) -> io::Result<()> {
        let numbers = card.share.map(|(part, total)| {
            [part.to_string(), total.to_string(), format!("{:.2}", percent(part, total))]
        });
        let texts = [
            card.clears.join(", "),
            card.comment.clone(),
            card.fumen().unwrap_or_default(),
            card.rows().join("/"),
            card.queues.join(" "),
        ];
        let fields =
            [card.source.clone()].into_iter().chain(numbers.unwrap_or_default()).chain(texts);
        Ok(self.0.write_record(fields.map(|field| as_text(&field)))?)
    }

    /// Writes what is still buffered.
    pub fn finish(mut self) -> io::Result<()> {
        self.0.flush()
    }
}

/// A field that a spreadsheet shows as text, and never runs as a formula.
fn as_text(field: &str) -> String {
    let is_formula = field.trim_start().starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']);
    format!("{}{}", if is_formula { "'" } else { "" }, printable(field))
}
