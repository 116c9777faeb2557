//! Custom kick lists, packed so that identical lists are stored once.

use core::fmt;
use core::hash::{Hash, Hasher};

use crate::list::List;
use crate::piece::{Kind, Kinds, Orientation, Turn};

/// The most offsets in one list.
pub(crate) const MAX_LIST_LEN: usize = 64;
/// The most offsets in all distinct lists together, including lists that were later replaced.
/// SRS+ needs 88.
const MAX_TOTAL_OFFSETS: usize = 768;
/// The number of lists: one for each kind, orientation and rotation.
const COUNT: usize = Kind::COUNT * 4 * 3;
/// Each distinct list also stores a leading `(0, 0)`. There is room for this many of those.
const MAX_DISTINCT_LISTS: usize = 128;

type Offset = (i8, i8);

/// Each list is stored with `(0, 0)` first, as the built-in ones are.
#[derive(Clone, Copy)]
pub struct KickLists {
    /// Where each list starts in `offsets`.
    starts: [u16; COUNT],
    /// The length of each list, or `UNSET` where the built-in kicks apply.
    lengths: [u8; COUNT],
    offsets: List<Offset, { MAX_TOTAL_OFFSETS + MAX_DISTINCT_LISTS }>,
    /// How many more offsets there is room for, not counting the leading `(0, 0)`s.
    room: u16,
}

const UNSET: u8 = u8::MAX;

/// `Turn` is numbered from 1, and the other two from 0.
const fn index_of(kind: Kind, from: Orientation, turn: Turn) -> usize {
    (kind as usize * 4 + from as usize) * 3 + turn as usize - 1
}

/// Every kind, orientation and turn that can have a list.
pub(crate) fn all_turns() -> impl Iterator<Item = (Kind, Orientation, Turn)> + Clone {
    let states = Kinds::EVERY.flat_map(|kind| Orientation::ALL.map(|from| (kind, from)));
    states.flat_map(|(kind, from)| Turn::ALL.map(|turn| (kind, from, turn)))
}

impl KickLists {
    /// No custom lists, so the built-in kicks apply to every rotation.
    pub(crate) const NONE: Self = Self {
        starts: [0; COUNT],
        lengths: [UNSET; COUNT],
        offsets: List::empty((0, 0)),
        room: MAX_TOTAL_OFFSETS as u16,
    };

    #[inline]
    pub(crate) const fn get(&self, kind: Kind, from: Orientation, turn: Turn) -> Option<&[Offset]> {
        self.at(index_of(kind, from, turn))
    }

    #[inline]
    const fn at(&self, index: usize) -> Option<&[Offset]> {
        if self.lengths[index] == UNSET {
            return None;
        }
        let from_start = self.offsets.as_slice().split_at(self.starts[index] as usize).1;
        Some(from_start.split_at(self.lengths[index] as usize).0)
    }

    pub(crate) const fn is_empty(&self) -> bool {
        let mut index = 0;
        while index < COUNT && self.lengths[index] == UNSET {
            index += 1;
        }
        index == COUNT
    }

    /// Sets the list for one rotation. An error states the limit that was broken.
    pub(crate) const fn set(
        &mut self,
        kind: Kind,
        from: Orientation,
        turn: Turn,
        mut list: &[Offset],
    ) -> Result<(), &'static str> {
        // Published kick lists start with `(0, 0)`, which the engine always tries anyway. Keeping
        // it would renumber the tests, and the fifth test matters for T-spins.
        while let [(0, 0), rest @ ..] = list {
            list = rest;
        }
        if list.len() > MAX_LIST_LEN {
            return Err("a turn can have at most 64 offsets");
        }
        // Look for an equal list whose offsets this one can share. `COUNT` means none.
        let mut equal_list = 0;
        while equal_list < COUNT
            && !matches!(self.at(equal_list), Some([_, other @ ..]) if are_equal(list, other))
        {
            equal_list += 1;
        }
        let start = if equal_list < COUNT {
            self.starts[equal_list]
        } else {
            self.offsets.as_slice().len() as u16
        };
        if equal_list == COUNT {
            let fits = list.len() <= self.room as usize;
            if !(fits && self.offsets.extend(&[(0, 0)]) && self.offsets.extend(list)) {
                return Err("the distinct kick lists can have at most 768 offsets in total");
            }
            self.room -= list.len() as u16;
        }
        let index = index_of(kind, from, turn);
        (self.starts[index], self.lengths[index]) = (start, 1 + list.len() as u8);
        Ok(())
    }

    fn lists(&self) -> impl Iterator<Item = Option<&[Offset]>> {
        (0..COUNT).map(|index| self.at(index))
    }
}

const fn are_equal(a: &[Offset], b: &[Offset]) -> bool {
    let mut index = 0;
    while a.len() == b.len()
        && index < a.len()
        && a[index].0 == b[index].0
        && a[index].1 == b[index].1
    {
        index += 1;
    }
    a.len() == b.len() && index == a.len()
}

/// Compares the lists themselves, ignoring the order in which they were packed.
impl PartialEq for KickLists {
    fn eq(&self, other: &Self) -> bool {
        self.lists().eq(other.lists())
    }
}

impl Eq for KickLists {}

impl Hash for KickLists {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.lists().for_each(|list| list.hash(state));
    }
}

impl fmt::Debug for KickLists {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let entry = |key @ (kind, from, turn)| Some((key, self.get(kind, from, turn)?));
        f.debug_map().entries(all_turns().filter_map(entry)).finish()
    }
}
