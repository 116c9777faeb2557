//! Arrays that have a short stored form and a long one.
//!
//! While the later entries say nothing new, an array is stored at its old length, so old data and
//! its checksums still hold. Otherwise every entry is stored. A compact format stores no length, so
//! there the long form begins with a mark.

use core::fmt;
use core::marker::PhantomData;

use serde::de::{DeserializeOwned, Deserializer, Error, SeqAccess, Visitor};
use serde::ser::{Serialize, SerializeTuple, Serializer};

use super::next;

pub(crate) trait Number: Copy + Default + PartialEq + Serialize + DeserializeOwned {
    /// A first entry that no game has.
    const MARK: Self;
}

impl Number for u8 {
    const MARK: u8 = u8::MAX;
}

impl Number for u32 {
    const MARK: u32 = 0xffff_fe06;
}

/// The short length, and what the later entries are when an array of that length is read.
#[derive(Clone, Copy)]
pub(super) struct ShortForm {
    pub length: usize,
    /// Whether they repeat the last entry of the short form. Otherwise they are 0.
    pub repeats: bool,
}

impl ShortForm {
    fn implied_entry<T: Number>(self, entries: &[T]) -> T {
        if self.repeats { entries[self.length - 1] } else { T::default() }
    }

    pub fn write<T: Number, S: Serializer>(self, entries: &[T], to: S) -> Result<S::Ok, S::Error> {
        let is_long = entries[0] == T::MARK
            || entries[self.length..].iter().any(|&entry| entry != self.implied_entry(entries));
        let mark = (is_long && !to.is_human_readable()).then_some(T::MARK);
        let entries = if is_long { entries } else { &entries[..self.length] };
        let mut tuple = to.serialize_tuple(entries.len() + usize::from(mark.is_some()))?;
        mark.iter().chain(entries).try_for_each(|entry| tuple.serialize_element(entry))?;
        tuple.end()
    }

    pub fn read<'de, T: Number, D: Deserializer<'de>, const N: usize>(
        self,
        from: D,
    ) -> Result<[T; N], D::Error> {
        let has_marks = !from.is_human_readable();
        from.deserialize_tuple(N + 1, Reader { short_form: self, has_marks, entries: PhantomData })
    }
}

struct Reader<T, const N: usize> {
    short_form: ShortForm,
    has_marks: bool,
    entries: PhantomData<T>,
}

impl<'de, T: Number, const N: usize> Visitor<'de> for Reader<T, N> {
    type Value = [T; N];

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "a list of {} or {N} numbers", self.short_form.length)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut values: A) -> Result<[T; N], A::Error> {
        let mut entries = [next(&mut values)?; N];
        let (mut count, most) = match self.has_marks {
            true if entries[0] == T::MARK => (0, N),
            true => (1, self.short_form.length),
            false => (1, N),
        };
        while count < most
            && let Some(entry) = values.next_element()?
        {
            (entries[count], count) = (entry, count + 1);
        }
        if count == self.short_form.length {
            let implied_entry = self.short_form.implied_entry(&entries);
            entries[count..].fill(implied_entry);
        } else if count != N {
            return Err(A::Error::invalid_length(count, &self));
        }
        Ok(entries)
    }
}
