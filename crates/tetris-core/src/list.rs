//! A short list that needs no allocator and can be filled at compile time.

use core::fmt;
use core::hash::{Hash, Hasher};
use core::ops::{Deref, DerefMut};

/// A list of up to `N` items. Existing crates for this cannot push in a `const fn`.
#[derive(Clone, Copy)]
pub struct List<T, const N: usize> {
    items: [T; N],
    len: u16,
}

impl<T: Copy, const N: usize> List<T, N> {
    /// An empty list. The unused slots hold `filler`.
    pub const fn empty(filler: T) -> Self {
        Self { items: [filler; N], len: 0 }
    }

    #[inline]
    pub const fn as_slice(&self) -> &[T] {
        self.items.split_at(self.len as usize).0
    }

    /// Appends all of `more`, or nothing if it does not all fit. Returns whether it was appended.
    #[must_use]
    pub const fn extend(&mut self, more: &[T]) -> bool {
        let free = self.items.split_at_mut(self.len as usize).1;
        let Some((room, _)) = free.split_at_mut_checked(more.len()) else { return false };
        room.copy_from_slice(more);
        self.len += more.len() as u16;
        true
    }
}

#[cfg(feature = "serde")]
impl<T: Copy, const N: usize> List<T, N> {
    pub(crate) fn map<U>(&self, convert: impl Fn(T) -> U) -> List<U, N> {
        List { items: self.items.map(convert), len: self.len }
    }
}

/// Provides an arbitrary value to put in the unused slots of a list.
pub(crate) trait Filler: Copy {
    fn filler() -> Self;
}

impl<T: Copy + Default> Filler for T {
    fn filler() -> Self {
        T::default()
    }
}

impl<T: Filler, const N: usize> Default for List<T, N> {
    fn default() -> Self {
        Self::empty(T::filler())
    }
}

/// Keeps the first `N` items.
impl<T: Filler, const N: usize> FromIterator<T> for List<T, N> {
    fn from_iter<I: IntoIterator<Item = T>>(items: I) -> Self {
        let mut list = Self::default();
        items.into_iter().for_each(|item| _ = list.extend(&[item]));
        list
    }
}

impl<T: Copy, const N: usize> IntoIterator for List<T, N> {
    type Item = T;
    type IntoIter = core::iter::Take<core::array::IntoIter<T, N>>;

    #[inline]
    fn into_iter(self) -> Self::IntoIter {
        self.items.into_iter().take(self.len.into())
    }
}

impl<T: Copy, const N: usize> Deref for List<T, N> {
    type Target = [T];

    #[inline]
    fn deref(&self) -> &[T] {
        self.as_slice()
    }
}

impl<T: Copy, const N: usize> DerefMut for List<T, N> {
    fn deref_mut(&mut self) -> &mut [T] {
        &mut self.items[..self.len.into()]
    }
}

impl<T: Copy + PartialEq, const N: usize> PartialEq for List<T, N> {
    fn eq(&self, other: &Self) -> bool {
        **self == **other
    }
}

impl<T: Copy + PartialEq, const N: usize, const M: usize> PartialEq<[T; M]> for List<T, N> {
    fn eq(&self, other: &[T; M]) -> bool {
        **self == *other
    }
}

impl<T: Copy + Eq, const N: usize> Eq for List<T, N> {}

impl<T: Copy + Hash, const N: usize> Hash for List<T, N> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (**self).hash(state);
    }
}

impl<T: Copy + fmt::Debug, const N: usize> fmt::Debug for List<T, N> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        (**self).fmt(f)
    }
}
