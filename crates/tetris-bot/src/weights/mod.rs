//! The weights. `cargo run --release -p trainer` writes every other file of this folder.

use std::sync::LazyLock;

use crate::network::Network;

/// Each weight's name and value.
pub type Table<T, const LEN: usize> = [(&'static str, T); LEN];

/// The modern bot's weights, in the order of [`Style`](crate::tuning::Style).
pub const MODERN: [Table<i32, 48>; 6] = [
    include!("attack.rs"),
    include!("surge.rs"),
    include!("points.rs"),
    include!("tetrises.rs"),
    include!("lines.rs"),
    include!("dig.rs"),
];

/// The weights for playing for tetrises in real time, under rules with lock delay.
pub const TGM: Table<i32, 35> = include!("tgm.rs");

/// The classic bot's weights. The first nine features are the published ones.
pub const CLASSIC: Table<f32, 24> = include!("classic.rs");

pub(crate) static VERSUS: LazyLock<Network> =
    LazyLock::new(|| Network::from_bytes(include_bytes!("versus.bin")));

pub(crate) static NES: LazyLock<Network> =
    LazyLock::new(|| Network::from_bytes(include_bytes!("nes.bin")));

/// Declares `Weights`, with a field for each row of a table. It does not compile unless the names
/// are the table's, in order.
macro_rules! named_weights {
    ($table:expr; $($name:ident)*) => {
        #[derive(Clone, Debug)]
        pub(crate) struct Weights {
            $(pub $name: i32,)*
        }

        impl Weights {
            pub fn new([$($name),*]: [i32; $table.len()]) -> Self {
                const {
                    let [$($name),*] = $table;
                    $(assert!($name.0.eq_ignore_ascii_case(stringify!($name)));)*
                }
                Self { $($name),* }
            }
        }
    };
}
pub(crate) use named_weights;
