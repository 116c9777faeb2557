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

mod fields;
mod print_tables;
mod read;
mod read_tables;
mod source;

use std::fmt::Write;

pub use read::parse;
use tetris_core::Rules;
use toml::Table;

use self::fields::{DEFAULTS, FIELDS};

/// Writes a complete rules file, which needs no `base`, with a comment on each key.
///
/// Keys that the first release did not have are omitted, or commented out, unless the rules use
/// them. That lets earlier releases read the file.
pub fn to_string(rules: &Rules) -> String {
    let table = to_table(rules);
    let mut text = String::from("# Play these rules with: tetris --rules FILE\n");
    text += "# Times are in ticks, and N is a whole number.\n\n";
    let mut open_section = "";
    for field in FIELDS {
        let (section, key) = field.section_and_key();
        let line =
            match (field.value_in(&table), DEFAULTS.iter().find(|(path, _)| *path == field.path)) {
                (Some(value), _) => format!("{key} = {value}"),
                (None, Some((_, default))) => format!("# {key} = {default}"),
                (None, None) => continue,
            };
        if section != open_section {
            _ = writeln!(text, "\n[{section}]");
            open_section = section;
        }
        _ = writeln!(text, "# {}: {}\n{line}", field.meaning, field.accepts);
    }
    text + &print_tables::to_string(rules)
}

fn to_table(rules: &Rules) -> Table {
    Table::try_from(rules).expect("rules hold only names, switches and small numbers")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_fields_are_exactly_those_of_the_rules() {
        for rules in [Rules::nes(), Rules::league()] {
            assert_eq!(to_string(&rules).parse::<Table>().unwrap(), to_table(&rules));
        }
    }

    #[test]
    fn the_commented_defaults_are_those_of_the_rules() {
        let lines: String =
            DEFAULTS.iter().map(|(key, value)| format!("{key} = {value}\n")).collect();
        assert_eq!(parse(&lines), Ok(Rules::guideline()));
    }

    /// Gets the real choices from Serde's error message for an unknown one, which lists them all.
    #[test]
    fn each_field_offers_exactly_the_choices_that_there_are() {
        for field in FIELDS.iter().filter(|field| field.accepts.starts_with('"')) {
            let mut table = to_table(&Rules::default());
            field.set_in(&mut table, "?".into());
            let error = table.try_into::<Rules>().unwrap_err();
            let mut real: Vec<_> = error.message().split('`').skip(3).step_by(2).collect();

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
