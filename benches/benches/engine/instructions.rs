//! Counts instructions, because the counts are repeatable and timings are not.

use std::env;
use std::hint::black_box;
use std::process::Command;

use crate::Work;

/// Counts instructions if the arguments ask for that. Returns `false` if the caller should time the
/// benchmarks instead.
pub fn run_if_asked(all: &mut [Work]) -> bool {
    let arguments: Vec<String> =
        env::args().skip(1).filter(|argument| argument != "--bench").collect();
    match arguments.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["--instructions"] => report(all, ""),
        ["--instructions", filter] => report(all, filter),
        ["--run-once", name] => {
            for work in all.iter_mut().filter(|work| work.name() == name) {
                counted_run(work);
            }
        }
        _ => return false,
    }
    true
}

/// Callgrind counts only inside this function.
#[inline(never)]
fn counted_run(work: &mut Work) {
    black_box((work.run)());
}

fn report(all: &[Work], filter: &str) {
    for work in all.iter().filter(|work| work.name().contains(filter)) {
        let output = Command::new("valgrind")
            .args([
                "--tool=callgrind",
                "--toggle-collect=*counted_run*",
                "--callgrind-out-file=/dev/null",
            ])
            .arg(env::current_exe().expect("the benchmark's own path"))
            .args(["--run-once", &work.name()])
            // Valgrind would count each byte of a long copy as an instruction, so copy with a loop.
            .env("GLIBC_TUNABLES", "glibc.cpu.x86_rep_movsb_threshold=1000000")
            .output()
            .expect("counting instructions needs valgrind");
        let log = String::from_utf8_lossy(&output.stderr);
        let total = log
            .lines()
            .find_map(|line| line.split_once("Collected :")?.1.trim().parse::<f64>().ok());
        let each = total.expect("a count from callgrind") / work.operations as f64;
        println!("{:<58}{each:>10.1} instructions", work.name());
    }
}
