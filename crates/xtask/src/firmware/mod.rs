//! `cargo xtask firmware`.

mod image;
mod oled;
mod uno;

use std::fmt::Write;
use std::process::Command;

use anyhow::{Context, Result, bail, ensure};
use tetris_core::rules::Preset;

use self::image::Image;
use crate::shell::{self, command};
use crate::targets::AVR;

const M0: &str = "thumbv6m-none-eabi";
const M3: &str = "thumbv7m-none-eabi";

pub fn run(lint: bool, play: bool) -> Result<()> {
    let [pico] = Image::build("pico", M0, ["pico"], lint)?;
    let [measure, determinism] = Image::build("qemu-m0", M0, ["measure", "determinism"], lint)?;
    let [guideline] = Image::build("qemu-m3", M3, ["qemu-m3"], lint)?;
    let [uno, uno_determinism] = Image::build("uno", AVR, ["uno", "uno-determinism"], lint)?;
    println!("{:>8} {:>11}  Image", "Flash", "Static RAM");
    for image in [&uno, &uno_determinism, &pico, &measure, &determinism, &guideline] {
        println!("{:8} {:11}  {}", image.flash, image.static_ram, image.path.display());
    }
    check_budgets(&pico, &measure)?;
    check_determinism(&determinism)?;
    uno::check(&uno)?;
    check_determinism_on_avr(&uno_determinism)?;
    oled::check(&guideline)?;
    if play {
        shell::run(qemu("lm3s6965evb", &guideline).args(["-serial", "stdio"]))?;
    }
    Ok(())
}

fn qemu(machine: &str, image: &Image) -> Command {
    let line =
        format!("qemu-system-arm -M {machine} -semihosting-config enable=on,target=native -kernel");
    let mut qemu = command(&line);
    qemu.arg(shell::root().join(&image.path));
    qemu
}

fn output_on_m0(image: &Image) -> Result<String> {
    let options = "-global nrf51-soc.sram-size=32768 -display none -monitor none -icount shift=6";
    shell::output(qemu("microbit", image).args(options.split(' ')))
}

/// Prints each figure beside its limit, and fails if any is over.
fn check_limits(figures: &[(&str, u64, u64)]) -> Result<()> {
    for (name, value, limit) in figures {
        println!("  {name:34} {value:6} of {limit}");
    }
    let over = figures.iter().find(|(_, value, limit)| value > limit);
    over.map_or(Ok(()), |(name, ..)| bail!("over budget: {name}"))
}

fn check_budgets(pico: &Image, measure: &Image) -> Result<()> {
    let report = output_on_m0(measure)?;
    let figure = |name: &str| -> Result<u64> {
        let line = report.lines().find_map(|line| line.strip_prefix(name)?.strip_prefix(' '));
        Ok(line.with_context(|| format!("no {name} in:\n{report}"))?.parse()?)
    };
    println!("\nThe LED game on Cortex-M0");
    check_limits(&[
        ("Engine, bytes", figure("engine")?, 184),
        ("Flash, bytes", pico.flash, 12 * 1024),
        ("All RAM, bytes", figure("stack")? + measure.static_ram, 1024),
        ("Worst step, instructions", figure("longest")?, 16_000),
    ])?;
    let (clears, shortest) = (figure("clears")?, figure("shortest-clear")?);
    println!("  {clears} steps cleared four rows, the quickest in {shortest} instructions");
    ensure!(clears >= 100, "too few steps cleared four rows");
    Ok(())
}

fn check_determinism(image: &Image) -> Result<()> {
    let mut on_host = String::new();
    for preset in Preset::ALL {
        writeln!(on_host, "{}", games::scripted::play(preset)?)?;
    }
    let emulated = output_on_m0(image)?;
    ensure!(
        emulated == on_host,
        "the Cortex-M0 printed\n{emulated}but the host printed\n{on_host}"
    );
    println!("\nThe same on Cortex-M0 as on the host\n{emulated}");
    Ok(())
}

fn check_determinism_on_avr(image: &Image) -> Result<()> {
    let on_host =
        games::scripted::play(Preset::from_name("led").context("there is no preset named led")?)?;
    // Use a timeout, because a crashed image would spin for ever. simavr writes the serial output
    // to stderr, mixed with its own messages.
    let mut simavr = command("timeout 300 simavr --mcu atmega328p --freq 16000000");
    let printed = simavr.arg(&image.path).output().context("cannot run simavr")?.stderr;
    let printed = String::from_utf8_lossy(&printed);
    ensure!(
        printed.contains(&format!("{:016x}", on_host.checksum)),
        "the AVR printed\n{printed}\nbut the host printed\n{on_host}"
    );
    println!("\nThe same on AVR as on the host\n{on_host}\n");
    Ok(())
}
