//! Arrays whose length a [`Capacity`](crate::Capacity) chooses. A length of 0 leaves a part out.

use core::fmt::Debug;
use core::hash::Hash;

/// Ordinary data, which takes no auto trait away from the engine that holds it.
pub trait Plain: Clone + Debug + Eq + Hash + Send + Sync + Unpin + 'static {}

impl<T: Clone + Debug + Eq + Hash + Send + Sync + Unpin + 'static> Plain for T {}

/// An array of any fixed length.
pub trait Array<T>: Plain + AsRef<[T]> + AsMut<[T]> {
    fn from_fn(item: impl FnMut(usize) -> T) -> Self;

    #[inline]
    fn filled(value: T) -> Self
    where
        T: Clone,
    {
        Self::from_fn(|_| value.clone())
    }
}

impl<T: Plain, const N: usize> Array<T> for [T; N] {
    #[inline]
    fn from_fn(item: impl FnMut(usize) -> T) -> Self {
        core::array::from_fn(item)
    }
}
