//! `tetris fumen`.

use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use serde_json::json;
use tetris_app::launch::Failure;
use tetris_bot::protocol::centre_of;
use tetris_core::{Cell, Piece};
use tetris_formats::fumen::{self, Page};
use tetris_formats::text::{self, LARGE_FILE_LIMIT, SMALL_FILE_LIMIT, printable};
use tetris_formats::{PastedBoard, Playback, Replay, ReplayError};

use super::state::rows_of;
use super::{print, to_json};

#[derive(Debug, clap::Subcommand)]
pub enum Command {
    /// Prints the pages of a fumen
    Decode {
        /// The fumen, or a URL that holds one; - reads standard input
        text: String,
        /// Prints one JSON object
        #[arg(long)]
        json: bool,
    },
    /// Converts a board file to a fumen, or a replay to a fumen with a page for each piece
    Encode {
        /// The board file or replay
        file: PathBuf,
    },
}

pub fn run(command: &Command) -> Result<(), Failure> {
    match command {
        Command::Decode { text, json } if text == "-" => {
            let bytes = text::read_bytes(io::stdin(), SMALL_FILE_LIMIT);
            decode(
                &text::decode(
                    bytes.map_err(|error| Failure::in_file(Path::new("standard input"), error))?,
                ),
                *json,
            )
        }
        Command::Decode { text, json } => decode(text, *json),
        Command::Encode { file } => {
            print(&(encode(file).map_err(|error| Failure::in_file(file, error))? + "\n"))
        }
    }
}

fn encode(path: &Path) -> Result<String, Box<dyn std::error::Error>> {
    let bytes = text::read_file(path, LARGE_FILE_LIMIT)?;
    match Replay::from_bytes(&bytes) {
        Err(_) if bytes.is_empty() => Ok(fumen::encode([])),
        Err(ReplayError::NotAReplay) => {
            let text = text::decode(text::read_bytes(&*bytes, SMALL_FILE_LIMIT)?);
            let board = PastedBoard::read(&text, 10, 20)?;
            if board.pages > 0 {
                return Ok(fumen::encode(fumen::decode(&text)?));
            }
            // solution-finder and `PastedBoard` both read a number in the comment as the lines.
            let lines = board.lines.map(|lines| lines.to_string()).unwrap_or_default();
            Ok(fumen::encode([Page::new(&board.stack)?.with_comment(&lines)]))
        }
        replay => Ok(fumen::encode_replay(Playback::new(replay?)?)?),
    }
}

fn decode(text: &str, as_json: bool) -> Result<(), Failure> {
    let pages = fumen::decode(text).map_err(|error| Failure::Fault(error.to_string()))?;
    // Print one page at a time, because there can be hundreds of thousands.
    let mut out = BufWriter::new(io::stdout().lock());
    for (index, page) in pages.enumerate() {
        match (as_json, index) {
            (true, 0) => write!(out, "{{\"pages\":[{}", page_json(&page)?)?,
            (true, _) => write!(out, ",{}", page_json(&page)?)?,
            (false, _) => write!(
                out,
                "{}page {}{}",
                if index > 0 { "\n" } else { "" },
                index + 1,
                page_text(&page)
            )?,
        }
    }
    if as_json {
        writeln!(out, "]}}")?;
    }
    Ok(out.flush()?)
}

fn field_rows(page: &Page, least: u8) -> Vec<String> {
    let stack = page.stack();
    rows_of(10, stack.board().stack_height().max(least), |x, y| stack.cell(x, y))
}

fn garbage_row(page: &Page) -> String {
    page.garbage().iter().map(|cell| cell.map_or('.', Cell::letter)).collect()
}

fn page_json(page: &Page) -> io::Result<String> {
    let operation = page.piece().map(|piece| {
        let ((x, y), mut cells) = (centre_of(piece.into()), piece.cells().to_vec());
        cells.sort_by_key(|&(x, y)| (y, x));
        let rotation = ["spawn", "right", "reverse", "left"][piece.orientation() as usize];
        json!({"type": piece.kind(), "rotation": rotation, "x": x, "y": y, "cells": cells})
    });
    to_json(&json!({
        "field": field_rows(page, 0), "garbage": garbage_row(page), "operation": operation, "comment": page.comment(),
        "flags": {"lock": page.locks(), "rise": page.rises(), "mirror": page.mirrors()},
    }))
}

/// A page as text: its comment, then its field with the piece in lower case.
fn page_text(page: &Page) -> String {
    let mut rows =
        field_rows(page, page.piece().map_or(1, |piece| piece.y() + piece.shape().height()));
    for (kind, (x, y)) in page
        .piece()
        .into_iter()
        .flat_map(|piece: Piece| piece.cells().into_iter().map(move |cell| (piece.kind(), cell)))
    {
        let (x, row) = (usize::from(x), rows.len() - 1 - usize::from(y));
        rows[row].replace_range(x..=x, &kind.to_string().to_lowercase());
    }
    rows.extend(
        page.garbage().iter().any(Option::is_some).then(|| garbage_row(page) + " (garbage)"),
    );
    let comment = if page.comment().is_empty() {
        String::new()
    } else {
        format!(": {}", printable(page.comment()))
    };
    format!("{comment}\n{}\n", rows.join("\n"))
}
