//! A SIMD vector of two board columns, so that a lock or a line clear updates both at once.

#[cfg(not(target_os = "none"))]
pub(super) use wide::u64x2 as Pair;

#[cfg(target_os = "none")]
pub(super) use self::plain::Pair;

/// A scalar fallback. Microcontrollers have no vector instructions, so this saves compiling the
/// `wide` crate for them.
#[cfg(target_os = "none")]
mod plain {
    use core::ops::{BitAnd, BitOr, BitXor, Shl, Shr};

    #[derive(Clone, Copy)]
    pub struct Pair([u64; 2]);

    impl Pair {
        pub fn from_array(columns: [u64; 2]) -> Self {
            Self(columns)
        }

        pub fn splat(column: u64) -> Self {
            Self([column; 2])
        }

        pub fn to_array(self) -> [u64; 2] {
            self.0
        }
    }

    macro_rules! operators {
        ($($trait:ident<$right:ty>::$method:ident, $for_each_lane:expr;)*) => {$(
            impl $trait<$right> for Pair {
                type Output = Self;

                fn $method(self, right: $right) -> Self {
                    let ([a, b], [c, d]) = (self.0, $for_each_lane(right));
                    Self([a.$method(c), b.$method(d)])
                }
            }
        )*};
    }

    operators! {
        BitAnd<Pair>::bitand, Pair::to_array;
        BitOr<Pair>::bitor, Pair::to_array;
        BitXor<Pair>::bitxor, Pair::to_array;
        Shl<u32>::shl, |distance| [distance; 2];
        Shr<u32>::shr, |distance| [distance; 2];
    }
}
