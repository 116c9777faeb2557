//! Writes a study's reports: as text, JSON, CSV or one fumen, and also as a web page.

use std::io::{self, BufWriter, Read, StdoutLock, Write};
use std::path::{Path, PathBuf};

use serde_json::{Value, json};
use tetris_app::launch::Failure;
use tetris_core::Rules;
use tetris_formats::disk::write_atomically;
use tetris_formats::share::{self, Card, CsvWriter, MAX_CARDS};
use tetris_formats::text::printable;

use super::picture::picture;
use super::report::{Report, in_lines};
use crate::commands::{Output, note, print, to_json};

#[derive(Debug, clap::Args)]
#[command(about = None, long_about = None)]
pub struct OutputOptions {
    /// Prints one JSON object
    #[arg(long)]
    json: bool,
    /// Prints one fumen, with a page and a comment for each result
    #[arg(long, conflicts_with_all = ["json", "csv"])]
    fumen: bool,
    /// Prints a table, with a row for each result
    #[arg(long, conflicts_with = "json")]
    csv: bool,
    /// Also writes a page with a picture of each result, which needs no network
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
}

type Stdout = BufWriter<Output<StdoutLock<'static>>>;

/// Takes a report for each board.
pub struct Writer<'a> {
    output: &'a OutputOptions,
    title: &'a str,
    has_many_boards: bool,
    out: Stdout,
    table: Option<CsvWriter<Output<io::Stdout>>>,
    /// The results and the summaries so far, if a fumen or a web page needs them.
    cards: Vec<Card>,
    summary: Vec<String>,
    boards: usize,
    failures: Vec<Failure>,
}

impl OutputOptions {
    /// Checks `--fumen` and `--html` now, so that they do not fail after a long search.
    pub fn start<'a>(
        &'a self,
        title: &'a str,
        has_many_boards: bool,
        rules: &Rules,
    ) -> Result<Writer<'a>, Failure> {
        if self.fumen && rules.width != 10 {
            return Err(Failure::Usage(format!(
                "--fumen needs a board 10 wide, but this is {} wide",
                rules.width
            )));
        }
        self.html.as_deref().map(check_page_file).transpose()?;
        let (out, (cards, summary, failures)) =
            (BufWriter::new(Output(io::stdout().lock())), Default::default());
        Ok(Writer {
            output: self,
            title,
            has_many_boards,
            out,
            table: None,
            cards,
            summary,
            boards: 0,
            failures,
        })
    }
}

/// Lets `--html` overwrite only an earlier page of results, so that a mistyped path destroys nothing.
fn check_page_file(path: &Path) -> Result<(), Failure> {
    let mut start = Vec::new();
    if path.is_dir()
        || path.parent().is_some_and(|folder| folder != Path::new("") && !folder.is_dir())
    {
        return Err(Failure::in_file(path, "--html needs a file in a folder that exists"));
    } else if path.is_file() {
        let read =
            std::fs::File::open(path).and_then(|file| file.take(200).read_to_end(&mut start));
        read.map_err(|error| Failure::in_file(path, error))?;
    }
    match start.is_empty() || share::is_page(&start) {
        true => Ok(()),
        false => Err(Failure::in_file(
            path,
            "this is not a page of results, so --html does not replace it",
        )),
    }
}

