//! SIMD vectors of board columns, so that a lock or a line clear updates several columns at once.
//! Without explicit vectors, the compiler processes them one at a time.
//!
//! A `Pair` holds two columns. A `Vector` is the widest that the build allows: four columns if it
//! enables AVX2, and otherwise a `Pair`. [`load`] and [`store`] move ten columns in and out of them.
//!
//! The `wide` crate has such types for every processor, but it takes longer to compile than the
//! whole core. So x86-64 and microcontrollers each get a few lines here instead.

core::cfg_select! {
    target_os = "none" => { pub(super) use self::plain::Pair; }
    target_arch = "x86_64" => { pub(super) use self::sse2::Pair; }
    _ => { pub(super) use wide::u64x2 as Pair; }
}

core::cfg_select! {
    all(not(target_os = "none"), target_arch = "x86_64", target_feature = "avx2") => {
        pub(super) use self::avx2::{Quad as Vector, common_rows, load, store};
    }
    _ => { pub(super) use self::{Pair as Vector, pairs::{common_rows, load, store}}; }
}

/// Like `>>`, but `rows` may be 64, which empties the columns.
#[inline(always)]
pub(super) fn unbounded_shr(columns: Vector, rows: u32) -> Vector {
    // The vector shifts of x86-64 already do that.
    let needs_no_check = cfg!(all(not(target_os = "none"), target_arch = "x86_64"));
    if needs_no_check || rows < 64 { columns >> rows } else { Vector::splat(0) }
}

/// Implements `!` and the listed operators for a vector. Each is given as a function of the left
/// side's contents and of the right side.
#[cfg(any(target_os = "none", target_arch = "x86_64"))]
macro_rules! operators {
    ($vector:ty: $($trait:ident<$type:ty>::$method:ident = |$left:pat_param, $right:pat_param| $result:expr;)*) => {
        impl core::ops::Not for $vector {
            type Output = Self;

            #[inline(always)]
            fn not(self) -> Self {
                self ^ Self::splat(u64::MAX)
            }
        }

        $(impl core::ops::$trait<$type> for $vector {
            type Output = Self;

            #[inline(always)]
            fn $method(self, $right: $type) -> Self {
                let $left = self.0;
                Self($result)
            }
        })*
    };
}

/// Ten columns as five pairs.
#[cfg(not(all(not(target_os = "none"), target_arch = "x86_64", target_feature = "avx2")))]
mod pairs {
    use super::Pair;

    #[inline(always)]
    pub fn load(ten: &[u64; 10]) -> [Pair; 5] {
        core::array::from_fn(|pair| Pair::from_array([ten[2 * pair], ten[2 * pair + 1]]))
    }

    #[inline(always)]
    pub fn store(ten: &mut [u64; 10], pairs: [Pair; 5]) {
        for (columns, pair) in ten.as_chunks_mut().0.iter_mut().zip(pairs) {
            *columns = pair.to_array();
        }
    }

    /// The rows that are filled in all ten columns, in each column of a vector.
    #[inline(always)]
    pub fn common_rows([a, b, c, d, e]: [Pair; 5]) -> Pair {
        let rows = a & b & c & d & e;
        let [even, odd] = rows.to_array();
        rows & Pair::from_array([odd, even])
    }
}

/// Ten columns as three vectors of four. The last holds its two columns twice.
#[cfg(all(not(target_os = "none"), target_arch = "x86_64", target_feature = "avx2"))]
mod avx2 {
    use safe_arch::{m256i, set_i32_m128i_s, shr_all_u64_m256i, sub_i64_m256i};

    #[derive(Clone, Copy)]
    pub struct Quad(m256i);

    impl Quad {
        #[inline(always)]
        fn from_array(columns: [u64; 4]) -> Self {
            Self(columns.into())
        }

        #[inline(always)]
        pub fn splat(column: u64) -> Self {
            Self::from_array([column; 4])
        }

        #[inline(always)]
        pub fn to_array(self) -> [u64; 4] {
            self.0.into()
        }
    }

    operators! {
        Quad:
        BitAnd<Quad>::bitand = |left, right| left & right.0;
        BitOr<Quad>::bitor = |left, right| left | right.0;
        BitXor<Quad>::bitxor = |left, right| left ^ right.0;
        Sub<Quad>::sub = |left, right| sub_i64_m256i(left, right.0);
        Shr<u32>::shr = |left, rows| shr_all_u64_m256i(left, set_i32_m128i_s(rows as i32));
    }

    #[inline(always)]
    pub fn load(&[a, b, c, d, e, f, g, h, i, j]: &[u64; 10]) -> [Quad; 3] {
        [[a, b, c, d], [e, f, g, h], [i, j, i, j]].map(Quad::from_array)
    }

    #[inline(always)]
    pub fn store(ten: &mut [u64; 10], quads: [Quad; 3]) {
        for (columns, quad) in ten.chunks_mut(4).zip(quads) {
            columns.copy_from_slice(&quad.to_array()[..columns.len()]);
        }
    }

    /// The rows that are filled in all ten columns, in each column of a vector.
    #[inline(always)]
    pub fn common_rows([left, middle, right]: [Quad; 3]) -> Quad {
        let rows = left & middle & right;
        let [a, b, c, d] = rows.to_array();
        let rows = rows & Quad::from_array([c, d, a, b]);
        let [a, b, c, d] = rows.to_array();
        rows & Quad::from_array([b, a, d, c])
    }
}

#[cfg(all(not(target_os = "none"), target_arch = "x86_64"))]
mod sse2 {
    use safe_arch::{m128i, set_i32_m128i_s, shl_all_u64_m128i, shr_all_u64_m128i, sub_i64_m128i};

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
        Pair:
        BitAnd<Pair>::bitand = |left, right| left & right.0;
        BitOr<Pair>::bitor = |left, right| left | right.0;
        BitXor<Pair>::bitxor = |left, right| left ^ right.0;
        Sub<Pair>::sub = |left, right| sub_i64_m128i(left, right.0);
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
        Pair:
        BitAnd<Pair>::bitand = |[a, b], Pair([c, d])| [a & c, b & d];
        BitOr<Pair>::bitor = |[a, b], Pair([c, d])| [a | c, b | d];
        BitXor<Pair>::bitxor = |[a, b], Pair([c, d])| [a ^ c, b ^ d];
        Sub<Pair>::sub = |[a, b], Pair([c, d])| [a.wrapping_sub(c), b.wrapping_sub(d)];
        Shl<u32>::shl = |[a, b], rows| [a << rows, b << rows];
        Shr<u32>::shr = |[a, b], rows| [a >> rows, b >> rows];
    }
}
