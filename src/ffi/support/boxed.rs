//! A box that reports a lack of memory. `Box::new` aborts the host.

use super::Failure;

pub fn try_box<T>(value: T) -> Result<Box<T>, Failure> {
    let mut one = Vec::new();
    one.try_reserve_exact(1)?;
    one.push(value);
    // SAFETY: a slice of one `T` has the layout of a `T`.
    Ok(unsafe { Box::from_raw(Box::into_raw(one.into_boxed_slice()).cast()) })
}
