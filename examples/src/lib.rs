//! The examples are in `examples/`. This library only runs the code of the README and the guide as tests.

#[cfg(doctest)]
#[doc = include_str!("../../README.md")]
struct Readme;

#[cfg(doctest)]
#[doc = include_str!("../../docs/make-your-own.md")]
struct Guide;
