//! The builds that plain `cargo` cannot do alone.

mod dist;
mod firmware;
mod installs;
mod licences;
mod ray;
mod shell;
mod targets;
mod web;
mod window;

use clap::Parser;

#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Task {
    /// Builds the bare-metal images, checks them in QEMU and simavr, and prints their sizes
    Firmware {
        /// Runs clippy on them first
        #[arg(long)]
        lint: bool,
        /// Then opens the guideline game in QEMU's window
        #[arg(long)]
        play: bool,
    },
    /// Writes the browser game to target/web, as a static folder
    Web {
        /// Runs clippy on it first
        #[arg(long)]
        lint: bool,
        /// Then plays it in headless Chromium
        #[arg(long)]
        check: bool,
        /// Then serves it on localhost
        #[arg(long)]
        serve: bool,
    },
    /// Tests the window with real key presses, with and without sound and gamepads. Run it under
    /// xvfb-run
    Window,
    /// Runs clippy on both games for Windows. It links and runs nothing
    Windows,
    /// Writes an archive of both programs, their completions, manual and licences to target/dist
    Dist,
    /// Installs the Python package, and runs the manual's example for Ray on a local cluster
    Ray,
    /// Installs and packages the project outside the checkout, and plays it. Run it under xvfb-run
    Installs {
        /// Also runs the slow checks: the window, every package's build, the real archive, a
        /// fresh clone and the check of `ray`
        #[arg(long)]
        all: bool,
    },
}

fn main() -> anyhow::Result<()> {
    match Task::parse() {
        Task::Firmware { lint, play } => firmware::run(lint, play),
        Task::Web { lint, check, serve } => web::run(lint, check, serve),
        Task::Window => window::check(),
        Task::Windows => targets::lint_for_windows(),
        Task::Dist => dist::build().map(|archive| println!("{}", archive.display())),
        Task::Ray => ray::check(tempfile::tempdir()?.path()),
        Task::Installs { all } => installs::check(all),
    }
}
