## A Moving AI benchmark map with its scenarios: eight neighbours, and no corner cutting.

var region: Rect2i
var walls: Array[Vector2i] = []
var starts: Array[Vector2i] = []
var goals: Array[Vector2i] = []
var lengths: Array[float] = []


func _init(path: String) -> void:
	var rows := FileAccess.get_file_as_string(path).split("\n", false).slice(4)
	region = Rect2i(0, 0, rows[0].strip_edges().length(), rows.size())
	for y: int in region.size.y:
		for x: int in region.size.x:
			if rows[y][x] != ".":
				walls.append(Vector2i(x, y))
	for line: String in FileAccess.get_file_as_string(path + ".scen").split("\n", false).slice(1):
		var fields := line.split("\t")
		starts.append(Vector2i(fields[4].to_int(), fields[5].to_int()))
		goals.append(Vector2i(fields[6].to_int(), fields[7].to_int()))
		lengths.append(fields[8].to_float())


func make_board() -> TacticsBoard:
	var board := TacticsBoard.create(TacticsBoard.SQUARE_8, region)
	for wall: Vector2i in walls:
		board.set_terrain(wall, TacticsBoard.TERRAIN_VOID)
	return board


func make_units() -> Array[TacticsUnit]:
	var units: Array[TacticsUnit] = []
	units.assign(starts.map(_unit_on))
	return units


func path_finder(board: TacticsBoard) -> Callable:
	return func(start: Vector2i, goal: Vector2i) -> Array[Vector2i]:
		return board.find_path_cells(_unit_on(start), goal)


## For how many scenarios `find_path(start, goal)` misses the published length.
func count_wrong(find_path: Callable) -> int:
	var wrong := 0
	for index: int in starts.size():
		var cells: Array[Vector2i] = find_path.call(starts[index], goals[index])
		var length := 0.0
		for step: int in range(1, cells.size()):
			length += cells[step - 1].distance_to(cells[step])
		wrong += int(absf(length - lengths[index]) > 0.01)
	return wrong


func _unit_on(cell: Vector2i) -> TacticsUnit:
	return TacticsUnit.create(1, cell, 0, INF)
