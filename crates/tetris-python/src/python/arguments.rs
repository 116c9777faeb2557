//! Checking what Python passes in, with errors that name the argument and what is accepted.

use std::fmt::Display;
use std::io;
use std::ops::RangeInclusive;
use std::path::Path;

use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;
use tetris_core::{Button, Kind, Kinds, Orientation, Placement, Spin};
use tetris_formats::text::printable;

pub const SPINS: [(&str, Spin); 3] =
    [("none", Spin::None), ("mini", Spin::Mini), ("full", Spin::Full)];

pub fn invalid(cause: impl Display) -> PyErr {
    PyValueError::new_err(printable(&cause.to_string()))
}

/// An `OSError` of the right subclass, which names the file.
pub fn file_error(path: &Path, error: &io::Error) -> PyErr {
    io::Error::new(error.kind(), printable(&format!("{}: {error}", path.display()))).into()
}

/// Checks that an integer argument is in range. Arguments arrive as `i128`, because PyO3's own
/// error for a narrower type does not say what the limits are.
pub fn within<T>(name: &str, value: i128, accepted: RangeInclusive<T>) -> PyResult<T>
where
    T: TryFrom<i128> + PartialOrd + Display,
{
    let (least, most) = (accepted.start(), accepted.end());
    (T::try_from(value).ok().filter(|value| accepted.contains(value)))
        .ok_or_else(|| invalid(format!("{name} is {value}, but must be {least} to {most}")))
}

/// Looks up a choice by name, ignoring letter case.
pub fn named<'a, T>(
    argument: &str,
    name: &str,
    choices: impl IntoIterator<Item = (&'a str, T)> + Clone,
) -> PyResult<T> {
    let found = choices.clone().into_iter().find(|(choice, _)| choice.eq_ignore_ascii_case(name));
    found.map(|(_, value)| value).ok_or_else(|| {
        let names = Vec::from_iter(choices.into_iter().map(|(choice, _)| choice)).join(", ");
        invalid(format!("{argument} is `{name}`, but must be one of {names}"))
    })
}

pub fn button(name: &str) -> PyResult<Button> {
    named("button", name, Button::ALL.iter().map(|&button| (button.word(), button)))
}

pub fn kind(argument: &str, letter: &str, kinds: Kinds) -> PyResult<Kind> {
    let letters = Vec::from_iter(kinds.map(|kind| kind.to_string()));
    named(argument, letter, letters.iter().map(String::as_str).zip(kinds))
}

/// Converts a Python `Placement`, or a plain tuple of its five fields.
pub fn placement(value: &Bound<'_, PyAny>, kinds: Kinds) -> PyResult<Placement> {
    let (letter, orientation, x, y, spin): (String, i128, i128, i128, String) =
        value.extract().map_err(|_| {
            PyTypeError::new_err("a placement must be a Placement(kind, orientation, x, y, spin)")
        })?;
    let orientation = Orientation::ALL[within("orientation", orientation, 0..=3)?];
    let (x, y) = (within("x", x, 0..=63)?, within("y", y, 0..=63)?);
    Ok(Placement::new(kind("kind", &letter, kinds)?, orientation, x, y)
        .with_spin(named("spin", &spin, SPINS)?))
}