impl Writer<'_> {
    /// Writes what was found on `board`. Among many boards, one that fails does not stop the others.
    pub fn add(&mut self, board: &Card, report: Result<Report, Failure>) -> Result<(), Failure> {
        let is_text = !(self.output.json || self.output.fumen || self.output.csv);
        let report = match report {
            Err(failure) if !self.has_many_boards => return Err(failure),
            report => report.unwrap_or_else(|failure| self.record_failure(board, failure)),
        };
        let Report { mut fields, list_name, results, summary, text } = report;
        if self.has_many_boards && is_text {
            writeln!(
                self.out,
                "{}== {}",
                if self.boards > 0 { "\n" } else { "" },
                board.caption()
            )?;
        } else if self.has_many_boards && self.output.json {
            write!(self.out, "{}", if self.boards > 0 { "," } else { "{\"boards\":[" })?;
            (fields["source"], fields["comment"], fields["start"]) =
                (json!(board.source), json!(board.comment), json!(board.fumen()));
        } else if self.output.csv && self.table.is_none() {
            self.table = Some(CsvWriter::new(Output(io::stdout()))?);
        }
        self.boards += 1;
        let source =
            if self.has_many_boards { format!("{}: ", board.source) } else { String::new() };
        self.summary.extend(summary.iter().map(|line| format!("{source}{line}")));
        if self.output.json {
            let object = to_json(&fields)?;
            let list = list_name.map(|name| format!(",\"{name}\":[")).unwrap_or_default();
            write!(self.out, "{}{list}", object.strip_suffix('}').unwrap_or(&object))?;
        }
        for (index, card) in results.enumerate() {
            match (list_name, &mut self.table) {
                (_, Some(table)) => table.add(&card)?,
                (Some(_), _) if self.output.json => write!(
                    self.out,
                    "{}{}",
                    if index > 0 { "," } else { "" },
                    to_json(&json_of(&card))?
                )?,
                (Some(_), _) if is_text => writeln!(self.out, "{}. {}", index + 1, text_of(&card))?,
                _ => {}
            }
            if (self.output.fumen || self.output.html.is_some()) && self.cards.len() <= MAX_CARDS {
                self.cards.push(card);
            }
        }
        if self.output.json {
            write!(self.out, "{}", if list_name.is_some() { "]}" } else { "}" })?;
        } else if is_text {
            write!(self.out, "{text}")?;
        }
        Ok(self.out.flush()?)
    }

    fn record_failure(&mut self, board: &Card, failure: Failure) -> Report {
        let cause = printable(&failure.to_string());
        if self.output.fumen || self.output.csv {
            note(&format!("{}: {cause}", board.source));
        }
        self.failures.push(failure);
        let (fields, text) = (json!({"error": cause}), format!("{cause}\n"));
        Report {
            fields,
            list_name: None,
            results: Box::new(std::iter::empty()),
            summary: vec![cause],
            text,
        }
    }

    pub fn finish(mut self) -> Result<(), Failure> {
        if self.output.json {
            writeln!(self.out, "{}", if self.has_many_boards { "]}" } else { "" })?;
        }
        self.out.flush()?;
        self.table.map(CsvWriter::finish).transpose()?;
        if let Some(path) = &self.output.html {
            let page = share::page(self.title, &self.summary, self.cards.iter().cloned());
            let page = page.map_err(|error| Failure::Usage(format!("--html: {error}")))?;
            write_atomically(path, page.as_bytes())
                .map_err(|error| Failure::in_file(path, error))?;
        }
        if self.output.fumen {
            print(
                &(share::fumen(self.cards).map_err(|error| Failure::Fault(error.to_string()))?
                    + "\n"),
            )?;
        }
        let message =
            format!("{} of the {} boards had no answer", self.failures.len(), self.boards);
        match self.failures.iter().any(|failure| matches!(failure, Failure::Usage(_))) {
            true => Err(Failure::Usage(message)),
            false if self.failures.is_empty() => Ok(()),
            false => Err(Failure::Fault(message)),
        }
    }
}

fn json_of(card: &Card) -> Value {
    let count = card.share.map(|(part, _)| part);
    let mut fields = json!({"queues": count, "board": card.rows(), "fumen": card.fumen(), "clears": card.clears});
    for (name, text) in [("source", &card.source), ("comment", &card.comment)] {
        if !text.is_empty() {
            fields[name] = json!(text);
        }
    }
    if !card.queues.is_empty() {
        fields["queue_list"] = json!(card.queues);
    }
    fields
}

fn text_of(card: &Card) -> String {
    let queues = (!card.queues.is_empty()).then(|| in_lines(&card.queues));
    let lines = [card.caption(), picture(card)].into_iter().chain(card.fumen()).chain(queues);
    lines.map(|line| line + "\n").collect()
}
