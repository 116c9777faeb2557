//! Lists what programs can rely on even though no signature shows it: that an enum casts to
//! integers, that a `match` or a struct literal is exhaustive, and that an `impl` has every item
//! that its trait requires.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use anyhow::Result;
use rustdoc_types::{Attribute, Crate, Enum, Id, Item, ItemEnum, StructKind, Trait, VariantKind};

pub(super) fn list(json: &Path) -> Result<BTreeSet<String>> {
    let library: Crate = serde_json::from_slice(&fs::read(json)?)?;
    let mut lines = BTreeSet::new();
    for item in exported(&library, &library.root) {
        let facts = match &item.inner {
            ItemEnum::Enum(body) => enum_facts(&library, item, body)?,
            ItemEnum::Struct(body) => match &body.kind {
                _ if can_grow(item) => continue,
                StructKind::Unit => vec!["has no fields".to_owned()],
                StructKind::Plain { fields, has_stripped_fields: false } => {
                    vec![format!("has only the fields {}", names(&library, fields))]
                }
                // The signature of a tuple struct shows every field.
                _ => continue,
            },
            ItemEnum::Trait(body) => trait_facts(&library, body),
            _ => continue,
        };
        lines.extend(facts.iter().map(|fact| format!("rely on: {} {fact}", name_of(item))));
    }
    Ok(lines)
}

/// The items under `id` that a program can name. The JSON also has items that it cannot.
fn exported<'a>(library: &'a Crate, id: &Id) -> Vec<&'a Item> {
    let Some(item) = library.index.get(id) else { return Vec::new() };
    let inside = match &item.inner {
        ItemEnum::Module(module) => &module.items,
        ItemEnum::Use(import) => import.id.as_slice(),
        _ => return vec![item],
    };
    inside.iter().flat_map(|id| exported(library, id)).collect()
}

fn enum_facts(library: &Crate, item: &Item, body: &Enum) -> Result<Vec<String>> {
    let (mut facts, mut number, mut casts) = (Vec::new(), 0i128, true);
    if !can_grow(item) {
        facts.push(format!("has only the variants {}", names(library, &body.variants)));
    }
    for item in body.variants.iter().map(|id| &library.index[id]) {
        let ItemEnum::Variant(variant) = &item.inner else { continue };
        if let Some(discriminant) = &variant.discriminant {
            number = discriminant.value.parse()?;
        }
        // List the number even for a variant with data, because compact serde formats store it.
        facts.push(format!("numbers {} as {number}", name_of(item)));
        number += 1;
        casts &= variant.kind == VariantKind::Plain && !can_grow(item);
        if let VariantKind::Struct { fields, has_stripped_fields: false } = &variant.kind
            && !can_grow(item)
        {
            facts.push(format!("gives {} only {}", name_of(item), names(library, fields)));
        }
    }
    facts.extend(casts.then(|| "casts to an integer".to_owned()));
    Ok(facts)
}

fn trait_facts(library: &Crate, body: &Trait) -> Vec<String> {
    let is_required = |id: &Id| match &library.index[id].inner {
        ItemEnum::Function(function) => !function.has_body,
        ItemEnum::AssocConst { value, .. } => value.is_none(),
        ItemEnum::AssocType { type_, .. } => type_.is_none(),
        _ => false,
    };
    let required: Vec<Id> = body.items.iter().copied().filter(is_required).collect();
    let mut facts = vec![format!("requires only [{}]", names(library, &required))];
    facts.extend(body.is_dyn_compatible.then(|| "can be used as dyn".to_owned()));
    facts
}

fn can_grow(item: &Item) -> bool {
    item.attrs.contains(&Attribute::NonExhaustive)
}

fn name_of(item: &Item) -> &str {
    item.name.as_deref().unwrap_or_default()
}

/// Joins the names of `ids`. They are sorted, because their order in the source is not part of the
/// API.
fn names(library: &Crate, ids: &[Id]) -> String {
    let mut names: Vec<_> = ids.iter().map(|id| name_of(&library.index[id])).collect();
    names.sort_unstable();
    names.join(", ")
}
