//! A board from a `TileMapLayer`. That class is newer than our API version, so it is called by name.

use godot::prelude::*;
use qipan::ffi;

use super::frame::{Frame, Matrix, Projection, Stagger};
use super::{Corners, TacticsBoard};
use crate::arguments::{elements, narrow, required};
use crate::failure::{Failure, Fallible, answer, check};

// The values of TileSet's enums.
const SHAPE_SQUARE: i64 = 0;
const SHAPE_ISOMETRIC: i64 = 1;
const STACKED: i64 = 0;
const STACKED_OFFSET: i64 = 1;
const STAIRS_RIGHT: i64 = 2;
const STAIRS_DOWN: i64 = 3;
const DIAMOND_RIGHT: i64 = 4;
const DIAMOND_DOWN: i64 = 5;
const AXIS_VERTICAL: i64 = 1;

#[godot_api(secondary)]
impl TacticsBoard {
    /// A board that covers a `TileMapLayer`'s used rectangle, in the layer's own coordinates and
    /// with its neighbours, whatever the tile set's shape, layout and offset axis. Cells without a
    /// tile are void. The board doesn't follow later changes to the layer.
    ///
    /// [param data_layer] names a custom data layer of the tile set. An `int` layer gives each
    /// tile's terrain, for [method set_costs] to price. A `float` layer gives each tile's cost for
    /// movement 0, with a warning if any is 0, as an unpainted tile's is. With an empty name, every
    /// tile is terrain 0.
    ///
    /// [param diagonals] gives square and isometric tiles eight neighbours. The rest is as for
    /// [method create].
    #[func]
    fn from_tile_map_layer(
        layer: Option<Gd<Node2D>>,
        #[opt(default = "terrain")] data_layer: GString,
        #[opt(default = false)] diagonals: bool,
        #[opt(default = 0.0)] diagonal_cost: f32,
        #[opt(default = Corners(0))] corners: Corners,
        #[opt(default = 0)] eye_height: i64,
    ) -> Option<Gd<Self>> {
        answer(|| {
            let mut layer = required(layer, "layer")?;
            if !layer.is_class("TileMapLayer") {
                let class = layer.get_class();
                return Err(Failure::invalid(format!("layer is a {class}, not a TileMapLayer")));
            }
            let tile_set: Gd<Object> = required(layer.get("tile_set").to(), "layer.tile_set")?;
            let region: Rect2i = layer.call("get_used_rect", &[]).to();
            if !region.has_area() {
                return Err(Failure::invalid("layer has no tiles"));
            }
            let (topology, projection) = grid_of(&tile_set, diagonals)?;
            let frame = Frame::new(region, projection)?;
            let board = Self::new(frame, topology.into(), diagonal_cost, corners, eye_height)?;
            board.read_tiles(layer, Palette::new(tile_set, &data_layer)?)?;
            Ok(Some(Gd::from_object(board)))
        })
    }
}

impl TacticsBoard {
    fn read_tiles(&self, mut layer: Gd<Node2D>, mut palette: Palette) -> Fallible<()> {
        let (window, mut terrain) = (self.frame.whole()?, Vec::new());
        terrain.try_reserve_exact(window.area())?;
        terrain.resize(window.area(), Self::TERRAIN_VOID);
        let used = layer.call("get_used_cells", &[]).to();
        for cell in elements::<Vector2i>(&used, "the used cells", "Vector2i")? {
            let tile = layer.call("get_cell_tile_data", vslice![cell]).to();
            if let Some(index) = window.place(cell) {
                terrain[index] = palette.terrain(tile, cell)?;
            }
        }
        self.write_bounds(window.bounds, &terrain, ffi::tactics_board_set_terrain)?;
        let Palette::Costs(_, costs) = palette else { return Ok(()) };
        // SAFETY: the pointer and length are one slice's.
        check(unsafe { ffi::tactics_board_set_costs(self.handle, 0, costs.as_ptr(), costs.len()) })
    }
}

/// How a tile's custom data becomes a terrain. The numbers are custom data layers.
enum Palette {
    Uniform,
    Terrains(i64),
    /// Each distinct cost is a terrain, in the order that they are met.
    Costs(i64, Vec<f32>),
}

impl Palette {
    fn new(mut tile_set: Gd<Object>, name: &GString) -> Fallible<Self> {
        if name.is_empty() {
            return Ok(Self::Uniform);
        }
        let id: i64 = tile_set.call("get_custom_data_layer_by_name", vslice![*name]).to();
        if id < 0 {
            let count: i64 = tile_set.call("get_custom_data_layers_count", &[]).to();
            let names: Vec<String> = (0..count)
                .map(|id| tile_set.call("get_custom_data_layer_name", vslice![id]).to())
                .collect();
            return Err(Failure::invalid(format!(
                "the tile set has no custom data layer \"{name}\": data_layer must be one of \
                 {names:?}, or \"\" for terrain 0 everywhere"
            )));
        }
        match tile_set.call("get_custom_data_layer_type", vslice![id]).to() {
            VariantType::INT => Ok(Self::Terrains(id)),
            VariantType::FLOAT => Ok(Self::Costs(id, Vec::new())),
            _ => Err(Failure::invalid(format!("the data layer \"{name}\" must be int or float"))),
        }
    }

