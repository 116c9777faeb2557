//! `cargo xtask api`: checks each library's public API against its `api.txt` listing.

mod auto_traits;
mod implied;
mod signatures;
#[cfg(test)]
mod tests;

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use crate::shell::{command, root, run};

const LIBRARIES: [&str; 5] =
    ["tetris-core", "tetris-formats", "tetris-search", "tetris-bot", "tetris-embedded"];

/// Rustdoc's JSON output is unstable, so these flags also need `RUSTC_BOOTSTRAP`.
const JSON_FLAGS: &str = "-Zunstable-options --output-format json";

pub fn check(accept: bool) -> Result<()> {
    let mut doc =
        command("cargo doc --quiet --locked --no-deps --all-features --target-dir target/api");
    doc.args(LIBRARIES.iter().flat_map(|library| ["-p", library]));
    run(doc.env("RUSTC_BOOTSTRAP", "1").env("RUSTDOCFLAGS", format!("-Dwarnings {JSON_FLAGS}")))?;

    for library in LIBRARIES {
        let path = root().join(format!("crates/{library}/api.txt"));
        let listing = fs::read_to_string(&path).with_context(|| path.display().to_string())?;
        let listed: BTreeSet<_> = listing.lines().map(String::from).collect();
        let mut actual = promises(&json_of(library))?;
        if library == "tetris-bot" {
            actual = with_re_exports(actual, &promises(&json_of("tetris-search"))?);
        }
        let (gone, new) = (lines(&(&listed - &actual)), lines(&(&actual - &listed)));
        ensure!(gone.is_empty(), "{library} no longer has these items of its api.txt:\n{gone}");
        ensure!(
            accept || new.is_empty(),
            "{library} has new items:\n{new}\nTo promise them, run `cargo xtask api --accept`."
        );
        if accept {
            fs::write(path, lines(&actual))?;
        }
        println!("{library} keeps its {} promises", actual.len());
    }
    Ok(())
}

/// One line for each thing that a program can rely on. A breaking change always removes or changes
/// a line.
fn promises(rustdoc_json: &Path) -> Result<BTreeSet<String>> {
    Ok(&signatures::list(rustdoc_json)? | &implied::list(rustdoc_json)?)
}

fn json_of(library: &str) -> PathBuf {
    root().join(format!("target/api/doc/{}.json", library.replace('-', "_")))
}

/// Rustdoc shows an item re-exported from another crate as a bare `pub use`. This replaces each
/// such line of `tetris-bot` with the lines of `tetris-search` that mention the item.
fn with_re_exports(mut bot: BTreeSet<String>, search: &BTreeSet<String>) -> BTreeSet<String> {
    let uses = Vec::from_iter(bot.extract_if(.., |line| line.starts_with("pub use ")));
    let is_re_exported = |word: &str| uses.iter().any(|line| line["pub use ".len()..] == *word);
    let is_about_one = |line: &&String| {
        line.split(|letter: char| !letter.is_alphanumeric() && letter != '_').any(is_re_exported)
    };
    bot.extend(search.iter().filter(is_about_one).cloned());
    bot
}

fn lines(items: &BTreeSet<String>) -> String {
    items.iter().flat_map(|item| [item, "\n"]).collect()
}
