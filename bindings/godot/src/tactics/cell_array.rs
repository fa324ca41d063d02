//! Builds the `Array[Vector2i]` that most queries end in.

use godot::builtin::inner::InnerArray;
use godot::prelude::*;
use godot::sys::{self, GodotFfi};

/// How a `Variant` that holds a `Vector2i` starts, in Godot 4 at either precision.
#[repr(C)]
struct CellVariant {
    kind: i32,
    padding: i32,
    cell: Vector2i,
}

/// godot-rust's own conversions drop and copy each element, which takes longer than the search that
/// found the cells. This writes them in place. If Godot runs out of memory, it logs that itself.
pub fn cell_array(cells: impl Iterator<Item = Vector2i> + Clone) -> Array<Vector2i> {
    let mut array = Array::new();
    let length = cells.clone().count();
    if length == 0 || InnerArray::from_outer_typed(&array).resize(length as i64) != 0 {
        return array;
    }
    // SAFETY: the array, which nobody else holds, has `length` variants side by side. Each is a
    // `Vector2i`, which owns nothing, so it can be written over, and is longer than a `CellVariant`.
    unsafe {
        let first = sys::interface_fn!(array_operator_index)(array.sys_mut(), 0).cast::<Variant>();
        for (index, cell) in (0..length).zip(cells) {
            let variant = CellVariant { kind: VariantType::VECTOR2I.ord(), padding: 0, cell };
            first.add(index).cast::<CellVariant>().write(variant);
        }
    }
    array
}
