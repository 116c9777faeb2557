//! Measures the latency, CPU time, output and memory of the terminal game, by running it in a
//! pseudo-terminal. Linux only.

#[cfg(target_os = "linux")]
#[path = "../tests/binary/pty.rs"]
#[expect(dead_code, reason = "shared with the tests")]
mod pty;

#[cfg(not(target_os = "linux"))]
fn main() {}

#[cfg(target_os = "linux")]
fn main() {
    use std::fs;
    use std::thread::sleep;
    use std::time::{Duration, Instant};

    let is_trial = std::env::args().any(|word| word == "--test");
    let (repeats, seconds) = if is_trial { (3, 1) } else { (201, 15) };
    let home = tempfile::tempdir().unwrap();
    let start = |arguments: &[&str]| {
        let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_tetris"));
        command.args(arguments).current_dir(&home).env("TETRIS_HOME", home.path());
        pty::Terminal::start(command.envs([
            ("TERM", "xterm"),
            ("COLORTERM", "truecolor"),
            ("LANG", "C.UTF-8"),
        ]))
    };
    let median = |attempt: &mut dyn FnMut(usize) -> Duration| {
        let mut times: Vec<_> = (0..repeats).map(attempt).collect();
        *times.select_nth_unstable(repeats / 2).1
    };
    // Bytes written, nanoseconds on a processor, and times scheduled, over all threads.
    let usage = |terminal: &pty::Terminal| {
        let mut totals = [terminal.read(|output| output.bytes.len() as u64), 0, 0];
        for thread in fs::read_dir(format!("/proc/{}/task", terminal.pid())).unwrap() {
            let line = fs::read_to_string(thread.unwrap().path().join("schedstat")).unwrap();
            let figures: Vec<u64> =
                line.split_whitespace().map(|figure| figure.parse().unwrap()).collect();
            totals = [totals[0], totals[1] + figures[0], totals[2] + figures[2]];
        }
        totals
    };
    let hands_off = |name: &str, terminal: &pty::Terminal| {
        sleep(Duration::from_millis(300));
        let before = usage(terminal);
        sleep(Duration::from_secs(seconds));
        let after = usage(terminal);
        let [bytes, nanos, wakes] =
            [0, 1, 2].map(|at| (after[at] - before[at]) as f64 / seconds as f64);
        let status = fs::read_to_string(format!("/proc/{}/status", terminal.pid())).unwrap();
        let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:")).unwrap().trim();
        println!(
            "{name}: {bytes:.0} bytes and {wakes:.1} wake-ups a second, {:.3}% of a core, {peak} resident",
            nanos / 1e7
        );
    };

    let first_screen = median(&mut |_| {
        let begun = Instant::now();
        let mut terminal = start(&[]);
        terminal.sees("Quit");
        begun.elapsed()
    });
    println!("First screen: {first_screen:.1?}");
    hands_off("Idle menu", start(&[]).sees("Quit"));
    hands_off("No input at level 1", start(&["play"]).sees("Pieces"));

    let mut terminal = start(&["--mode", "practice"]);
    terminal.sees("Pieces");
    let key_to_screen = median(&mut |index| {
        sleep(Duration::from_millis(20));
        let (before, begun) = (terminal.read(|output| output.bytes.len()), Instant::now());
        terminal
            .send([pty::LEFT, pty::RIGHT][index % 2])
            .until(|output| output.bytes.len() > before);
        begun.elapsed()
    });
    println!("Key to screen: {key_to_screen:.1?}");
}
