//! Reads the `board` and `page` arguments, in the same way for every class that takes them.

use std::ffi::CString;

use numpy::{AllowTypeChange, PyArrayLikeDyn};
use pyo3::exceptions::{PyTypeError, PyUserWarning};
use pyo3::prelude::*;
use pyo3::types::PyString;
use tetris_core::Rules;
use tetris_formats::PastedBoard;
use tetris_formats::text::printable;

use super::arguments::{invalid, within};

/// The text of a `board` argument, which is rows, a fumen, or an array like that of `Game.board`.
pub fn text_of(board: Option<&Bound<'_, PyAny>>, rules: &Rules) -> PyResult<Option<String>> {
    let text = |value: &Bound<'_, PyAny>| match value.cast::<PyString>() {
        Ok(text) => Ok(text.to_cow()?.into_owned()),
        Err(_) => text_of_array(value, rules),
    };
    board.map(text).transpose()
}

/// Reads a board. It warns if the text is a fumen of several pages and no page was chosen.
pub fn read(
    py: Python<'_>,
    text: Option<&str>,
    page: Option<i128>,
    rules: &Rules,
) -> PyResult<Option<PastedBoard>> {
    let board = match (text, page) {
        (None, None) => return Ok(None),
        (Some(text), None) => PastedBoard::read_for(text, rules),
        (Some(text), Some(page)) if PastedBoard::is_fumen(text, rules.width) => {
            PastedBoard::read_page_for(text, within("page", page, 1..=u16::MAX)?.into(), rules)
        }
        (_, Some(_)) => return Err(invalid("page needs a board that is a fumen")),
    };
    let board = board.map_err(|error| invalid(format!("board: {error}")))?;
    if board.pages > 1 && page.is_none() {
        warn(py, &format!("board is page 1 of the fumen's {}; pass page to choose", board.pages))?;
    }
    Ok(Some(board))
}

/// Warns of each option in a fumen's comment that no search applies.
pub fn warn_of_unused_options(py: Python<'_>, board: &PastedBoard) -> PyResult<()> {
    let mut options = board.unused_options.iter();
    options.try_for_each(|option| {
        warn(py, &format!("`{option}` in the fumen's comment is not applied"))
    })
}

/// Issues a `UserWarning`.
pub fn warn(py: Python<'_>, message: &str) -> PyResult<()> {
    PyErr::warn(py, &py.get_type::<PyUserWarning>(), &CString::new(printable(message))?, 1)
}

fn text_of_array(value: &Bound<'_, PyAny>, rules: &Rules) -> PyResult<String> {
    // The letter of each of the `Codes`.
    let (width, letters) = (rules.width, format!(".{}X", rules.kinds()));
    let array: PyArrayLikeDyn<'_, f64, AllowTypeChange> = value.extract().map_err(|_| {
        PyTypeError::new_err(
            "board must be text, a fumen, or rows of numbers that are equally long",
        )
    })?;
    let array = array.as_array();
    if !matches!(array.shape(), &[_, columns] if columns == usize::from(width)) {
        let shape = array.shape();
        return Err(invalid(format!("board has the shape {shape:?}, but must be [rows, {width}]")));
    }
    let letter = |&cell: &f64| {
        let found = (0u8..).zip(letters.chars()).find(|&(code, _)| f64::from(code) == cell);
        let error = || {
            invalid(format!("a cell of board is {cell}, but must be 0 to {}", letters.len() - 1))
        };
        found.map(|(_, letter)| Ok(letter)).unwrap_or_else(|| Err(error()))
    };
    let rows = array.rows().into_iter().map(|row| row.iter().map(letter).collect());
    Ok(rows.collect::<PyResult<Vec<String>>>()?.join("\n"))
}
