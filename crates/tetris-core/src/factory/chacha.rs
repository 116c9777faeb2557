//! One 64-bit word of ChaCha8's output, from any place in the stream.

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};

/// The key is the seed, then `stream` as one byte, then zeros.
#[inline]
pub(super) fn word(seed: u64, stream: u8, index: u32) -> u64 {
    if cfg!(target_os = "none") {
        from_one_block(seed, stream, index)
    } else {
        from_generator(seed, stream, index)
    }
}

fn from_generator(seed: u64, stream: u8, index: u32) -> u64 {
    let mut key = [0; 32];
    key[..8].copy_from_slice(&seed.to_le_bytes());
    key[8] = stream;
    let mut generator = ChaCha8Rng::from_seed(key);
    generator.set_word_pos(u128::from(index) * 2);
    generator.next_u64()
}

/// The generator always makes four blocks, which on a Cortex-M0 takes 750 bytes of stack, 2.6 KB of
/// flash and 5,000 instructions.
#[inline]
fn from_one_block(seed: u64, stream: u8, index: u32) -> u64 {
    const EXPAND_32_BYTE_K: [u32; 4] = [0x6170_7865, 0x3320_646e, 0x7962_2d32, 0x6b20_6574];
    let mut state = [0; 16];
    [state[0], state[1], state[2], state[3]] = EXPAND_32_BYTE_K;
    [state[4], state[5], state[6]] = [seed as u32, (seed >> 32) as u32, stream.into()];
    state[12] = index / 8;
    let first = index as usize % 8 * 2;
    let (low, high) = (state[first], state[first + 1]);
    for round in 0..8 {
        // Even rounds mix the columns, and odd ones the diagonals.
        let slant = round % 2;
        for column in 0..4 {
            let place = |row: usize| 4 * row + (column + row * slant) % 4;
            quarter_round(&mut state, [place(0), place(1), place(2), place(3)]);
        }
    }
    u64::from(state[first].wrapping_add(low)) | u64::from(state[first + 1].wrapping_add(high)) << 32
}

#[inline(always)]
fn quarter_round(state: &mut [u32; 16], [a, b, c, d]: [usize; 4]) {
    let mut step = |sum: usize, term: usize, turned: usize, bits: u32| {
        state[sum] = state[sum].wrapping_add(state[term]);
        state[turned] = (state[turned] ^ state[sum]).rotate_left(bits);
    };
    step(a, b, d, 16);
    step(c, d, b, 12);
    step(a, b, d, 8);
    step(c, d, b, 7);
}

#[cfg(test)]
mod tests {
    proptest::proptest! {
        #[test]
        fn one_block_gives_the_generator_s_words(seed: u64, stream: u8, index: u32) {
            assert_eq!(super::from_one_block(seed, stream, index), super::from_generator(seed, stream, index));
        }
    }
}
