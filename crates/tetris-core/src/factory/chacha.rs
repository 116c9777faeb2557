//! Computes one 64-bit word of ChaCha8's output, at any position in the stream.

#[cfg(not(target_os = "none"))]
pub(super) use self::from_generator as word;
#[cfg(target_os = "none")]
pub(super) use self::from_one_block as word;

/// The key is the seed, then `stream` as one byte, then zeros.
#[cfg(not(target_os = "none"))]
pub(super) fn from_generator(seed: u64, stream: u8, index: u32) -> u64 {
    use rand_chacha::ChaCha8Rng;
    use rand_chacha::rand_core::{Rng, SeedableRng};

    let mut key = [0; 32];
    key[..8].copy_from_slice(&seed.to_le_bytes());
    key[8] = stream;
    let mut generator = ChaCha8Rng::from_seed(key);
    generator.set_word_pos(u128::from(index) * 2);
    generator.next_u64()
}

/// Computes the same word as `from_generator` from a single block, for microcontrollers.
/// `ChaCha8Rng` always computes four blocks, which on a Cortex-M0 takes 750 bytes of call stack,
/// 2.6 KB of flash and 5,000 instructions.
#[cfg(any(test, target_os = "none"))]
#[inline]
pub(super) fn from_one_block(seed: u64, stream: u8, index: u32) -> u64 {
    const EXPAND_32_BYTE_K: [u32; 4] = [0x6170_7865, 0x3320_646e, 0x7962_2d32, 0x6b20_6574];
    let mut state = [0; 16];
    [state[0], state[1], state[2], state[3]] = EXPAND_32_BYTE_K;
    [state[4], state[5], state[6]] = [seed as u32, (seed >> 32) as u32, stream.into()];
    state[12] = index / 8;
    let first = (index % 8) as usize * 2;
    let (low, high) = (state[first], state[first + 1]);
    for quarter in 0..32 {
        // Each round is four quarter rounds. Even rounds mix columns, and odd rounds diagonals.
        quarter_round(&mut state, quarter % 4, quarter / 4 % 2);
    }
    u64::from(state[first].wrapping_add(low)) | u64::from(state[first + 1].wrapping_add(high)) << 32
}

#[cfg(any(test, target_os = "none"))]
#[inline(always)]
fn quarter_round(state: &mut [u32; 16], column: usize, slant: usize) {
    let place = |row: usize| 4 * row + (column + row * slant) % 4;
    let (mut a, mut b, mut c, mut d) =
        (state[place(0)], state[place(1)], state[place(2)], state[place(3)]);
    a = a.wrapping_add(b);
    d = (d ^ a).rotate_left(16);
    c = c.wrapping_add(d);
    b = (b ^ c).rotate_left(12);
    a = a.wrapping_add(b);
    d = (d ^ a).rotate_left(8);
    c = c.wrapping_add(d);
    b = (b ^ c).rotate_left(7);
    (state[place(0)], state[place(1)], state[place(2)], state[place(3)]) = (a, b, c, d);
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
