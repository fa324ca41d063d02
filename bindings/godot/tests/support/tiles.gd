## Tile maps for the tests.

## A layer whose tile (n, 0) has `values[n]` in the custom data layer "terrain".
static func make_layer(values: Array) -> TileMapLayer:
	var tile_set := TileSet.new()
	tile_set.add_custom_data_layer()
	tile_set.set_custom_data_layer_name(0, "terrain")
	tile_set.set_custom_data_layer_type(0, typeof(values[0]) as Variant.Type)
	var atlas := TileSetAtlasSource.new()
	var image := Image.create(16 * values.size(), 16, false, Image.FORMAT_L8)
	atlas.texture = ImageTexture.create_from_image(image)
	tile_set.add_source(atlas, 0)
	for index: int in values.size():
		atlas.create_tile(Vector2i(index, 0))
		atlas.get_tile_data(Vector2i(index, 0), 0).set_custom_data("terrain", values[index])
	var layer := TileMapLayer.new()
	layer.tile_set = tile_set
	return layer


static func cells_of(rect: Rect2i) -> Array[Vector2i]:
	var cells: Array[Vector2i] = []
	for y: int in range(rect.position.y, rect.end.y):
		for x: int in range(rect.position.x, rect.end.x):
			cells.append(Vector2i(x, y))
	return cells
