//! Tests the API check on small libraries, before and after a change.

use super::*;

fn promises_of(source: &str) -> BTreeSet<String> {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("tetris_sample.rs");
    fs::write(&file, source).unwrap();
    let mut rustdoc = command(&format!("rustdoc --edition 2024 --crate-type lib {JSON_FLAGS}"));
    run(rustdoc.env("RUSTC_BOOTSTRAP", "1").arg(&file).arg("-o").arg(folder.path())).unwrap();
    promises(&file.with_extension("json")).unwrap()
}

/// Whether putting `added` at the `$` in `source` is reported as a breaking change.
fn breaks(source: &str, added: &str) -> bool {
    let [before, after] = ["", added].map(|text| promises_of(&source.replace('$', text)));
    !before.is_subset(&after)
}

#[test]
fn each_kind_of_break_is_caught() {
    for (source, added) in [
        ("#[non_exhaustive] pub enum E { A, $ }", "B(u8)"),
        ("#[non_exhaustive] pub enum E { A, $ C }", "B,"),
        ("#[non_exhaustive] pub enum E { A(u8), $ C }", "B,"),
        ("pub enum E { A, $ }", "B"),
        ("pub enum E { A { a: u8, $ } }", "b: u8"),
        ("pub struct S { pub a: u8, $ }", "pub b: u8"),
        ("pub struct S { pub a: u8, $ }", "b: u8"),
        ("pub struct S(pub u8, $);", "u8"),
        ("pub trait T { fn a(&self); $ }", "fn b(&self);"),
        ("pub trait T { const A: u8; $ }", "type B;"),
        ("pub trait T { fn a(&self); $ }", "fn b<X>(&self, _: X) {}"),
        ("pub struct S { a: u8, $ }", "b: std::rc::Rc<u8>"),
        ("pub struct S<X> { a: X, $ }", "b: std::cell::Cell<u8>"),
    ] {
        assert!(breaks(source, added), "{source} with {added}");
    }
}

#[test]
fn harmless_growth_passes() {
    for (source, added) in [
        ("#[non_exhaustive] pub enum E { A, $ }", "B"),
        ("#[non_exhaustive] pub enum E { A(u8), $ }", "B(u8)"),
        ("#[non_exhaustive] pub struct S { pub a: u8, $ }", "pub b: u8"),
        ("pub struct S { a: u8, $ }", "b: u8"),
        ("pub trait T { fn a(&self); $ }", "fn b(&self) {}"),
    ] {
        assert!(!breaks(source, added), "{source} with {added}");
    }
}
