//! How a rule holds a table of the user's own, without an allocator.

use core::ops::Deref;

/// A reference that a [`Custom`] can be made from.
#[cfg(feature = "owned-tables")]
pub(crate) type Source<'a, T> = &'a T;
#[cfg(not(feature = "owned-tables"))]
pub(crate) type Source<'a, T> = &'static T;

/// A table of the user's own. With the `owned-tables` feature this is a copy, so it can be
/// made at run time. Without it, it points to the `static`, so firmware pays only for a pointer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Custom<T: 'static>(
    #[cfg(feature = "owned-tables")] T,
    #[cfg(not(feature = "owned-tables"))] &'static T,
);

impl<T: Copy> Custom<T> {
    #[inline(always)]
    pub(crate) const fn of(table: Source<'_, T>) -> Self {
        core::cfg_select! {
            feature = "owned-tables" => Self(*table),
            _ => Self(table),
        }
    }

    #[inline(always)]
    pub(crate) const fn get(&self) -> &T {
        self.source()
    }

    /// Like [`get`](Self::get), as a reference that another `Custom` can be made from.
    #[inline(always)]
    pub(crate) const fn source(&self) -> Source<'_, T> {
        core::cfg_select! {
            feature = "owned-tables" => &self.0,
            _ => self.0,
        }
    }
}

impl<T: Copy> Deref for Custom<T> {
    type Target = T;

    #[inline(always)]
    fn deref(&self) -> &T {
        self.get()
    }
}
