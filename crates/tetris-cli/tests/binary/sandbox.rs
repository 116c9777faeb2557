//! Runs the real binary in a temporary folder.

use std::io::Write;
use std::path::PathBuf;
use std::process::{Command, Output, Stdio};

use tempfile::TempDir;

pub struct Sandbox(TempDir);

impl Sandbox {
    pub fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn read(&self, name: &str) -> Vec<u8> {
        std::fs::read(self.path(name)).unwrap()
    }

    /// The files of a folder, as paths within the sandbox.
    pub fn list(&self, folder: &str) -> Vec<String> {
        let entries = std::fs::read_dir(self.path(folder)).into_iter().flatten();
        entries.map(|entry| format!("{folder}/{}", entry.unwrap().file_name().display())).collect()
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        std::fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        std::fs::write(self.path(name), content).unwrap();
    }

    pub fn command(&self, arguments: &str) -> Command {
        // `cargo xtask installs` points these tests at a copy that it has installed.
        let program = std::env::var_os("TETRIS_UNDER_TEST");
        let mut command = Command::new(program.unwrap_or(env!("CARGO_BIN_EXE_tetris").into()));
        command.args(arguments.split_whitespace()).current_dir(self.0.path());
        command.env("TETRIS_HOME", self.0.path().join("home"));
        command
    }

    /// A command that runs `script` in `sh`, with the path of the binary as `$0`.
    #[cfg(unix)]
    pub fn in_a_shell(&self, script: &str) -> Command {
        let mut shell = Command::new("/bin/sh");
        shell.args(["-c", script]).arg(self.command("").get_program()).current_dir(self.0.path());
        shell.env("TETRIS_HOME", self.path("home"));
        shell
    }

    pub fn run(&self, arguments: &str, stdin: &str) -> Output {
        let mut command = self.command(arguments);
        let mut child = command
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();
        // A command may end without reading its input.
        _ = child.stdin.take().unwrap().write_all(stdin.as_bytes());
        child.wait_with_output().unwrap()
    }

    /// The output of a command that must succeed.
    pub fn stdout(&self, arguments: &str, stdin: &str) -> String {
        let output = self.run(arguments, stdin);
        assert!(
            output.status.success(),
            "{arguments}: {}",
            String::from_utf8_lossy(&output.stderr)
        );
        String::from_utf8(output.stdout).unwrap()
    }

    pub fn json(&self, arguments: &str, stdin: &str) -> serde_json::Value {
        serde_json::from_str(&self.stdout(arguments, stdin)).unwrap()
    }

    /// Runs a command that must fail with this status, one line on stderr and nothing on stdout.
    /// Returns that line.
    pub fn failure(&self, arguments: &str, stdin: &str, status: i32) -> String {
        let output = self.run(arguments, stdin);
        let message = String::from_utf8(output.stderr).unwrap();
        assert_eq!(output.status.code(), Some(status), "{arguments}: {message}");
        assert_eq!(
            (message.lines().count(), output.stdout.len()),
            (1, 0),
            "{arguments}: {message}"
        );
        message
    }
}
