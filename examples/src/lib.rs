//! The examples are in `examples/`. This library exists only to run the code in the README and in
//! `docs/make-your-own.md` as doctests.

#[cfg(doctest)]
#[doc = include_str!("../../README.md")]
struct Readme;

#[cfg(doctest)]
#[doc = include_str!("../../docs/make-your-own.md")]
struct Guide;
