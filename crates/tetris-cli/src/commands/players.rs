//! The bots that `sim` and `match` can seat, and how other people's are ended on Ctrl-C.

use std::ffi::OsStr;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use clap::builder::{PossibleValue, TypedValueParser};
use clap::{Arg, Command};
use tetris_app::launch::{BotCommand, Failure};
use tetris_bot::protocol::External;
use tetris_core::Rules;

/// What a bot may take for a move, unless told.
pub const DEFAULT_THINK: Duration = Duration::from_millis(10);

#[derive(Clone, Debug, PartialEq)]
pub enum Player {
    Classic,
    Modern,
    External(BotCommand),
}

/// Reads a [`Player`] from the command line, and lists the choices in the help.
#[derive(Clone)]
pub struct PlayerParser;

impl TypedValueParser for PlayerParser {
    type Value = Player;

    fn parse_ref(
        &self,
        command: &Command,
        argument: Option<&Arg>,
        value: &OsStr,
    ) -> Result<Player, clap::Error> {
        let parse = |text: &str| match text.to_lowercase().as_str() {
            "classic" => Ok(Player::Classic),
            "modern" => Ok(Player::Modern),
            _ => BotCommand::parse(text)
                .map(Player::External)
                .ok_or("a bot is classic, modern or tbp:COMMAND"),
        };
        parse.parse_ref(command, argument, value)
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        let choices = [
            ("classic", "One piece at a time, dropped straight down, for lines"),
            ("modern", "A search over the previews and hold"),
            ("tbp:COMMAND", "A program that speaks the Tetris Bot Protocol"),
        ];
        Some(Box::new(choices.into_iter().map(|(name, help)| PossibleValue::new(name).help(help))))
    }
}

impl Player {
    pub fn name(&self) -> &str {
        match self {
            Self::Classic => "classic",
            Self::Modern => "modern",
            Self::External(command) => command.name(),
        }
    }

    pub fn is_external(&self) -> bool {
        matches!(self, Self::External(_))
    }

    pub fn check_rules(&self, rules: &Rules) -> Result<(), Failure> {
        if self.is_external() { BotCommand::check_rules(rules) } else { Ok(()) }
    }
}

type KillSwitch = Box<dyn Fn() + Send>;

/// Starts other people's bots. They run in process groups of their own, which Ctrl-C does not
/// reach, so on a signal this ends them all and then the program.
#[derive(Clone, Default)]
pub struct Launcher(Arc<Mutex<Vec<KillSwitch>>>);

impl Launcher {
    pub fn new() -> Result<Self, Failure> {
        let launcher = Self::default();
        #[cfg(unix)]
        {
            use signal_hook::consts::{SIGHUP, TERM_SIGNALS};
            let mut signals =
                signal_hook::iterator::Signals::new(TERM_SIGNALS.iter().chain(&[SIGHUP]))?;
            let running = launcher.clone();
            std::thread::spawn(move || {
                signals.forever().next();
                // The lock is kept, so that no other bot starts.
                let switches = running.0.lock().unwrap_or_else(PoisonError::into_inner);
                switches.iter().for_each(|end| end());
                Failure::Fault("interrupted".to_owned()).report();
                std::process::exit(1);
            });
        }
        Ok(launcher)
    }

    pub fn start(&self, command: &BotCommand, think: Duration) -> Result<External, Failure> {
        let mut switches = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let bot = command.start(think)?;
        switches.push(Box::new(bot.kill_switch()));
        Ok(bot)
    }

    /// Waits while an interruption is being handled, so that the bots which it ends are not
    /// reported as having crashed.
    pub fn wait_out_interruption(&self) {
        drop(self.0.lock());
    }
}
