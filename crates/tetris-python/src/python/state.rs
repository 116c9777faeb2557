//! `State`: what an environment's `get_state` returns.

use pyo3::prelude::*;
use pyo3::types::PyType;
use tetris_core::{Capacity, Full, Standard};

use super::arguments::invalid;
use super::values::Pickled;
use crate::batch::{BatchError, State};

/// One game of an environment at one moment. It never changes, so it can be set any number of times.
#[pyclass(name = "State", module = "tetris_core", frozen)]
#[derive(Debug)]
pub struct PyState(AnyState);

#[derive(Debug)]
enum AnyState {
    Standard(Box<State<Standard>>),
    Full(Box<State<Full>>),
}

/// A capacity whose states a [`PyState`] can hold.
pub trait StateCapacity: Capacity {
    fn wrap(state: State<Self>) -> PyState;
    fn unwrap(state: &PyState) -> Option<&State<Self>>;
}

macro_rules! state_capacity {
    ($capacity:ident) => {
        impl StateCapacity for $capacity {
            fn wrap(state: State<Self>) -> PyState {
                PyState(AnyState::$capacity(Box::new(state)))
            }

            fn unwrap(state: &PyState) -> Option<&State<Self>> {
                if let AnyState::$capacity(state) = &state.0 { Some(state) } else { None }
            }
        }
    };
}

state_capacity!(Standard);
state_capacity!(Full);

/// Unwraps a Python `State`. It is an error if the value is not one, or is for another capacity.
pub fn state_in<'a, C: StateCapacity>(value: &'a Bound<'_, PyAny>) -> PyResult<&'a State<C>> {
    let Ok(state) = value.cast::<PyState>() else {
        let kind = value.get_type().name()?;
        return Err(invalid(format!("a state must come from get_state, but its type is {kind}")));
    };
    // The rules alone decide the capacity.
    Ok(C::unwrap(state.get()).ok_or(BatchError::ForeignState("other rules"))?)
}

#[pymethods]
impl PyState {
    fn __reduce__<'py>(&self, py: Python<'py>) -> Pickled<'py, (bool, Vec<u8>)> {
        let arguments = match &self.0 {
            AnyState::Standard(state) => (false, state.save()?),
            AnyState::Full(state) => (true, state.save()?),
        };
        Ok((py.get_type::<Self>().getattr("_unpickle")?, arguments))
    }

    #[classmethod]
    fn _unpickle(_class: &Bound<'_, PyType>, is_full: bool, saved: &[u8]) -> PyResult<Self> {
        Ok(match is_full {
            false => Standard::wrap(State::restore(saved)?),
            true => Full::wrap(State::restore(saved)?),
        })
    }
}
