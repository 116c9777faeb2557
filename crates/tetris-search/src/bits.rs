//! Sets of small numbers, as bits.

use std::ops::Range;

/// The positions of the set bits, from the lowest.
#[inline(always)]
pub(crate) fn ones(mut bits: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (bits != 0).then(|| bits.trailing_zeros() as usize)?;
        bits &= bits - 1;
        Some(lowest)
    })
}

/// A set of the numbers below a fixed length, with one bit for each.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct BitSet(Vec<u64>);

impl BitSet {
    pub fn empty(length: usize) -> Self {
        Self(vec![0; length.div_ceil(64)])
    }

    pub fn full(length: usize) -> Self {
        Self::of_range(length, 0..length)
    }

    /// The set of the numbers in `range`, with room for any number below `length`.
    pub fn of_range(length: usize, range: Range<usize>) -> Self {
        let mut set = Self::empty(length);
        words_of(range).for_each(|(word, mask)| set.0[word] = mask);
        set
    }

    pub fn is_empty(&self) -> bool {
        self.0.iter().all(|&word| word == 0)
    }

    pub fn len(&self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.0[..])
    }

    pub fn iter(&self) -> impl Iterator<Item = usize> {
        self.0.iter().enumerate().flat_map(|(at, &word)| ones(word).map(move |bit| 64 * at + bit))
    }

    pub fn insert(&mut self, number: usize) {
        self.0[number / 64] |= 1 << (number % 64);
    }

    pub fn contains(&self, number: usize) -> bool {
        self.0[number / 64] >> (number % 64) & 1 != 0
    }

    pub fn of_words(words: &[u64]) -> Self {
        Self(words.to_vec())
    }

    pub fn remove(&mut self, number: usize) {
        self.0[number / 64] &= !(1 << (number % 64));
    }

    /// Whether the set has any number in `start..start + count`. `count` must be at least 1.
    #[inline(always)]
    pub fn has_any(&self, start: usize, count: usize) -> bool {
        let (first, last) = (start / 64, (start + count - 1) / 64);
        let (from_start, to_end) =
            (u64::MAX << (start % 64), u64::MAX >> (63 - (start + count - 1) % 64));
        if first == last {
            return self.0[first] & from_start & to_end != 0;
        }
        self.0[first] & from_start != 0
            || self.0[last] & to_end != 0
            || self.0[first + 1..last].iter().any(|&word| word != 0)
    }

    /// The members in `start..start + count`, as a new set with `start` subtracted from each.
    pub fn part(&self, start: usize, count: usize) -> Self {
        let word = |at: usize| u128::from(self.0.get(start / 64 + at).copied().unwrap_or(0));
        let shifted = |(at, mask)| ((word(at + 1) << 64 | word(at)) >> (start % 64)) as u64 & mask;
        Self(words_of(0..count).map(shifted).collect())
    }

    /// Removes the numbers of a [`part`](Self::part) that began at `start`.
    pub fn remove_part(&mut self, start: usize, part: &Self) {
        for (at, &word) in (start / 64..).zip(&part.0) {
            let shifted = u128::from(word) << (start % 64);
            self.0[at] &= !(shifted as u64);
            self.0.get_mut(at + 1).into_iter().for_each(|next| *next &= !((shifted >> 64) as u64));
        }
    }

    /// Adds the numbers of a [`part`](Self::part) that began at `start`.
    pub fn add_part(&mut self, start: usize, part: &Self) {
        add_shifted(&mut self.0, start, &part.0);
    }

    pub fn add_all(&mut self, other: &Self) {
        self.0.iter_mut().zip(&other.0).for_each(|(word, other)| *word |= other);
    }

    pub fn remove_all(&mut self, other: &Self) {
        self.0.iter_mut().zip(&other.0).for_each(|(word, other)| *word &= !other);
    }

    pub fn without(&self, other: &Self) -> Self {
        Self(self.0.iter().zip(&other.0).map(|(word, other)| word & !other).collect())
    }

    pub fn is_subset_of(&self, other: &Self) -> bool {
        self.0.iter().zip(&other.0).all(|(word, other)| word & !other == 0)
    }
}

/// Adds the bits of `part` to `words`, from bit `start` on.
#[inline]
pub(crate) fn add_shifted(words: &mut [u64], start: usize, part: &[u64]) {
    for (at, &word) in (start / 64..).zip(part) {
        let shifted = u128::from(word) << (start % 64);
        words[at] |= shifted as u64;
        words.get_mut(at + 1).into_iter().for_each(|next| *next |= (shifted >> 64) as u64);
    }
}

/// The index of each word that `range` touches, and the mask of the range's bits in that word.
pub(crate) fn words_of(range: Range<usize>) -> impl Iterator<Item = (usize, u64)> {
    let below = |end: usize, word: usize| {
        !u64::MAX.unbounded_shl(end.saturating_sub(64 * word).min(64) as u32)
    };
    (range.start / 64..range.end.div_ceil(64))
        .map(move |word| (word, below(range.end, word) & !below(range.start, word)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ranges_and_parts_agree_with_counting_one_by_one() {
        let mut set = BitSet::empty(300);
        [0, 5, 63, 64, 130, 299].into_iter().for_each(|number| set.insert(number));
        for (start, end) in
            (0..300).flat_map(|start| (start + 1..=300).map(move |end| (start, end)))
        {
            let (inside, outside): (Vec<_>, Vec<_>) =
                set.iter().partition(|n| (start..end).contains(n));
            let (part, mut rest) = (set.part(start, end - start), set.clone());
            rest.remove_part(start, &part);
            assert_eq!(set.has_any(start, end - start), !inside.is_empty());
            assert!(part.iter().map(|number| number + start).eq(inside) && rest.iter().eq(outside));
            rest.add_part(start, &part);
            assert_eq!(rest, set);
            assert!(BitSet::of_range(300, start..end).iter().eq(start..end));
        }
    }
}
