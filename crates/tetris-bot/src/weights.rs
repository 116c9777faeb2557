//! Declares a table of weights.

/// Declares `Weights`, with a field for each row of the table, and `TUNED`, the table itself.
macro_rules! weights {
    ($(#[$doc:meta])* $($name:ident: $values:expr,)*) => {
        #[derive(Clone, Debug)]
        pub(crate) struct Weights {
            $(pub $name: i32,)*
        }

        $(#[$doc])*
        pub const TUNED: [(&str, [i32; [$($values),*][0].len()]); [$($values),*].len()] =
            [$((stringify!($name), $values)),*];

        impl Weights {
            pub fn new([$($name),*]: [i32; TUNED.len()]) -> Self {
                Self { $($name),* }
            }
        }
    };
}
pub(crate) use weights;