    fn terrain(&mut self, tile: Option<Gd<Object>>, cell: Vector2i) -> Fallible<u8> {
        let data = |id: i64| match tile {
            Some(mut tile) => Ok(tile.call("get_custom_data_by_layer_id", vslice![id])),
            None => Err(Failure::invalid(format!("the tile at {cell} is not an atlas tile"))),
        };
        let unreadable =
            |_| Failure::invalid(format!("the data of the tile at {cell} is no number"));
        match self {
            Self::Uniform => Ok(0),
            Self::Terrains(id) => {
                let terrain: i64 = data(*id)?.try_to_relaxed().map_err(unreadable)?;
                narrow(terrain, &format!("the terrain at {cell}"))
            }
            Self::Costs(id, costs) => {
                let cost: f32 = data(*id)?.try_to_relaxed().map_err(unreadable)?;
                let known = costs.iter().position(|known| known.total_cmp(&cost).is_eq());
                let terrain = known.unwrap_or(costs.len());
                if terrain >= TacticsBoard::TERRAIN_VOID.into() {
                    return Err(Failure::out_of_range("the tiles have over 255 different costs"));
                }
                if known.is_none() && cost == 0.0 {
                    godot_warn!(
                        "Qipan: from_tile_map_layer: the tile at {cell} costs 0, so it is free to \
                         enter: is its cost painted?"
                    );
                }
                costs.extend(known.is_none().then_some(cost));
                Ok(terrain as u8)
            }
        }
    }
}

/// The library's topology for a tile set, and how to get there from its coordinates.
fn grid_of(tile_set: &Gd<Object>, diagonals: bool) -> Fallible<(i32, Projection)> {
    let shape: i64 = tile_set.get("tile_shape").to();
    let layout: i64 = tile_set.get("tile_layout").to();
    let vertical = tile_set.get("tile_offset_axis").to::<i64>() == AXIS_VERTICAL;
    let squares = if diagonals { ffi::TACTICS_SQUARE_8 } else { ffi::TACTICS_SQUARE_4 };
    match shape {
        SHAPE_SQUARE => Ok((squares, Projection::IDENTITY)),
        SHAPE_ISOMETRIC => Ok((squares, isometric(layout, vertical))),
        _ if diagonals => Err(Failure::invalid("diagonals needs square or isometric tiles")),
        // Half-offset squares have the neighbours of hexes.
        _ => Ok(hexagonal(layout, vertical)),
    }
}

fn hexagonal(layout: i64, vertical: bool) -> (i32, Projection) {
    let as_it_is = |topology| (topology, Projection::IDENTITY);
    let sheared = |matrix| (ffi::TACTICS_HEX_AXIAL, Projection { stagger: Stagger::None, matrix });
    match (layout, vertical) {
        (STACKED, false) => as_it_is(ffi::TACTICS_HEX_ODD_R),
        (STACKED, true) => as_it_is(ffi::TACTICS_HEX_ODD_Q),
        (STACKED_OFFSET, false) => as_it_is(ffi::TACTICS_HEX_EVEN_R),
        (STACKED_OFFSET, true) => as_it_is(ffi::TACTICS_HEX_EVEN_Q),
        (STAIRS_RIGHT, true) => sheared([[2, 1], [-1, 0]]),
        (STAIRS_DOWN, false) => sheared([[0, -1], [1, 2]]),
        (DIAMOND_RIGHT, false) | (DIAMOND_DOWN, true) => sheared([[0, -1], [1, 0]]),
        _ => as_it_is(ffi::TACTICS_HEX_AXIAL),
    }
}

/// The diamond layouts are plain square grids. The others are turned into one of those: diamond
/// right with a horizontal offset axis, and diamond down with a vertical one.
fn isometric(layout: i64, vertical: bool) -> Projection {
    const FROM_ROWS: Matrix = [[1, 0], [1, 1]];
    const FROM_COLUMNS: Matrix = [[1, 1], [0, 1]];
    let even = (layout == STACKED_OFFSET).into();
    let (stagger, matrix) = match (layout, vertical) {
        (STACKED | STACKED_OFFSET, false) => (Stagger::Rows(even), FROM_ROWS),
        (STACKED | STACKED_OFFSET, true) => (Stagger::Columns(even), FROM_COLUMNS),
        (STAIRS_RIGHT, false) => (Stagger::None, FROM_ROWS),
        (STAIRS_DOWN, true) => (Stagger::None, FROM_COLUMNS),
        (STAIRS_RIGHT, true) => (Stagger::None, [[1, 1], [-1, 0]]),
        (STAIRS_DOWN, false) => (Stagger::None, [[0, -1], [1, 1]]),
        _ => return Projection::IDENTITY,
    };
    Projection { stagger, matrix }
}
