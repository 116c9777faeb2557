//! The licences of the crates that are compiled into both programs, for the release archive.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use serde_json::Value;

use crate::shell::{command, output};

/// A file counts as a licence if its name contains one of these, in any letter case.
const NAMES: [&str; 5] = ["license", "licence", "copying", "copyright", "notice"];

/// Writes `index.txt` into `folder`, with the terms, authors and source of each dependency, and
/// beside it a folder of the licence files that each one ships.
pub fn write(folder: &Path) -> Result<()> {
    // Unlike `cargo metadata`, `cargo tree` can leave out crates that are used only by tests, by
    // macros or on other platforms.
    let tree = output(&mut command(
        "cargo tree --locked -p tetris-cli -p tetris-gui --all-features --edges normal,no-proc-macro --prefix none",
    ))?;
    let in_use = BTreeSet::from_iter(tree.lines().map(|line| line.trim_end_matches(" (*)")));
    let metadata =
        output(&mut command("cargo metadata --locked --all-features --format-version 1"))?;
    let metadata: Value = serde_json::from_str(&metadata)?;

    let mut index = String::from("The programs in this archive contain these crates.\n");
    for package in metadata["packages"].as_array().context("cargo lists no packages")? {
        let field = |name: &str| package[name].as_str().unwrap_or_default();
        let (name, version) = (field("name"), field("version"));
        // This also skips our own crates, because `cargo tree` prints a path after their versions.
        if !in_use.contains(format!("{name} v{version}").as_str()) {
            continue;
        }
        let source = Path::new(field("manifest_path")).with_file_name("");
        let files = licence_files(&source)?;
        for file in &files {
            let copy = folder.join(format!("{name}-{version}")).join(file.strip_prefix(&source)?);
            fs::create_dir_all(copy.with_file_name(""))?;
            fs::copy(file, copy)?;
        }
        let authors: Vec<String> = serde_json::from_value(package["authors"].clone())?;
        index += &format!("\n{name} {version}: {}\n", field("license"));
        let note = files.is_empty().then_some("Its package has no licence file; see its source.");
        let details = authors.iter().map(String::as_str).chain(package["repository"].as_str());
        index.extend(details.chain(note).map(|detail| format!("    {detail}\n")));
    }
    fs::create_dir_all(folder)?;
    Ok(fs::write(folder.join("index.txt"), index)?)
}

/// The licence files at any depth under a folder.
fn licence_files(folder: &Path) -> Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        let name = entry.file_name().to_string_lossy().to_lowercase();
        // The licences of the GUI's fonts are text files beside the fonts, and named after them.
        let is_for_a_font = folder.ends_with("fonts") && name.ends_with(".txt");
        let has_the_name = NAMES.iter().any(|part| name.contains(part)) && !name.ends_with(".rs");
        if entry.file_type()?.is_dir() {
            files.extend(licence_files(&entry.path())?);
        } else if has_the_name || is_for_a_font {
            files.push(entry.path());
        }
    }
    Ok(files)
}
