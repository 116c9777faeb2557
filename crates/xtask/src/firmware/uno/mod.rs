//! Plays the Uno image in simavr by driving its pins, and checks every picture against the same
//! game played on the host.

mod animation;
mod player;

use std::fmt::Write;
use std::fs::{self, File};

use anyhow::{Context, Result, bail, ensure};

use self::player::{BEAT_MS, Beat, LOOK_AT, Picture, Player};
use super::{Image, check_limits};
use crate::shell::{command, root, run};

const CYCLES_A_MS: u64 = 16_000;
const RAM: u64 = 2048;
const BUTTON_MS: u32 = 20;

/// One latch of the shift registers: the simulated cycle, and their 32 outputs afterwards.
type Latch = (u64, u32);

pub fn check(image: &Image) -> Result<()> {
    let (mut first, mut second) = (Player::new(0)?, Player::new(1)?);
    first.clear_rows(3)?;
    first.lose_and_start_again()?;
    first.clear_rows(1)?;
    second.clear_rows(1)?;
    let plays = [first.beats, second.beats];

    let printed = simulate(image, &plays.each_ref().map(|beats| script(beats)).join("0 0 0 0\n"))?;
    let power_ups = Vec::from_iter(printed.split("power\n").map(latches));
    ensure!(power_ups.len() == plays.len(), "the simulator did not power up twice");
    let mut seen = Vec::new();
    for (power_up, (beats, latches)) in plays.iter().zip(&power_ups).enumerate() {
        for (number, beat) in (0..).zip(beats) {
            let ms = number * BEAT_MS + LOOK_AT;
            let (picture, expected) = (picture_at(latches, ms)?, beat.picture);
            ensure!(
                picture == expected,
                "{ms} ms after power-up {power_up} the rows are\n{picture:?}, not\n{expected:?}"
            );
            seen.push(picture);
        }
    }
    animation::write(&seen[..plays[0].len()], &root().join("target/firmware/uno.gif"))?;

    let untouched = printed.rsplit_once("untouched ").context("no figure for RAM")?.1;
    let longest = |rows: usize| {
        let spans = power_ups.iter().flat_map(|latches| latches.windows(rows + 1));
        spans.map(|span| (span[rows].0 - span[0].0) * 1000 / CYCLES_A_MS).fold(0, u64::max)
    };
    println!("The LED game on the Uno showed the host's {} pictures on its pins", seen.len());
    check_limits(&[
        ("Flash, bytes", image.flash, 28 * 1024),
        ("All RAM, bytes", RAM - untouched.trim().parse::<u64>()?, 1792),
        ("Slowest whole picture, µs", longest(16), 5000),
        ("Longest pause in scanning, µs", longest(1), 1000),
    ])
}

/// Builds the simulator's input script. In each beat, the stick moves to its position for the next
/// beat just after the picture is sampled.
fn script(beats: &[Beat]) -> String {
    let mut script = String::new();
    let mut hold = |[right, up]: [i8; 2], is_down: bool, ms: u32| {
        let [x, y] = [right, -up].map(|tilt| 2500 + 2500 * i32::from(tilt));
        _ = writeln!(script, "{x} {y} {} {ms}", u8::from(is_down));
    };
    for (index, beat) in beats.iter().enumerate() {
        let button_at = beat.button_at.unwrap_or(1);
        hold(beat.stick, false, button_at);
        hold(beat.stick, beat.button_at.is_some(), BUTTON_MS);
        hold(beat.stick, false, LOOK_AT - button_at - BUTTON_MS);
        hold(beats.get(index + 1).unwrap_or(beat).stick, false, BEAT_MS - LOOK_AT);
    }
    script
}

fn simulate(image: &Image, script: &str) -> Result<String> {
    let [simulator, input, output] = ["simulator", "script.txt", "latches.txt"]
        .map(|name| root().join("target/firmware").join(name));
    let compile = "cc -O2 -Wall -Wextra -Werror crates/firmware/uno/simulator.c -lsimavr -o";
    run(command(compile).arg(&simulator))?;
    fs::write(&input, script)?;
    let mut simulator = std::process::Command::new(simulator);
    simulator.arg(root().join(&image.path));
    run(simulator.stdin(File::open(input)?).stdout(File::create(&output)?))?;
    Ok(fs::read_to_string(output)?)
}

fn latches(printed: &str) -> Vec<Latch> {
    let latch = |line: &str| {
        let (cycle, outputs) = line.strip_prefix("latch ")?.split_once(' ')?;
        Some((cycle.parse().ok()?, outputs.parse().ok()?))
    };
    printed.lines().filter_map(latch).collect()
}

/// The picture shown by the first full scan at or after `ms`. An LED is lit when its anode is high
/// and its cathode is low. The registers are wired as in `docs/embedded.md`.
fn picture_at(latches: &[Latch], ms: u32) -> Result<Picture> {
    let start = latches.first().context("no row was lit")?.0 + u64::from(ms) * CYCLES_A_MS;
    let from_then = &latches[latches.partition_point(|&(cycle, _)| cycle < start)..];
    let mut picture = Picture::default();
    for (_, outputs) in from_then.get(..16).context("the scan stopped")? {
        let [upper_anodes, upper_cathodes, lower_anodes, lower_cathodes] = outputs.to_le_bytes();
        let lit_rows = !u16::from_le_bytes([upper_cathodes, lower_cathodes]);
        if !lit_rows.is_power_of_two() {
            bail!("at {ms} ms the rows {lit_rows:016b} are lit, where one should be");
        }
        let row = lit_rows.ilog2() as usize;
        picture[row] = if row < 8 { upper_anodes } else { lower_anodes };
    }
    Ok(picture)
}
