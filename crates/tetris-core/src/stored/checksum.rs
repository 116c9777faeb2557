//! A checksum that does not depend on the serde format: 32-bit FNV-1a of the value's postcard
//! encoding.

use core::hash::Hasher;

use postcard::ser_flavors::Flavor;
use serde::Serialize;
use serde::de::Error;

use crate::checksum::Fnv;

pub(super) fn checksum(value: &impl Serialize) -> u32 {
    postcard::serialize_with_flavor(value, Fnv::new()).expect("our own types always serialise")
}

/// Checks a value that was read against the checksum that was stored with it.
pub(super) fn verify<E: Error>(value: &impl Serialize, stored: u32) -> Result<(), E> {
    let expected = checksum(value);
    // Skipped when fuzzing, since random input would never pass the checksum and reach the later
    // checks.
    if stored == expected || cfg!(fuzzing) {
        return Ok(());
    }
    Err(E::custom(format_args!(
        "the snapshot is altered or damaged: its checksum is {stored}, but its contents give {expected}"
    )))
}

/// Hashes postcard's bytes as they come, so that they need no buffer.
impl Flavor for Fnv {
    type Output = u32;

    fn try_push(&mut self, byte: u8) -> postcard::Result<()> {
        self.write_u8(byte);
        Ok(())
    }

    fn finalize(self) -> postcard::Result<u32> {
        Ok(self.finish() as u32)
    }
}
