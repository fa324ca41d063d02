//! The conversions between bytes and bits, which the compiler can't vectorise by itself.

use super::Classes;

/// How many cells are converted at a time.
pub const RUN: usize = 32;

pub trait Cpu: Copy {
    /// A byte for each cell of a run.
    type Bytes: Copy;

    /// Runs `work`, compiled with all of this CPU's instructions.
    fn enable<T>(self, work: impl FnOnce() -> T) -> T;
    /// Looks up each cell's [`Classes::bits`].
    fn classify(self, terrain: &[u8; RUN], classes: &Classes) -> Self::Bytes;
    /// Takes one bit from each byte.
    fn gather(self, bytes: Self::Bytes, bit: usize) -> u32;
    /// Adds each bit to its cell's count, which stops at 255.
    fn count(self, bits: u32, counts: &mut [u8; RUN]);
}

/// For ARM, WebAssembly and older x86.
#[derive(Clone, Copy)]
pub struct Portable;

impl Cpu for Portable {
    type Bytes = [u64; RUN / 8];

    #[inline(never)]
    fn enable<T>(self, work: impl FnOnce() -> T) -> T {
        work()
    }

    #[inline(always)]
    fn classify(self, terrain: &[u8; RUN], classes: &Classes) -> Self::Bytes {
        let eights = terrain.as_chunks::<8>().0;
        let look_up = |terrain: u8| classes.bits[usize::from(terrain)];
        std::array::from_fn(|word| u64::from_le_bytes(eights[word].map(look_up)))
    }

    #[inline(always)]
    fn gather(self, bytes: Self::Bytes, bit: usize) -> u32 {
        // The multiplication sends the lowest bit of byte `i` to bit `56 + i`.
        let pack = |word: u64| {
            (word >> bit & 0x0101_0101_0101_0101).wrapping_mul(0x0102_0408_1020_4080) >> 56
        };
        u32::from_le_bytes(bytes.map(|word| pack(word) as u8))
    }

    #[inline(always)]
    fn count(self, mut bits: u32, counts: &mut [u8; RUN]) {
        while let Some(count) = counts.get_mut(bits.trailing_zeros() as usize) {
            *count = count.saturating_add(1);
            bits &= bits - 1;
        }
    }
}
