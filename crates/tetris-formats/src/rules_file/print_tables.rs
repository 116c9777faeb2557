//! Prints the sections of a rules file that hold custom tables.

use std::fmt::Write;

use serde::Deserialize;
use tetris_core::{Kind, Orientation, Turn};
use toml::{Table, Value};

/// The core's serde form of the tables.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Stored {
    pictures: Vec<Pictures>,
    kicks: Vec<Kicks>,
    #[serde(flatten)]
    numbers: Table,
}

#[derive(Deserialize)]
pub(super) struct Pictures {
    pub kind: Kind,
    pub states: Vec<String>,
}

#[derive(Deserialize)]
struct Kicks {
    kind: Kind,
    from: Orientation,
    turn: Turn,
    offsets: Value,
}

/// The lists under `[tables]`, each with its comment.
const LISTS: [(&str, &str); 5] = [
    (
        "speeds",
        "From each level on, pieces fall this many rows in this many ticks. 0 ticks is 20G.",
    ),
    (
        "entry_delays",
        "From each level on, the ticks before a piece enters, in place of delays.entry.",
    ),
    ("clear_delays", "From each level on, the ticks while rows clear, in place of delays.clear."),
    ("lock_delays", "From each level on, the lock delay, in place of that of lock.trigger."),
    (
        "combos",
        "Rows added for combo 0, 1, 2 and so on, in place of attack.combos. The last repeats.",
    ),
];

/// The sections under `[tables]`, each with its comment.
const SECTIONS: [(&str, &str); 2] = [
    (
        "points",
        "Points, before scoring.system multiplies them by the level. Lists are for 0 to 4 lines, or 0 to 5.",
    ),
    ("attack", "Rows sent, in place of attack.table. Lists are for 0 to 4 lines, or 0 to 5."),
];

/// Prints tables, given in their serde form.
pub(super) fn to_string(tables: &Value) -> String {
    let stored: Stored = tables.clone().try_into().expect("the core wrote these tables");
    pictures(&stored.pictures) + &kicks(&stored.kicks) + &numbers(&stored.numbers)
}

/// A commented section, or nothing if it has no lines.
pub(super) fn section(comment: &str, name: &str, lines: &str) -> String {
    let comment: String = comment.lines().map(|line| format!("# {line}\n")).collect();
    if lines.is_empty() { String::new() } else { format!("\n{comment}[{name}]\n{lines}") }
}

pub(super) fn pictures(all: &[Pictures]) -> String {
    let mut lines = String::new();
    for Pictures { kind, states } in all {
        let repeats_every =
            |&count: &usize| states.chunks(count).all(|chunk| chunk == &states[..count]);
        let count = [1, 2].into_iter().find(repeats_every).unwrap_or(4);
        _ = writeln!(lines, "{kind} = {:?}", &states[..count]);
    }
    let comment = "How pieces turn: rows from the top, separated by \"/\".\n\
        One, two or four states, clockwise from the one that enters. A shorter list repeats.";
    section(comment, "rotation.pictures", &lines)
}

/// Prints the kick tables. Kinds with identical kicks share a section.
fn kicks(all: &[Kicks]) -> String {
    let mut groups: Vec<(String, String)> = Vec::new();
    for of_kind in all.chunk_by(|a, b| a.kind == b.kind) {
        let mut lines = String::new();
        for Kicks { from, turn, offsets, .. } in of_kind {
            _ = writeln!(
                lines,
                "\"{}>{}\" = {offsets}",
                from.symbol(),
                from.turned(*turn).symbol()
            );
        }
        match groups.iter_mut().find(|(_, known)| *known == lines) {
            Some((letters, _)) => letters.push(of_kind[0].kind.letter()),
            None => groups.push((of_kind[0].kind.to_string(), lines)),
        }
    }
    let first_comment = "Kicks, in place of rotation.kicks: the [right, up] offsets that are tried in order when\n\
        the turn in place is blocked. The states are 0, R, 2 and L.";
    let comments = [first_comment].into_iter().chain(std::iter::repeat(""));
    let print = |((letters, lines), comment): (&(String, String), _)| {
        section(comment, &format!("rotation.tests.{letters}"), lines)
    };
    groups.iter().zip(comments).map(print).collect()
}

fn numbers(tables: &Table) -> String {
    let mut lists = String::new();
    for (key, comment) in LISTS {
        let Some(list @ Value::Array(entries)) = tables.get(key) else { continue };
        let written = match entries.first() {
            None => continue,
            Some(Value::Table(_)) => {
                let lines: String = entries.iter().map(|entry| format!("  {entry},\n")).collect();
                format!("[\n{lines}]")
            }
            Some(_) => list.to_string(),
        };
        _ = writeln!(lists, "# {comment}\n{key} = {written}");
    }
    let mut text = section("", "tables", &lists);
    for (key, comment) in SECTIONS {
        let fields = tables.get(key).and_then(Value::as_table).into_iter().flatten();
        let lines: String = fields.map(|(name, value)| format!("{name} = {value}\n")).collect();
        text += &section(comment, &format!("tables.{key}"), &lines);
    }
    text
}
