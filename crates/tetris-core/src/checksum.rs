//! A hash that is the same on every machine: 32-bit FNV-1a.

use core::hash::{Hash, Hasher};

/// Hashes numbers as little-endian, and `usize` as 64 bits. The standard library hashes a slice of
/// wide numbers as its bytes in memory, so hash such numbers one by one.
pub(crate) struct Fnv(u32);

impl Fnv {
    pub const fn new() -> Self {
        Self(0x811c_9dc5)
    }

    pub fn of(value: &(impl Hash + ?Sized)) -> u32 {
        let mut hasher = Self::new();
        value.hash(&mut hasher);
        hasher.0
    }
}

macro_rules! little_endian {
    ($($method:ident($Number:ty as $Portable:ty))+) => {$(
        fn $method(&mut self, number: $Number) {
            self.write(&(number as $Portable).to_le_bytes());
        }
    )+};
}

impl Hasher for Fnv {
    fn write(&mut self, bytes: &[u8]) {
        for &byte in bytes {
            self.0 = (self.0 ^ u32::from(byte)).wrapping_mul(0x0100_0193);
        }
    }

    fn finish(&self) -> u64 {
        self.0.into()
    }

    little_endian! {
        write_u16(u16 as u16) write_u32(u32 as u32) write_u64(u64 as u64) write_u128(u128 as u128)
        write_usize(usize as u64) write_isize(isize as i64)
    }
}
