//! The [`Cpu`] of most x86-64 machines.

use std::arch::x86_64::*;
use std::sync::LazyLock;

use super::Classes;
use super::cpu::{Cpu, RUN};

/// Proof that the CPU has AVX2, and the bit instructions that came with it.
#[derive(Clone, Copy)]
pub struct Avx2(());

static IS_PRESENT: LazyLock<bool> = LazyLock::new(|| {
    is_x86_feature_detected!("avx2")
        && is_x86_feature_detected!("bmi1")
        && is_x86_feature_detected!("bmi2")
        && is_x86_feature_detected!("popcnt")
});

impl Avx2 {
    #[inline]
    pub fn detect() -> Option<Self> {
        IS_PRESENT.then_some(Self(()))
    }
}

#[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
fn with_avx2<T>(work: impl FnOnce() -> T) -> T {
    work()
}

impl Cpu for Avx2 {
    type Bytes = __m256i;

    #[inline(always)]
    fn enable<T>(self, work: impl FnOnce() -> T) -> T {
        // SAFETY: `self` proves that the instructions exist.
        unsafe { with_avx2(work) }
    }

    /// A shuffle looks up 16 entries at once, so it takes one for each page in use.
    #[inline(always)]
    fn classify(self, terrain: &[u8; RUN], classes: &Classes) -> __m256i {
        let (tables, mut pages) = (classes.bits.as_chunks::<16>().0, classes.pages);
        // SAFETY: `self` proves that the instructions exist, and each load covers exactly its array.
        unsafe {
            let terrain = _mm256_loadu_si256(terrain.as_ptr().cast());
            let mut found = _mm256_setzero_si256();
            while let Some(table) = tables.get(pages.trailing_zeros() as usize) {
                let first = _mm256_set1_epi8((16 * pages.trailing_zeros()) as i8);
                // Terrain of other pages gets its top bit set, for which the shuffle gives 0.
                let slots =
                    _mm256_adds_epu8(_mm256_xor_si256(terrain, first), _mm256_set1_epi8(0x70));
                let table = _mm256_broadcastsi128_si256(_mm_loadu_si128(table.as_ptr().cast()));
                found = _mm256_or_si256(found, _mm256_shuffle_epi8(table, slots));
                pages &= pages - 1;
            }
            found
        }
    }

    #[inline(always)]
    fn gather(self, bytes: __m256i, bit: usize) -> u32 {
        // SAFETY: `self` proves that the instructions exist.
        unsafe {
            _mm256_movemask_epi8(_mm256_sllv_epi32(bytes, _mm256_set1_epi32(7 - bit as i32))) as u32
        }
    }

    #[inline(always)]
    fn count(self, bits: u32, counts: &mut [u8; RUN]) {
        const EACH_BYTE: i64 = 0x0101_0101_0101_0101;
        // SAFETY: `self` proves that the instructions exist, and the load and store cover `counts`.
        unsafe {
            let byte_of_each_cell = _mm256_setr_epi64x(0, EACH_BYTE, 2 * EACH_BYTE, 3 * EACH_BYTE);
            let bit_of_each_cell = _mm256_set1_epi64x(0x8040_2010_0804_0201_u64 as i64);
            let spread = _mm256_shuffle_epi8(_mm256_set1_epi32(bits as i32), byte_of_each_cell);
            let ones =
                _mm256_min_epu8(_mm256_and_si256(spread, bit_of_each_cell), _mm256_set1_epi8(1));
            let counts = counts.as_mut_ptr().cast();
            _mm256_storeu_si256(counts, _mm256_adds_epu8(_mm256_loadu_si256(counts), ones));
        }
    }
}
