//! Pointer arguments. Each is an allocation of exactly the size that the call is told, so that
//! AddressSanitizer sees any step past it. Now and then one is null or misaligned.

use std::ffi::c_char;
use std::ptr::null_mut;

use qipan::ffi::QIPAN_MAX_STRUCT_SIZE;

use super::Caller;

fn bytes_of<T>(items: &[T]) -> Vec<u8> {
    // No type that is passed has padding.
    unsafe { std::slice::from_raw_parts(items.as_ptr().cast(), size_of_val(items)) }.to_vec()
}

impl Caller<'_> {
    /// A pointer that lasts until the next call.
    fn lend<T>(&mut self, mut block: Vec<u8>) -> *mut T {
        let misalignment = match self.dice.errs() {
            true if self.dice.one_in(2) => return null_mut(),
            errs => usize::from(errs),
        };
        block.splice(..0, vec![0; misalignment]);
        block.shrink_to_fit();
        let pointer = block[misalignment..].as_mut_ptr().cast();
        self.call.blocks.push(block);
        pointer
    }

    pub fn value<T>(&mut self, value: T) -> *mut T {
        self.lend(bytes_of(&[value]))
    }

    pub fn out<T: Default>(&mut self) -> *mut T {
        self.value(T::default())
    }

    pub fn text(&mut self, samples: &[&str]) -> *const c_char {
        let text = self.dice.text(samples);
        self.lend([&text[..], &[0]].concat())
    }

    /// An input array, whose length is then in `call.length`.
    pub fn array<T>(&mut self, items: &[T]) -> *const T {
        self.call.length = self.dice.usually(&[items.len()], &[0, items.len() / 2, usize::MAX]);
        self.lend(bytes_of(items.get(..self.call.length).unwrap_or(items)))
    }

    /// An output array, whose capacity is then in `call.length`.
    pub fn list<T>(&mut self) -> *mut T {
        self.list_of(size_of::<T>())
    }

    /// An output array of sized structs, whose stride is then in `call.stride`.
    pub fn sized_list<T>(&mut self) -> *mut T {
        self.call.stride = self.struct_size::<T>();
        self.list_of(room_for(self.call.stride))
    }

    fn list_of<T>(&mut self, stride: usize) -> *mut T {
        let capacity = self.dice.pick(&[0, 0, 1, 2, 5, 40]);
        self.call.length = self.call.exact_capacity.unwrap_or(capacity);
        self.lend(vec![0; self.call.length * stride])
    }

    pub fn count(&mut self) -> *mut usize {
        self.call.count = self.out();
        self.call.count
    }

    /// A struct that starts with its size, as a caller of any release or none might pass it.
    pub fn sized<T>(&mut self, value: T) -> *mut T {
        let size = self.struct_size::<T>();
        let bytes = self.resized(value, size);
        self.lend(bytes)
    }

    pub fn sized_out<T: Default>(&mut self) -> *mut T {
        self.sized(T::default())
    }

    /// An input array of sized structs, described by `call.stride` and `call.length`.
    pub fn sized_array<T>(&mut self, items: Vec<T>) -> *const T {
        let stride = self.struct_size::<T>();
        (self.call.stride, self.call.length) = (stride, items.len());
        let mut block = Vec::new();
        for item in items {
            let size = self.dice.usually(&[stride], &[stride + 8, 40]);
            let mut bytes = self.resized(item, size);
            bytes.resize(room_for(stride), 0);
            block.extend(bytes);
        }
        self.lend(block)
    }

    fn struct_size<T>(&mut self) -> usize {
        let (size, most) = (size_of::<T>(), QIPAN_MAX_STRUCT_SIZE as usize);
        let odd = [0, 3, 4, 8, 24, 40, size - 4, size + 1, size + 4, most, most + 4, 1 << 31];
        if self.dice.one_in(16) { self.dice.pick(&odd) } else { size }
    }

    fn resized<T>(&mut self, value: T, size: usize) -> Vec<u8> {
        let mut bytes = bytes_of(&[value]);
        bytes.resize(room_for(size), self.dice.usually(&[0], &[1]));
        bytes[..4].copy_from_slice(&(size as u32).to_ne_bytes());
        bytes
    }
}

/// Any struct has its `size` field, and one that claims too much has nothing else.
fn room_for(size: usize) -> usize {
    if size > QIPAN_MAX_STRUCT_SIZE as usize { 4 } else { size.max(4) }
}
