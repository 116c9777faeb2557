//! `cargo xtask dist`: an archive that unpacks over a prefix such as `/usr/local`.

use std::env::consts::EXE_SUFFIX;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};

use crate::licences;
use crate::shell::{command, output, root, run, target_dir};

/// The files that `tetris` generates: each path, and the arguments that print its content.
pub const PRINTED: [(&str, &str); 6] = [
    ("share/man/man1/tetris.1", "man"),
    ("share/bash-completion/completions/tetris", "completions bash"),
    ("share/zsh/site-functions/_tetris", "completions zsh"),
    ("share/fish/vendor_completions.d/tetris.fish", "completions fish"),
    ("share/elvish/lib/tetris.elv", "completions elvish"),
    ("share/powershell/tetris.ps1", "completions powershell"),
];

/// The folder of the dependencies' licences.
pub const LICENCES: &str = "share/doc/tetris/licences";

pub fn build() -> Result<PathBuf> {
    let mut cargo = command("cargo build --profile fastest --locked -p tetris-cli -p tetris-gui");
    if cfg!(target_os = "linux") {
        match output(&mut command("pkg-config --exists alsa libudev")) {
            Ok(_) => _ = cargo.arg("--features=tetris-gui/devices"),
            Err(_) => {
                eprintln!("With no libasound2-dev and libudev-dev, it has no sound or gamepads")
            }
        }
    }
    run(&mut cargo)?;
    let programs = ["tetris", "tetris-gui"]
        .map(|name| target_dir().join(format!("fastest/{name}{EXE_SUFFIX}")));
    pack(&programs, &root().join("target/dist"))
}

/// Packs `tetris` and `tetris-gui` into an archive in `folder`, and returns the archive's path.
pub fn pack(programs: &[PathBuf; 2], folder: &Path) -> Result<PathBuf> {
    let host = output(&mut command("rustc --print host-tuple"))?;
    let name = format!("tetris-{}-{}", env!("CARGO_PKG_VERSION"), host.trim());
    let stage = tempfile::tempdir()?;
    let place = |path: &Path| -> Result<PathBuf> {
        let path = stage.path().join(&name).join(path);
        fs::create_dir_all(path.parent().context("no folder")?)?;
        Ok(path)
    };
    let copy = |file: &Path, folder: &str| -> Result<()> {
        let to = place(&Path::new(folder).join(file.file_name().context("no file")?))?;
        fs::copy(file, to).map(drop).with_context(|| file.display().to_string())
    };

    programs.iter().try_for_each(|program| copy(program, "bin"))?;
    for (path, arguments) in PRINTED {
        let text = output(Command::new(&programs[0]).args(arguments.split(' ')))?;
        fs::write(place(path.as_ref())?, text)?;
    }
    for file in ["README.md", "LICENSE-MIT", "LICENSE-APACHE"] {
        copy(&root().join(file), "share/doc/tetris")?;
    }
    for page in fs::read_dir(root().join("docs"))? {
        copy(&page?.path(), "share/doc/tetris/docs")?;
    }
    licences::write(&place(LICENCES.as_ref())?)?;

    fs::create_dir_all(folder)?;
    let archive = folder.join(format!("{name}.tar.gz"));
    run(command("tar -czf").arg(&archive).arg("-C").arg(stage.path()).arg(&name))?;
    Ok(archive)
}
