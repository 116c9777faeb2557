//! Tetris in the terminal, and commands that play without a screen.

mod commands;
mod interactive;
mod screen;
mod terminal;

use std::path::PathBuf;
use std::process::ExitCode;

use clap::{Parser, Subcommand};
use tetris_app::{Failure, GameOptions};

/// Tetris in the terminal, exact to nine rule sets.
#[derive(Debug, Parser)]
#[command(name = "tetris", version, args_conflicts_with_subcommands = true)]
struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    game: GameOptions,
}

#[derive(Debug, Subcommand)]
enum Command {
    /// Starts a game
    Play(GameOptions),
    /// Plays a script without a screen and prints the final state
    Run(commands::run::Arguments),
    /// Lists the presets, or prints one as a rules file to edit
    Rules {
        /// A preset, or a rules file to print in full
        name: Option<PathBuf>,
    },
    /// Draws the 28 orientations
    Pieces {
        /// A preset or a rules file [default: guideline]
        #[arg(long, value_name = "NAME|FILE")]
        rules: Option<PathBuf>,
    },
    /// Counts the ways to place a queue of pieces, to test and time the move generator
    Perft(commands::perft::Arguments),
}

fn main() -> ExitCode {
    let result = match Arguments::try_parse() {
        Ok(arguments) => dispatch(arguments.command.unwrap_or(Command::Play(arguments.game))),
        Err(error) if error.use_stderr() => Err(Failure::from_clap(&error)),
        Err(help) => help.print().map_err(Failure::from),
    };
    result.map_or_else(|failure| failure.report(), |()| ExitCode::SUCCESS)
}

fn dispatch(command: Command) -> Result<(), Failure> {
    match command {
        Command::Play(options) => interactive::play(&options),
        Command::Run(arguments) => commands::run::run(&arguments),
        Command::Rules { name } => commands::rules::rules(name.as_deref()),
        Command::Perft(arguments) => commands::perft::run(&arguments),
        Command::Pieces { rules } => commands::rules::pieces(rules.as_deref()),
    }
}
