//! Builds the `Array[Vector2i]` that most queries end in.

use godot::builtin::inner::InnerArray;
use godot::prelude::*;
use godot::sys::{self, GodotFfi};

/// godot-rust's own conversions drop and copy each element, which takes longer than the search that
/// found the cells. This writes them in place. If Godot runs out of memory, it logs that itself.
pub fn cell_array(cells: impl Iterator<Item = Vector2i> + Clone) -> Array<Vector2i> {
    let mut array = Array::new();
    let length = cells.clone().count();
    if length == 0 || InnerArray::from_outer_typed(&array).resize(length as i64) != 0 {
        return array;
    }
    // SAFETY: the array, which nobody else holds, has `length` variants side by side. Each is a
    // `Vector2i`, which owns nothing, so it can be constructed over.
    unsafe {
        let first = sys::interface_fn!(array_operator_index)(array.sys_mut(), 0).cast::<Variant>();
        let construct = sys::builtin_fn!(vector2i_to_variant);
        for (index, mut cell) in (0..length).zip(cells) {
            construct(first.add(index).cast(), cell.sys_mut());
        }
    }
    array
}
