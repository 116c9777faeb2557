//! Reads and prints the pieces of a rules file: `[pieces]`, `[rotation.pictures]` and `deal`.

use std::fmt::Write;

use serde::Deserialize;
use tetris_core::rotation::{PieceSet, PieceSetBuilder};
use tetris_core::rules::Tables;
use tetris_core::{Kind, Kinds, Orientation, Rules};
use toml::Value;

use super::keys;
use super::print_tables::{Pictures, pictures, section};
use crate::setup::letters_of;
use crate::text::excerpt;
use crate::toml_file::Entry;
use crate::{FormatError, parse_queue_of};

const KEYS: [&str; 3] = ["shape", "colour", "spawn"];
const PICTURE: &str = r#"a picture such as ".#./###/.#.""#;

/// Whether an entry is for [`read`].
pub(super) fn is_part(entry: &Entry) -> bool {
    let is_under = |section| entry.path == section || keys::split(&entry.path).0 == section;
    ["pieces", "rotation.pictures"].into_iter().any(is_under)
        || entry.path == "deal"
        || drops_the_tetrominoes(entry)
}

fn drops_the_tetrominoes(entry: &Entry) -> bool {
    entry.path == "rotation.shapes" && entry.value.as_str() == Some("none")
}

/// Adds these entries' pieces to the rules.
pub(super) fn read(entries: &[&Entry], rules: Rules) -> Result<Rules, FormatError> {
    let Some(first) = entries.first() else { return Ok(rules) };
    let dropping = entries.iter().find(|entry| drops_the_tetrominoes(entry));
    let mut reader = Reader { rules, has_pieces: dropping.is_none() };
    let under = |section| entries.iter().filter(move |entry| keys::split(&entry.path).0 == section);
    if let Some(entry) =
        entries.iter().find(|entry| matches!(&*entry.path, "pieces" | "rotation.pictures"))
    {
        return Err(entry.refuse(&entry.path, &format!("a section, [{}]", entry.path)));
    }
    under("pieces").try_for_each(|entry| reader.read_piece(entry))?;
    if !reader.has_pieces {
        let cause = "rotation.shapes is \"none\", so the file needs a piece, such as [pieces.P]";
        return Err(dropping.unwrap_or(first).error(cause));
    }
    under("rotation.pictures").try_for_each(|entry| reader.read_pictures(entry))?;
    entries
        .iter()
        .filter(|entry| entry.path == "deal")
        .try_for_each(|entry| reader.read_deal(entry))?;
    Ok(reader.rules)
}

struct Reader {
    rules: Rules,
    /// False while the pieces of `rules` are only there because rules cannot have none.
    has_pieces: bool,
}

