//! A library's public items and trait impls, one to a line.

use std::collections::{BTreeSet, HashSet};
use std::path::Path;

use anyhow::{Context, Result};
use public_api::PublicItem;
use public_api::tokens::Token;

/// No program can name these on a stable compiler, and they change with the compiler.
const UNSTABLE_TRAITS: [&str; 3] = ["Freeze for", "StructuralPartialEq for", "UnsafeUnpin for"];

pub(super) fn list(json: &Path) -> Result<BTreeSet<String>> {
    let api = public_api::Builder::from_rustdoc_json(json).omit_blanket_impls(true).build();
    let api = api.context("this compiler's rustdoc may need another version of public-api")?;
    let is_trait_impl = |line: &str| line.starts_with("impl") && line.contains(" for ");
    let trait_impls: HashSet<_> =
        api.items().filter(|item| is_trait_impl(&item.to_string())).map(|item| item.id()).collect();
    let promised = api.items().filter_map(|item| {
        let line = item.to_string();
        // A trait determines its methods' signatures, so listing the `impl` line is enough.
        let is_implied = line.starts_with("pub fn")
            && item.parent_id().is_some_and(|parent| trait_impls.contains(&parent));
        let is_unstable = UNSTABLE_TRAITS.iter().any(|name| line.contains(name));
        (!is_implied && !is_unstable).then(|| without_internals(item))
    });
    Ok(promised.collect())
}

/// An item's signature, without the module paths of the types that it mentions. Those types may
/// move between private modules, so only the item's own path is part of the API.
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
    // Drop bounds on `Storage`, which is private. `auto_traits.rs` checks the types concerned.
    match line.split_once(" where ") {
        Some((head, bounds)) if bounds.contains(" as Storage>") => head.to_owned(),
        _ => line,
    }
}
