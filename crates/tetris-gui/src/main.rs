//! Tetris in a window and in a browser.

// Otherwise Windows opens a console beside the window.
#![windows_subsystem = "windows"]

fn main() -> std::process::ExitCode {
    tetris_gui::platform::run()
}