impl Reader {
    fn read_piece(&mut self, piece: &Entry) -> Result<(), FormatError> {
        let name = excerpt(keys::split(&piece.path).1).to_uppercase();
        let kind = name.parse().ok().and_then(|letter| Kinds::EVERY.by_letter(letter));
        let kind = kind.ok_or_else(|| {
            piece.error(format!(
                "`{name}` cannot name a piece; use one letter or digit, but not X, G, 0 or 1, \
                 which stand for garbage and empty cells"
            ))
        })?;
        let name = |key| format!("pieces.{kind}.{key}");
        if !piece.value.is_table() {
            let accepted = format!("a section, [pieces.{kind}], with the keys {}", KEYS.join(", "));
            return Err(piece.refuse(&format!("pieces.{kind}"), &accepted));
        }
        if let Some(item) =
            piece.items.iter().find(|item| !KEYS.contains(&keys::split(&item.path).1))
        {
            return Err(keys::unknown(item, &KEYS));
        }
        let [shape, colour, spawn] =
            KEYS.map(|key| piece.items.iter().find(|item| keys::split(&item.path).1 == key));
        match shape {
            Some(entry) => {
                let picture: String = entry.read(&name("shape"), PICTURE)?;
                // A picture may also be typed with a line for each row.
                let picture = Vec::from_iter(picture.trim().lines()).join("/");
                self.change(entry, |set| set.piece(kind, &picture))?;
            }
            None if self.has_pieces && self.rules.kinds().contains(kind) => {}
            None => return Err(piece.error(format!("[pieces.{kind}] needs a shape: {PICTURE}"))),
        }
        if let Some(entry) = colour {
            let refusal =
                || entry.refuse(&name("colour"), r##"six hex digits, such as "#ff88cc""##);
            let rgb = entry.value.as_str().and_then(read_colour).ok_or_else(refusal)?;
            self.change(entry, |set| set.colour(kind, rgb))?;
        }
        if let Some(entry) = spawn {
            let [right, up] = entry.read(&name("spawn"), "[right, up], each from -128 to 127")?;
            self.change(entry, |set| set.spawn(kind, right, up))?;
        }
        Ok(())
    }

    fn read_pictures(&mut self, entry: &Entry) -> Result<(), FormatError> {
        let (kinds, name) =
            (self.rules.kinds(), excerpt(keys::split(&entry.path).1).to_uppercase());
        let kind =
            name.parse().ok().and_then(|letter| kinds.by_letter(letter)).ok_or_else(|| {
                let accepted = letters_of(kinds);
                entry.error(format!(
                    "`{name}` is not a piece; use {accepted}, or add it under [pieces]"
                ))
            })?;
        let accepted = r#"a list of 1, 2 or 4 pictures, such as [".##/##./..."]"#;
        let pictures: Vec<String> = entry.read(&format!("rotation.pictures.{kind}"), accepted)?;
        let pictures: Vec<&str> = pictures.iter().map(String::as_str).collect();

        let before = Orientation::ALL.map(|facing| self.rules.shape(kind, facing));
        if before[0].is_tetromino() {
            // The builder of tables can say which other tetromino a wrong picture shows.
            let redrawn = Tables::builder().pictures(kind, &pictures).try_build();
            redrawn.map_err(|error| entry.error(error))?;
        }
        self.change(entry, |set| set.pictures(kind, &pictures))?;
        let cells = self.rules.shape(kind, Orientation::North).cells();
        if before.iter().all(|shape| shape.cells() != cells) {
            let shape = before[0];
            return Err(entry
                .error(format!("the pictures of {kind} must be its shape, \"{shape}\", turned")));
        }
        Ok(())
    }

    fn read_deal(&mut self, entry: &Entry) -> Result<(), FormatError> {
        let kinds = self.rules.kinds();
        let accepted = format!("the letters of one bag, such as \"{kinds}\"");
        let letters: String = entry.read("deal", &accepted)?;
        if letters.trim().is_empty() {
            return Err(entry.refuse("deal", &accepted));
        }
        let deal = parse_queue_of(&letters.to_uppercase(), kinds);
        let deal = deal.map_err(|error| entry.error(format!("deal: {error}")))?;
        self.change(entry, |set| set.deal(&String::from_iter(&deal)))
    }

    /// Applies `change` to the pieces. If the core rejects the result, reports the entry's line.
    fn change(
        &mut self,
        entry: &Entry,
        change: impl Fn(PieceSetBuilder) -> PieceSetBuilder,
    ) -> Result<(), FormatError> {
        let before = match self.has_pieces {
            true => self.rules.rotation.shapes.to_set().into_builder(),
            false => PieceSet::builder(),
        };
        let set = change(before).try_build().map_err(|error| entry.error(error))?;
        (self.rules, self.has_pieces) = (self.rules.clone().with_owned_pieces(set), true);
        Ok(())
    }
}

fn read_colour(text: &str) -> Option<[u8; 3]> {
    let digits = text.trim().trim_start_matches('#');
    let is_hex = digits.len() == 6 && digits.bytes().all(|digit| digit.is_ascii_hexdigit());
    let [_, rgb @ ..] = u32::from_str_radix(digits, 16).ok().filter(|_| is_hex)?.to_be_bytes();
    Some(rgb)
}

/// The core's serde form of one kind.
#[derive(Deserialize)]
struct Stored {
    kind: Kind,
    /// One picture if the others are that one turned.
    states: Vec<String>,
    colour: Option<[u8; 3]>,
    spawn: [i8; 2],
}

/// Prints the deal of a set that is given in its serde form, unless it is every kind once.
pub(super) fn print_deal(set: &Value) -> String {
    let line =
        |deal| format!("# The pieces of one bag, where a letter may repeat\ndeal = {deal}\n");
    set.get("deal").map(line).unwrap_or_default()
}

/// Prints the sections for a set that is given in its serde form.
pub(super) fn print(set: &Value) -> String {
    let kinds: Vec<Stored> = set["kinds"].clone().try_into().expect("the core wrote this set");
    let mut comment = "Each piece has a shape: 1 to 8 cells in a square of up to 5, with rows from the top.\n\
        It may have a colour, such as \"#ff88cc\", and spawn = [right, up] from the usual place.";
    let (mut text, mut unturned) = (String::new(), Vec::new());
    for Stored { kind, states, colour, spawn } in kinds {
        let mut lines = format!("shape = {:?}\n", states[0]);
        if let Some([red, green, blue]) = colour {
            _ = writeln!(lines, "colour = \"#{red:02x}{green:02x}{blue:02x}\"");
        }
        if spawn != [0, 0] {
            _ = writeln!(lines, "spawn = {spawn:?}");
        }
        text += &section(std::mem::take(&mut comment), &format!("pieces.{kind}"), &lines);
        unturned.extend((states.len() > 1).then_some(Pictures { kind, states }));
    }
    text + &pictures(&unturned)
}
