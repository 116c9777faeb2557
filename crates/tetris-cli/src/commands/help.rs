//! `tetris completions` and `tetris man`.

use std::io;

use clap::Command;
use clap_mangen::Man;
use tetris_app::launch::Failure;

use super::print;

pub fn completions(mut command: Command, shell: clap_complete::Shell) -> Result<(), Failure> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut command, "tetris", &mut script);
    print(&String::from_utf8_lossy(&script))
}

/// Prints a single man page that covers all the commands, so that only one file needs installing.
pub fn man_page(command: Command) -> Result<(), Failure> {
    let mut command = command.disable_help_subcommand(true).disable_help_flag(true);
    command.build();
    let (top, mut page) = (Man::new(command.clone()), Vec::new());
    top.render_title(&mut page)?;
    top.render_name_section(&mut page)?;
    top.render_synopsis_section(&mut page)?;
    page.extend(b".SH DESCRIPTION\n");
    describe(&command, &mut page)?;
    page.extend(b".SH COMMANDS\n");
    describe_each_under(&command, &mut page)?;
    print(&String::from_utf8_lossy(&page))
}

fn describe_each_under(parent: &Command, page: &mut Vec<u8>) -> io::Result<()> {
    for command in parent.get_subcommands() {
        if !command.has_subcommands() {
            let usage = command.clone().render_usage().to_string();
            let usage = usage.trim_start_matches("Usage: ").replace('-', "\\-");
            page.extend(format!(".SS \"{usage}\"\n").bytes());
            describe(command, page)?;
        }
        describe_each_under(command, page)?;
    }
    Ok(())
}

/// Appends a command's summary, options and examples, with their section headings removed.
fn describe(command: &Command, page: &mut Vec<u8>) -> io::Result<()> {
    let (man, mut sections) = (Man::new(command.clone()), Vec::new());
    man.render_description_section(&mut sections)?;
    man.render_options_section(&mut sections)?;
    // Examples keep their line breaks.
    sections.extend(b".nf\n");
    man.render_extra_section(&mut sections)?;
    sections.extend(b".fi\n");
    for line in sections.split_inclusive(|&byte| byte == b'\n') {
        page.extend(if line.starts_with(b".SH") { b".PP\n" } else { line });
    }
    Ok(())
}
