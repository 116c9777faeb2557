//! Reads and writes rules as TOML files that people can edit.
//!
//! A file starts from the preset named by its `base` key, or from `guideline`, and can override any
//! field. Letter case, line endings and a byte order mark make no difference.
//!
//! ```
//! use tetris_core::Rules;
//! use tetris_formats::rules_file;
//!
//! let rules = rules_file::parse("base = \"nes\"\n[drops]\nhard = true")?;
//! assert!(rules.drops.hard);
//! assert_eq!(rules_file::parse(&rules_file::to_string(&rules))?, rules);
//!
//! let error = rules_file::parse("\nwidth = 3").unwrap_err();
//! assert_eq!(error.to_string(), "line 2: width is 3, but must be 4 to 64");
//! # Ok::<(), tetris_formats::FormatError>(())
//! ```

mod keys;
mod pieces;
mod print_tables;
mod read;
mod read_tables;

use std::fmt::Write;

pub use read::parse;
use tetris_core::Rules;
use tetris_core::stored::RULE_KEYS;
use toml::Table;

/// Writes a complete rules file, which needs no `base`, with a comment on each key. The sections
/// `[versus]`, `[growth]` and `[corrections]` are left out unless the rules use them.
pub fn to_string(rules: &Rules) -> String {
    print(&to_table(rules))
}

/// Like [`to_string`], with the built-in shapes, kicks, speeds, points and attack spelt out as
/// tables, ready to edit.
pub fn to_string_with_tables(rules: &Rules) -> String {
    let mut table = to_table(rules);
    keys::add_tables(&mut table, &rules.to_tables());
    print(&table)
}

fn print(table: &Table) -> String {
    let mut text = String::from("# Play these rules with: tetris --rules FILE\n");
    text += "# Times are in ticks, and N is a whole number.\n\n";
    _ = writeln!(text, "# The version of the file format\nversion = {}", table["version"]);
    let (mut open_section, pieces) = ("", table.get("pieces"));
    text += &pieces.map(pieces::print_deal).unwrap_or_default();
    for key in RULE_KEYS {
        let Some(value) = keys::get(table, key.path) else { continue };
        let (section, name) = keys::split(key.path);
        if std::mem::replace(&mut open_section, section) != section {
            _ = writeln!(text, "\n[{section}]");
        }
        _ = writeln!(text, "# {}: {}\n{name} = {value}", key.meaning, key.accepts);
    }
    text += &pieces.map(pieces::print).unwrap_or_default();
    text + &table.get("tables").map(print_tables::to_string).unwrap_or_default()
}

fn to_table(value: &impl serde::Serialize) -> Table {
    Table::try_from(value).expect("rules hold only names, switches, pictures and small numbers")
}

/// Goes by way of JSON, so that the large reader of rules is compiled once, for replays and for this.
fn from_table(table: &Table) -> serde_json::Result<Rules> {
    serde_json::from_value(serde_json::to_value(table)?)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Gets the real choices from Serde's error message for an unknown one, which lists them all.
    #[test]
    fn each_field_offers_exactly_the_choices_that_there_are() {
        for field in RULE_KEYS.iter().filter(|field| field.accepts.starts_with('"')) {
            let mut table = to_table(&Rules::default());
            keys::set(&mut table, field.path, "?".into());
            let error = from_table(&table).unwrap_err().to_string();
            let mut real: Vec<_> = error.split('`').skip(3).step_by(2).collect();

            let names = field.accepts.split('"').skip(1).step_by(2);
            let tables = [", { ", " or { "].map(|opening| field.accepts.split(opening).skip(1));
            let keys = tables.into_iter().flatten().filter_map(|rest| rest.split(' ').next());
            let mut offered: Vec<_> = names.chain(keys).collect();
            real.sort_unstable();
            offered.sort_unstable();
            assert_eq!(offered, real, "{}", field.path);
        }
    }
}
