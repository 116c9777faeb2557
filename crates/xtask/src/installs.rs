//! `cargo xtask installs`: tests each way to install the project, outside the checkout.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use anyhow::{Context, Result, ensure};
use serde_json::Value;

use crate::shell::{command, output, root, run, target_dir};
use crate::{dist, ray, window};

const CRATES: [&str; 8] = ["core", "formats", "search", "bot", "embedded", "app", "cli", "gui"];

const NEEDS_NO_FEATURE: &str = include_str!("../../../examples/examples/headless.rs");
const NEEDS_SERDE: &str = r#"
use tetris_core::Rules;

fn main() {
    let text = serde_json::to_string(&Rules::tgm()).unwrap();
    assert_eq!(serde_json::from_str::<Rules>(&text).unwrap(), Rules::tgm());
}
"#;

pub fn check(all: bool) -> Result<()> {
    let folder = tempfile::tempdir()?;
    let outside = folder.path();
    let url = commit_a_copy(outside)?;

    let terminal = install(outside, &url, "tetris-cli", all)?.join("tetris");
    plays_in_a_terminal(&terminal)?;
    counts_deep_perft(&terminal, outside)?;
    println!("tetris installs from git");
    if all {
        window::play(&install(outside, &url, "tetris-gui", all)?.join("tetris-gui"), false)?;
        println!("tetris-gui installs from git");
    }

    builds_against_the_package(outside, all)?;
    println!("The crates package, and a new crate builds against tetris-core's package");

    // For a quick run, pack the debug build of `tetris-gui`. A release build takes minutes, and
    // would be packed in the same way.
    let quick = || dist::pack(&[terminal, target_dir().join("debug/tetris-gui")], outside);
    plays_from_the_archive(&if all { dist::build()? } else { quick()? }, outside)?;
    println!("Both games play from the archive");

    if all {
        works_from_a_fresh_clone(outside, &url)?;
        println!("A fresh clone plays and passes its tests, with an empty home folder");
        ray::check(outside)?;
    }
    Ok(())
}

/// Commits the working tree, including uncommitted changes, to a new repository. Returns its URL.
fn commit_a_copy(outside: &Path) -> Result<String> {
    let repository = outside.join("tetris.git");
    output(command("git init --bare").arg(&repository))?;
    for line in ["add --all", "commit --no-gpg-sign --no-verify --message=Copy"] {
        let mut git = command(&format!("git -c user.name=xtask -c user.email= {line}"));
        output(git.env("GIT_DIR", &repository).env("GIT_WORK_TREE", root()))?;
    }
    Ok(format!("file://{}", repository.display()))
}

/// A `cargo` command to run in `folder`. Its target directory persists, so that dependencies are
/// not rebuilt on every run.
fn cargo_in(folder: &Path, line: &str) -> Command {
    let mut cargo = command(&format!("cargo --quiet {line}"));
    cargo.current_dir(folder).env("CARGO_TARGET_DIR", root().join("target/installs"));
    cargo
}

