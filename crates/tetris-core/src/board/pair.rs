//! A SIMD vector of two board columns, so that a lock or a line clear updates both at once.
//!
//! The `wide` crate has such a type for every processor, but it takes longer to compile than the
//! whole core. So x86-64 and microcontrollers each get a few lines here instead.

core::cfg_select! {
    target_os = "none" => { pub(super) use self::plain::Pair; }
    target_arch = "x86_64" => { pub(super) use self::sse2::Pair; }
    _ => { pub(super) use wide::u64x2 as Pair; }
}

/// Implements operators for `Pair`. Each is given as a function of the left side's contents and of
/// the right side.
#[cfg(any(target_os = "none", target_arch = "x86_64"))]
macro_rules! operators {
    ($($trait:ident<$type:ty>::$method:ident = |$left:pat_param, $right:pat_param| $result:expr;)*) => {$(
        impl core::ops::$trait<$type> for Pair {
            type Output = Self;

            #[inline(always)]
            fn $method(self, $right: $type) -> Self {
                let $left = self.0;
                Self($result)
            }
        }
    )*};
}

#[cfg(all(not(target_os = "none"), target_arch = "x86_64"))]
mod sse2 {
    use safe_arch::{m128i, set_i32_m128i_s, shl_all_u64_m128i, shr_all_u64_m128i};

    #[derive(Clone, Copy)]
    pub struct Pair(m128i);

    impl Pair {
        #[inline(always)]
        pub fn from_array(columns: [u64; 2]) -> Self {
            Self(columns.into())
        }

        #[inline(always)]
        pub fn splat(column: u64) -> Self {
            Self::from_array([column; 2])
        }

        #[inline(always)]
        pub fn to_array(self) -> [u64; 2] {
            self.0.into()
        }
    }

    operators! {
        BitAnd<Pair>::bitand = |left, right| left & right.0;
        BitOr<Pair>::bitor = |left, right| left | right.0;
        BitXor<Pair>::bitxor = |left, right| left ^ right.0;
        Shl<u32>::shl = |left, rows| shl_all_u64_m128i(left, set_i32_m128i_s(rows as i32));
        Shr<u32>::shr = |left, rows| shr_all_u64_m128i(left, set_i32_m128i_s(rows as i32));
    }
}

/// Microcontrollers have no vector instructions.
#[cfg(target_os = "none")]
mod plain {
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

    operators! {
        BitAnd<Pair>::bitand = |[a, b], Pair([c, d])| [a & c, b & d];
        BitOr<Pair>::bitor = |[a, b], Pair([c, d])| [a | c, b | d];
        BitXor<Pair>::bitxor = |[a, b], Pair([c, d])| [a ^ c, b ^ d];
        Shl<u32>::shl = |[a, b], rows| [a << rows, b << rows];
        Shr<u32>::shr = |[a, b], rows| [a >> rows, b >> rows];
    }
}
