//! The bots that `sim` and `match` can run, and the clean-up of external bots on Ctrl-C.

use std::ffi::OsStr;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use clap::builder::{PossibleValue, TypedValueParser};
use clap::{Arg, Command};
use tetris_app::launch::{BotCommand, Failure};
use tetris_bot::protocol::External;
use tetris_core::Rules;

/// How long a bot may think for each move, unless `--think` is given.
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

/// Starts external bots. Each runs in its own process group, which Ctrl-C does not reach. So on a
/// termination signal the launcher kills all the bots itself, and then exits the program.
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
                // Hold the lock until the process exits, so that no other bot can start.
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

    /// Blocks if a termination signal is being handled, so that the bots killed by the handler are
    /// not reported as having crashed.
    pub fn wait_out_interruption(&self) {
        drop(self.0.lock());
    }
}
