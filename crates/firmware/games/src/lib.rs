//! The hardware-independent game code that the firmware images share.

#![no_std]
#![forbid(unsafe_code)]

pub mod led;
pub mod scripted;
