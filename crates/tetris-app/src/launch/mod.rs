//! From command-line options to a game that is ready to start.

mod bot_command;
pub(crate) mod choice;
mod failure;
pub(crate) mod opponent;
pub(crate) mod options;
#[cfg(not(target_family = "wasm"))]
mod process;
mod sources;

pub use bot_command::BotCommand;
pub use choice::{Choice, fresh_seed};
pub use failure::Failure;
pub use opponent::Opponent;
pub use options::{GameOptions, remark_on_pages, within};
#[cfg(not(target_family = "wasm"))]
pub use process::survive_file_size_limit;
pub use sources::{
    BoardText, QueueOption, load_board, load_pattern, load_rules, parse_hold, read_small_file,
};
