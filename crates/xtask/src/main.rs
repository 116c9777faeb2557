//! The builds that plain `cargo` cannot do alone.

mod firmware;
mod shell;
mod targets;

use clap::Parser;

#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Task {
    /// Builds the bare-metal images, checks the emulated ones in QEMU, and prints their sizes
    Firmware {
        /// Runs clippy on them first
        #[arg(long)]
        lint: bool,
        /// Then opens the guideline game in QEMU's window
        #[arg(long)]
        play: bool,
    },
}

fn main() -> anyhow::Result<()> {
    match Task::parse() {
        Task::Firmware { lint, play } => firmware::run(lint, play),
    }
}