/// Installs a package from git, and returns the folder of the installed programs. Unless
/// `optimises_all` is set, this saves time by optimising only our own crates, and only for this
/// processor.
fn install(outside: &Path, url: &str, package: &str, optimises_all: bool) -> Result<PathBuf> {
    // Clean our crates first. Cargo would otherwise consider them up to date, because the sources
    // of the copy from an earlier run have not changed.
    let mut clean = cargo_in(&root(), "clean --release");
    run(clean.args(CRATES.map(|name| format!("--package=tetris-{name}"))))?;
    let mut install = cargo_in(outside, "install --locked --root installed --git");
    install.args([url, package]);
    if !optimises_all {
        install.args(["--config", r#"profile.release.package."*".opt-level=0"#]);
        install.env("RUSTFLAGS", "-Ctarget-cpu=native");
    }
    run(&mut install)?;
    Ok(outside.join("installed/bin"))
}

fn plays_in_a_terminal(program: &Path) -> Result<()> {
    let mut tests = command("cargo test --quiet --locked --test binary keys::");
    let report = output(tests.env("TETRIS_UNDER_TEST", program))?;
    ensure!(!report.contains("running 0 tests"), "no test played {}", program.display());
    Ok(())
}

/// Checks the deep perft counts. They are too slow for `cargo test`, so they use this release
/// build.
fn counts_deep_perft(program: &Path, outside: &Path) -> Result<()> {
    let vectors = fs::read(root().join("crates/tetris-search/tests/vectors/perft.json"))?;
    for case in serde_json::from_slice::<Vec<Value>>(&vectors)? {
        let rows: Vec<String> = serde_json::from_value(case["rows"].clone())?;
        let counts: Vec<u64> = serde_json::from_value(case["counts"].clone())?;
        fs::write(outside.join("board"), rows.join("\n"))?;
        let queue = case["queue"].as_str().context("a case has no queue")?;
        for (depth, leaves) in (1..).zip(counts) {
            let mut perft = Command::new(program);
            perft.current_dir(outside).args(["perft", "--board=board", "--queue", &queue[..depth]]);
            let found: u64 = output(&mut perft)?.trim().parse()?;
            ensure!(
                found == leaves,
                "{} has {leaves} leaves at depth {depth}, not {found}",
                case["name"]
            );
        }
    }
    Ok(())
}

fn builds_against_the_package(outside: &Path, builds_each: bool) -> Result<()> {
    let mut package = cargo_in(&root(), "package --locked --allow-dirty");
    for name in CRATES {
        package.arg(format!("--package=tetris-{name}"));
    }
    output(package.args((!builds_each).then_some("--no-verify")))?;
    let core = format!("tetris-core-{}", env!("CARGO_PKG_VERSION"));
    unpack(&root().join(format!("target/installs/package/{core}.crate")), outside)?;

    for (name, source, dependencies) in [
        ("plain", NEEDS_NO_FEATURE, &[format!("--path ../{core}")][..]),
        (
            "with-serde",
            NEEDS_SERDE,
            &[format!("--path ../{core} --features serde"), "serde_json".into()],
        ),
    ] {
        let folder = outside.join(name);
        run(&mut cargo_in(outside, &format!("new --vcs none {name}")))?;
        fs::write(folder.join("src/main.rs"), source)?;
        for dependency in dependencies {
            run(&mut cargo_in(&folder, &format!("add {dependency}")))?;
        }
        output(&mut cargo_in(&folder, "run"))?;
    }
    Ok(())
}

fn unpack(archive: &Path, folder: &Path) -> Result<()> {
    run(command("tar -xzf").arg(archive).arg("-C").arg(folder))
}

fn plays_from_the_archive(archive: &Path, outside: &Path) -> Result<()> {
    unpack(archive, outside)?;
    let name = archive.file_name().context("no archive")?.to_string_lossy();
    let prefix = outside.join(name.trim_end_matches(".tar.gz"));
    for (path, _) in dist::PRINTED {
        let text = fs::read_to_string(prefix.join(path)).context(path)?;
        ensure!(text.contains("perft"), "{path} does not know the commands");
    }
    let licences = prefix.join(dist::LICENCES);
    let index = fs::read_to_string(licences.join("index.txt"))?;
    let clap = index.lines().find_map(|line| line.strip_prefix("clap ")?.split_once(':'));
    let (version, _) = clap.context("the index of licences does not name clap")?;
    ensure!(licences.join(format!("clap-{version}/LICENSE-MIT")).exists(), "clap has no licence");
    plays_in_a_terminal(&prefix.join("bin/tetris"))?;
    window::play(&prefix.join("bin/tetris-gui"), false)
}

fn works_from_a_fresh_clone(outside: &Path, url: &str) -> Result<()> {
    let (clone, home) = (outside.join("clone"), outside.join("home"));
    output(command("git clone").arg(url).arg(&clone))?;
    fs::create_dir(&home)?;
    // Rustup keeps its toolchains in the home folder, which is empty here. So put the current
    // toolchain directly on the path.
    let tools = Path::new(output(&mut command("rustc --print sysroot"))?.trim()).join("bin");
    let path = env::var_os("PATH").unwrap_or_default();
    let path = env::join_paths([tools].into_iter().chain(env::split_paths(&path)))?;
    for line in ["cargo run --release -- --version", "cargo test"] {
        let mut cargo = command(line);
        cargo.current_dir(&clone).env("HOME", &home).env("PATH", &path);
        output(cargo.env_remove("CARGO_HOME").env_remove("CARGO_TARGET_DIR"))?;
    }
    plays_in_a_terminal(&clone.join("target/release/tetris"))
}
