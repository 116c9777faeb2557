//! Arrays whose length is set by a [`Capacity`](crate::Capacity). A capacity leaves out an optional
//! part of the engine by giving its array a length of 0.

use core::fmt::Debug;
use core::hash::Hash;

/// The bounds for data stored in an engine. They include `Send`, `Sync` and `Unpin`, so that an
/// engine with a generic capacity keeps those auto traits.
pub trait EngineData: Clone + Debug + Eq + Hash + Send + Sync + Unpin + 'static {}

impl<T: Clone + Debug + Eq + Hash + Send + Sync + Unpin + 'static> EngineData for T {}

/// An array of any fixed length.
pub trait Array<T>: EngineData + AsRef<[T]> + AsMut<[T]> {
    fn from_fn(item: impl FnMut(usize) -> T) -> Self;

    /// The first item, if there is room for one.
    #[inline(always)]
    fn value(&self) -> Option<&T> {
        self.as_ref().first()
    }

    #[inline(always)]
    fn value_mut(&mut self) -> Option<&mut T> {
        self.as_mut().first_mut()
    }

    #[inline]
    fn filled(value: T) -> Self
    where
        T: Clone,
    {
        Self::from_fn(|_| value.clone())
    }
}

impl<T: EngineData, const N: usize> Array<T> for [T; N] {
    #[inline]
    fn from_fn(item: impl FnMut(usize) -> T) -> Self {
        core::array::from_fn(item)
    }
}
