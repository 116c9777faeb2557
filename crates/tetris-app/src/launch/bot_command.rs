//! The command that starts an external bot, which speaks the Tetris Bot Protocol (TBP).

use std::process::Command;
use std::time::Duration;

use tetris_bot::protocol::External;
use tetris_core::Rules;

use super::failure::Failure;

/// A program and its arguments.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BotCommand(Vec<String>);

impl BotCommand {
    /// Parses `tbp:COMMAND`, where the command is quoted as in a shell.
    pub fn parse(text: &str) -> Option<Self> {
        let command = text.strip_prefix("tbp:")?;
        let words = if cfg!(windows) {
            shlex::split(&command.replace('\\', "/"))
        } else {
            shlex::split(command)
        };
        words.filter(|words| !words.is_empty()).map(Self)
    }

    /// Refuses rules that the protocol cannot describe.
    pub fn check_rules(rules: &Rules) -> Result<(), Failure> {
        rules
            .require_tetrominoes("the bot protocol")
            .map_err(|error| Failure::Usage(error.to_string()))?;
        let needs = "a tbp: bot needs a board of 10 by 20, hold, and the shapes and kicks of SRS";
        External::can_play(rules).then_some(()).ok_or_else(|| Failure::Usage(needs.to_owned()))
    }

    pub fn name(&self) -> &str {
        self.0[0].rsplit('/').next().unwrap_or_default()
    }

    pub fn start(&self, think: Duration) -> Result<External, Failure> {
        let mut command = Command::new(&self.0[0]);
        command.args(&self.0[1..]);
        External::start(command, think).map_err(|error| {
            Failure::Fault(format!("cannot start the bot `{}`: {error}", self.0[0]))
        })
    }
}
