//! Standard libraries for other targets: from rustup if it has them, or else from conda-forge.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};

use crate::shell::{command, output, root, run};

pub const AVR: &str = "avr-none";
const WINDOWS: &str = "x86_64-pc-windows-msvc";

/// The flag that selects the processor. AVR needs it, because one target covers many processors.
fn processor_flag(target: &str) -> Option<&'static str> {
    (target == AVR).then_some("-Ctarget-cpu=atmega328p")
}

/// A `cargo` subcommand that is ready to build for a target.
pub fn cargo_for(target: &str, subcommand: &str) -> Result<Command> {
    let mut cargo = command(&format!("cargo {subcommand} --target {target}"));
    let processor = processor_flag(target).unwrap_or_default();
    let installed = output(&mut command(&format!(
        "rustc --print target-libdir --target {target} {processor}"
    )))?;
    let mut flags = Vec::from_iter(processor_flag(target).map(str::to_owned));
    if !Path::new(installed.trim()).exists()
        && output(&mut command(&format!("rustup target add {target}"))).is_err()
    {
        flags.push(format!("--sysroot={}", own_sysroot(target)?.display()));
    }
    cargo.arg("--config").arg(format!("target.{target}.rustflags={flags:?}"));
    if target == AVR {
        // Interrupts and assembly for AVR are unstable features. This enables them on a stable
        // compiler.
        cargo.env("RUSTC_BOOTSTRAP", "1");
    }
    Ok(cargo)
}

/// `cargo xtask windows`.
pub fn lint_for_windows() -> Result<()> {
    let clippy = "clippy --quiet --locked --target-dir target/lint -p tetris-cli -p tetris-gui";
    run(cargo_for(WINDOWS, clippy)?.args(["--", "-D", "warnings"]))
}

fn install_from_conda_forge(package: &str, version: &str, folder: &Path) -> Result<()> {
    let line = "micromamba create --yes --quiet --no-deps --channel conda-forge --prefix";
    run(command(line).arg(folder).arg(format!("{package}={version}")))
}

/// Returns a sysroot with the target's standard library. The Windows library comes prebuilt from
/// conda-forge, and the others are built from source.
fn own_sysroot(target: &str) -> Result<PathBuf> {
    let version = output(&mut command("rustc --version"))?;
    let version = version.split_whitespace().nth(1).context("rustc names no version")?;
    let suffix = if target == WINDOWS { "-windows" } else { "" };
    let sysroot = root().join(format!("target/sysroot-{version}{suffix}"));
    let (rustlib, build) = (sysroot.join("lib/rustlib"), sysroot.join("build"));
    if rustlib.join(target).exists() {
        return Ok(sysroot);
    }
    if target == WINDOWS {
        return install_from_conda_forge(&format!("rust-std-{target}"), version, &sysroot)
            .map(|()| sysroot);
    }
    eprintln!("rustup cannot add {target}, so its standard library is built from source");
    if !rustlib.join("src").exists() {
        install_from_conda_forge("rust-src", version, &sysroot)?;
    }
    let package = if target.starts_with("wasm") { "sysroot" } else { "alloc" };
    let line = format!(
        "cargo build --release --locked --target {target} -p {package} --features compiler-builtins-mem"
    );
    let for_processor = processor_flag(target).map(|flag| format!("{flag} -Copt-level=s"));
    run(command(&line)
        .arg("--manifest-path")
        .arg(rustlib.join("src/rust/library/Cargo.toml"))
        .arg("--target-dir")
        .arg(&build)
        .env("RUSTC_BOOTSTRAP", "1")
        .env(
            "RUSTFLAGS",
            format!(
                "-Zforce-unstable-if-unmarked -Cembed-bitcode=yes {}",
                for_processor.unwrap_or_default()
            ),
        ))?;

    // Copy into a staging folder and then rename it, so that an interrupted copy is not mistaken
    // for a complete one.
    let staged = build.join("staged");
    fs::create_dir_all(staged.join("lib"))?;
    for entry in fs::read_dir(build.join(target).join("release/deps"))? {
        let entry = entry?;
        if entry.path().extension().is_some_and(|ending| ending == "rlib" || ending == "rmeta") {
            fs::copy(entry.path(), staged.join("lib").join(entry.file_name()))?;
        }
    }
    fs::rename(staged, rustlib.join(target))?;
    Ok(sysroot)
}
