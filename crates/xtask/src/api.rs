//! `cargo xtask api`: the libraries' public items against the listings that promise them.

use std::collections::{BTreeSet, HashSet};
use std::fs;

use anyhow::{Context, Result, ensure};
use public_api::PublicItem;
use public_api::tokens::Token;

use crate::shell::{command, root, run};

const LIBRARIES: [&str; 4] = ["tetris-core", "tetris-formats", "tetris-bot", "tetris-embedded"];

/// No program can name these on a stable compiler, and they change with the compiler.
const UNSTABLE_TRAITS: [&str; 3] = ["Freeze for", "StructuralPartialEq for", "UnsafeUnpin for"];

const WHAT_BREAKS: &str = "\
These break users too: a variant or field of a type that is not #[non_exhaustive], and a trait's method with no default.
If there is none, run `cargo xtask api --accept`.";

pub fn check(accept: bool) -> Result<()> {
    let mut doc =
        command("cargo doc --quiet --locked --no-deps --all-features --target-dir target/api");
    doc.args(LIBRARIES.iter().flat_map(|library| ["-p", library]));
    // Rustdoc's JSON is not stable yet.
    doc.env("RUSTC_BOOTSTRAP", "1");
    run(doc.env("RUSTDOCFLAGS", "-Dwarnings -Zunstable-options --output-format json"))?;

    for library in LIBRARIES {
        let path = root().join(format!("crates/{library}/api.txt"));
        let listing = fs::read_to_string(&path).with_context(|| path.display().to_string())?;
        let (listed, actual) = (listing.lines().map(String::from).collect(), items_of(library)?);
        let (gone, new) = (lines(&(&listed - &actual)), lines(&(&actual - &listed)));
        ensure!(gone.is_empty(), "{library} breaks its promise of:\n{gone}");
        ensure!(accept || new.is_empty(), "{library} has new items:\n{new}\n{WHAT_BREAKS}");
        if accept {
            fs::write(path, lines(&actual))?;
        }
        println!("{library} keeps its {} public items", actual.len());
    }
    Ok(())
}

fn lines(items: &BTreeSet<String>) -> String {
    items.iter().flat_map(|item| [item, "\n"]).collect()
}

fn items_of(library: &str) -> Result<BTreeSet<String>> {
    let name = library.replace('-', "_");
    let json = root().join(format!("target/api/doc/{name}.json"));
    let api = public_api::Builder::from_rustdoc_json(json).omit_blanket_impls(true).build();
    let api = api.context("this compiler's rustdoc may need another version of public-api")?;
    let is_trait_impl = |line: &str| line.starts_with("impl") && line.contains(" for ");
    let trait_impls: HashSet<_> =
        api.items().filter(|item| is_trait_impl(&item.to_string())).map(|item| item.id()).collect();
    let promised = api.items().filter_map(|item| {
        let line = item.to_string();
        // A trait fixes its methods, so the `impl` line says it all.
        let is_implied = line.starts_with("pub fn")
            && item.parent_id().is_some_and(|parent| trait_impls.contains(&parent));
        let is_unstable = UNSTABLE_TRAITS.iter().any(|name| line.contains(name));
        (!is_implied && !is_unstable).then(|| without_internals(item))
    });
    Ok(promised.collect())
}

/// Only the item's own path is promised. The types that it names may move between private modules.
fn without_internals(item: &PublicItem) -> String {
    let mut is_own_path = !item.to_string().starts_with("impl");
    let (mut line, mut tokens) = (String::new(), item.tokens().peekable());
    while let Some(token) = tokens.next() {
        match token {
            Token::Identifier(name)
                if (!is_own_path || name.starts_with("tetris_"))
                    && tokens.next_if(|next| next.text() == "::").is_some() =>
            {
                continue;
            }
            Token::Type(_) | Token::Function(_) => is_own_path = false,
            Token::Symbol(symbol) if symbol != "::" => is_own_path = false,
            _ => {}
        }
        line += token.text();
    }
    match line.split_once(" where ") {
        Some((head, bounds)) if bounds.contains(" as Storage>") => head.to_owned(),
        _ => line,
    }
}
