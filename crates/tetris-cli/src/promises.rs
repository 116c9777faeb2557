//! Checks the command line against `commands.txt`. Users' scripts depend on every command, flag and
//! named value, so lines may be added to that file but never removed.

use std::collections::BTreeSet;

use clap::{Command, CommandFactory};

fn list(command: &Command, path: &str, lines: &mut BTreeSet<String>) {
    lines.insert(path.to_owned());
    for argument in command.get_arguments() {
        let name = match (argument.get_long(), argument.get_action().takes_values()) {
            (Some(flag), true) => format!("--{flag} VALUE"),
            (Some(flag), false) => format!("--{flag}"),
            (None, _) => format!("ARGUMENT{}", argument.get_index().unwrap()),
        };
        let need = if argument.is_required_set() { " (required)" } else { "" };
        lines.insert(format!("{path} {name}{need}"));
        for value in argument.get_possible_values() {
            lines.insert(format!("{path} {name} = {}", value.get_name()));
        }
    }
    for below in command.get_subcommands().filter(|below| below.get_name() != "help") {
        list(below, &format!("{path} {}", below.get_name()), lines);
    }
}

#[test]
fn the_command_line_is_the_one_that_is_listed() {
    let (mut command, mut actual) = (crate::Arguments::command(), BTreeSet::new());
    command.build();
    list(&command, "tetris", &mut actual);
    let listed: BTreeSet<_> = include_str!("../commands.txt").lines().map(String::from).collect();
    let join = |lines: BTreeSet<String>| Vec::from_iter(lines).join("\n");
    let (gone, new) = (join(&listed - &actual), join(&actual - &listed));
    assert!(gone.is_empty(), "these were promised:\n{gone}");
    assert!(new.is_empty(), "add these to commands.txt:\n{new}");
}
