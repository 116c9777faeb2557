//! Results as one web page, which needs no network and runs no script.

use html_escape::encode_safe;
use tetris_core::{Cell, Stack};

use super::{Card, within_limit};
use crate::FormatError;
use crate::text::printable;

const START: &str = r#"<!doctype html>
<html lang="en"><head><meta charset="utf-8"><meta name="generator" content="tetris">"#;

const HEAD: &str = r#"<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<style>
:root { color-scheme: light dark; font-family: system-ui, sans-serif }
body { margin: 1rem auto; padding: 0 1rem; max-width: 80rem; overflow-wrap: anywhere }
main { display: grid; gap: 1.5rem; grid-template-columns: repeat(auto-fill, minmax(14rem, 1fr)); align-items: start }
figure { margin: 0 } svg { width: 100%; background: #16181d; border-radius: 4px }
code { user-select: all; font-size: .75rem; opacity: .8 } summary { cursor: pointer }
text { font: bold .6px sans-serif; text-anchor: middle; fill: #000; opacity: .55 }
.X { fill: #8a8f98 } .I { fill: #3cc8e6 } .J { fill: #5a82f0 } .L { fill: #f09a37 } .O { fill: #f0d23c }
.S { fill: #5ac85a } .T { fill: #be6ee6 } .Z { fill: #eb5a5a }
</style>"#;

/// Whether a file that starts with these bytes is a page that [`page`] wrote.
pub fn is_page(bytes: &[u8]) -> bool {
    bytes.starts_with(START.as_bytes())
}

/// A page with a heading, some lines of summary, and a picture of each result.
pub fn page(
    title: &str,
    summary: &[String],
    cards: impl IntoIterator<Item = Card>,
) -> Result<String, FormatError> {
    let safe = |text: &str| encode_safe(&printable(text)).into_owned();
    let mut html =
        format!("{START}\n{HEAD}\n<title>{0}</title></head>\n<body><h1>{0}</h1>\n", safe(title));
    summary.iter().for_each(|line| html += &format!("<p>{}</p>\n", safe(line)));
    html += "<main>\n";
    for (number, card) in (1..).zip(within_limit(cards)?) {
        let (picture, caption) =
            (picture(&card.drawing, &safe(&card.rows().join(" "))), safe(&card.caption()));
        html += &format!("<figure>{picture}<figcaption><b>{number}.</b> {caption}");
        card.fumen().iter().for_each(|fumen| html += &format!("<br><code>{}</code>", safe(fumen)));
        if !card.queues.is_empty() {
            html += &format!(
                "<details><summary>Queues</summary>{}</details>",
                safe(&card.queues.join(" "))
            );
        }
        html += "</figcaption></figure>\n";
    }
    Ok(html + "</main></body></html>\n")
}

/// Each piece's cells also have its letter, so that the picture needs no colour vision.
fn picture(stack: &Stack, description: &str) -> String {
    let (width, height) = (stack.board().width(), stack.board().stack_height().max(4));
    let mut svg =
        format!(r#"<svg viewBox="0 0 {width} {height}" role="img" aria-label="{description}">"#);
    for (x, y) in (0..height).flat_map(|y| (0..width).map(move |x| (x, y))) {
        let Some(cell) = stack.cell(x, y) else { continue };
        let (letter, row) = (cell.kind().map_or('X', |kind| kind.letter()), height - 1 - y);
        svg += &format!(r#"<path class="{letter}" d="M{x}.03 {row}.03h.94v.94h-.94z"/>"#);
        if cell != Cell::Garbage {
            svg += &format!(r#"<text x="{x}.5" y="{row}.72">{letter}</text>"#);
        }
    }
    svg + "</svg>"
}
