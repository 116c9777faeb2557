//! Tetris in the terminal, and commands that play without a screen.

mod commands;
mod interactive;
mod screen;
mod terminal;

use std::path::PathBuf;
use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};
use tetris_app::launch::{Failure, GameOptions};

use self::interactive::Opening;

const EXAMPLES: &str = "\
Examples:
  tetris                                    Opens the menu
  tetris --mode sprint                      Forty lines against the clock
  tetris --rules nes --level 18             The NES game
  tetris --mode practice --board v115@...   Practises on a fumen's board
  tetris --record game.replay               Keeps a copy of the replay
  tetris replay game.replay                 Watches it

TETRIS_HOME names one folder for the settings, replays and saved games.";

/// Tetris in the terminal, exact to each of its rule sets. With no argument it opens the menu.
#[derive(Debug, Parser)]
#[command(name = "tetris", version, args_conflicts_with_subcommands = true, after_help = EXAMPLES)]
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
    /// Resumes the most recently saved game
    Resume,
    /// Watches a replay, with pause, speed, step, seek and take-over
    Replay {
        /// The replay
        file: PathBuf,
    },
    /// Plays replays back, checks them and prints each final state
    Verify(commands::verify::Arguments),
    /// Prints the records
    Scores {
        /// Prints one JSON object
        #[arg(long)]
        json: bool,
    },
    /// Reads and writes fumen, the format in which players share boards
    #[command(subcommand)]
    Fumen(commands::fumen::Command),
    /// Plays a script without a screen and prints the final state
    Run(commands::run::Arguments),
    /// Lists the presets, or prints one as a rules file to edit
    Rules {
        /// A preset, or a rules file to print in full
        name: Option<PathBuf>,
        /// Also prints the shapes, kicks, speeds, points and attack as tables
        #[arg(long, requires = "name")]
        tables: bool,
    },
    /// Draws each piece in its four orientations
    Pieces {
        /// A preset or a rules file [default: guideline]
        #[arg(long, value_name = "NAME|FILE")]
        rules: Option<PathBuf>,
    },
    /// Solves perfect clears: for one queue, or for all the queues of a pattern
    #[command(subcommand)]
    Pc(commands::pc::Command),
    /// Counts the queues of a pattern that can build each of some set-ups
    Cover(commands::cover::Arguments),
    /// Finds set-ups, T-spins and combos
    #[command(subcommand)]
    Find(commands::find::Command),
    /// Lists the queues of a pattern
    Queues(commands::queues::Arguments),
    /// Counts the ways to place a queue of pieces, to test and time the move generator
    Perft(commands::perft::Arguments),
    /// Lets a bot play alone, and prints how well it did
    Sim(commands::sim::Arguments),
    /// Runs the modern bot over the Tetris Bot Protocol, on stdin and stdout
    Bot(commands::bots::Thinking),
    /// Plays bot against bot
    Match(commands::matches::Arguments),
    /// Prints a script that completes these commands in a shell
    #[command(after_help = "Example:\n  source <(tetris completions bash)")]
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
    /// Prints these commands as a man page
    #[command(after_help = "Example:\n  tetris man | man -l -")]
    Man,
}

fn main() -> ExitCode {
    tetris_app::launch::survive_file_size_limit();
    let result = match Arguments::try_parse() {
        Ok(Arguments { command: Some(command), .. }) => dispatch(command),
        Ok(Arguments { game, .. }) if game == GameOptions::default() => {
            interactive::run(Opening::Menu)
        }
        Ok(Arguments { game, .. }) => dispatch(Command::Play(game)),
        Err(error) if error.use_stderr() => Err(Failure::from_clap(&error)),
        Err(help) => help.print().map_err(Failure::from),
    };
    result.map_or_else(|failure| failure.report(), |()| ExitCode::SUCCESS)
}

fn dispatch(command: Command) -> Result<(), Failure> {
    match command {
        Command::Play(options) => interactive::run(Opening::Game(&options)),
        Command::Resume => interactive::run(Opening::Saved),
        Command::Replay { file } => interactive::run(Opening::Replay(&file)),
        Command::Verify(arguments) => commands::verify::run(&arguments),
        Command::Scores { json } => commands::scores::run(json),
        Command::Fumen(command) => commands::fumen::run(&command),
        Command::Sim(arguments) => commands::sim::run(&arguments),
        Command::Bot(thinking) => commands::bots::serve(&thinking),
        Command::Match(arguments) => commands::matches::run(&arguments),
        Command::Completions { shell } => commands::help::completions(Arguments::command(), shell),
        Command::Man => commands::help::man_page(Arguments::command()),
        Command::Run(arguments) => commands::run::run(&arguments),
        Command::Rules { name, tables } => commands::rules::rules(name.as_deref(), tables),
        Command::Pc(command) => commands::pc::run(&command),
        Command::Cover(arguments) => commands::cover::run(&arguments),
        Command::Find(command) => commands::find::run(&command),
        Command::Queues(arguments) => commands::queues::run(&arguments),
        Command::Perft(arguments) => commands::perft::run(&arguments),
        Command::Pieces { rules } => commands::rules::pieces(rules.as_deref()),
    }
}
