//! `cargo xtask firmware`.

mod image;
mod oled;

use std::fmt::Write;
use std::process::Command;

use anyhow::{Context, Result, ensure};
use tetris_core::rules::Preset;

use self::image::Image;
use crate::shell::{self, command};

const M0: &str = "thumbv6m-none-eabi";
const M3: &str = "thumbv7m-none-eabi";

pub fn run(lint: bool, play: bool) -> Result<()> {
    let [pico] = Image::build("pico", M0, ["pico"], lint)?;
    let [measure, determinism] = Image::build("qemu-m0", M0, ["measure", "determinism"], lint)?;
    let [guideline] = Image::build("qemu-m3", M3, ["qemu-m3"], lint)?;
    println!("{:>8} {:>11}  Image", "Flash", "Static RAM");
    for image in [&pico, &measure, &determinism, &guideline] {
        println!("{:8} {:11}  {}", image.flash, image.static_ram, image.path.display());
    }
    check_budgets(&pico, &measure)?;
    check_determinism(&determinism)?;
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

fn check_budgets(pico: &Image, measure: &Image) -> Result<()> {
    let report = output_on_m0(measure)?;
    let figure = |name: &str| -> Result<u64> {
        let line = report.lines().find_map(|line| line.strip_prefix(name)?.strip_prefix(' '));
        Ok(line.with_context(|| format!("no {name} in:\n{report}"))?.parse()?)
    };
    println!("\nThe LED game on Cortex-M0");
    for (name, value, budget) in [
        ("Engine, bytes", figure("engine")?, 256),
        ("Flash, bytes", pico.flash, 32 * 1024),
        ("Peak stack, bytes", figure("stack")?, 2048),
        ("All RAM, bytes", figure("stack")? + measure.static_ram, 2048),
        ("Worst step, instructions", figure("longest")?, 16_000),
    ] {
        println!("  {name:26} {value:6} of {budget}");
        ensure!(value <= budget, "over budget: {name}");
    }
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
