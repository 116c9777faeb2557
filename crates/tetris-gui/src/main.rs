//! Tetris in a window and in a browser.

fn main() -> std::process::ExitCode {
    tetris_gui::platform::run()
}
