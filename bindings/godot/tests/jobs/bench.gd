extends "../support/case.gd"
## Races the addon, called from GDScript, against what a Godot game would otherwise use. Both sides
## end with an `Array[Vector2i]`, and their answers are compared before they are timed.

const Dijkstra := preload("../support/dijkstra.gd")
const MovingAiMap := preload("../support/moving_ai_map.gd")
const SIZE := Vector2i(64, 64)


func run_move_ranges() -> void:
	var random := RandomNumberGenerator.new()
	random.seed = 1
	var terrain := PackedByteArray()
	for cell: int in SIZE.x * SIZE.y:
		terrain.append(random.rand_weighted([70, 15, 5, 10]))
	var board := TacticsBoard.create(TacticsBoard.SQUARE_4, Rect2i(Vector2i.ZERO, SIZE))
	board.set_terrain_region(board.get_region(), terrain)
	board.set_costs(0, [1, 2, 3, INF])
	var peer := Dijkstra.new(SIZE, terrain, [1, 2, 3, 0])

	for points: int in [5, 8, 12, 20]:
		var units: Array[TacticsUnit] = []
		var starts: Array[Vector2i] = []
		var found := 0
		for index: int in 200:
			starts.append(Vector2i(random.randi_range(16, 47), random.randi_range(16, 47)))
			units.append(TacticsUnit.create(1, starts[-1], 0, points))
			var cells := board.get_move_range(units[-1]).get_cells()
			equal(cells, peer.get_move_range(starts[-1], points))
			found += cells.size()
		var times := _race(
			[
				func() -> void:
					for unit: TacticsUnit in units:
						board.get_move_range(unit).get_cells(),
				func() -> void:
					for start: Vector2i in starts:
						peer.get_move_range(start, points),
			]
		)
		var work := "move range, %d points (%d cells), GDScript Dijkstra" % [points, found / 200.0]
		_report(work, times[0] / 200, times[1] / 200, 30)


func run_paths() -> void:
	for title: String in ["arena", "den312d", "den520d"]:
		var path := shared("data/maps/%s.map" % title)
		if path:
			_race_paths(title, MovingAiMap.new(path))


func _race_paths(title: String, map: MovingAiMap) -> void:
	var board := map.make_board()
	var units := map.make_units()
	var ours := func() -> void:
		for index: int in units.size():
			board.find_path(units[index], map.goals[index]).get_cells()
	var runners: Array[Callable] = [ours]
	var settings := PackedStringArray([""])
	for jumping: bool in [false, true]:
		for heuristic: String in ["OCTILE", "EUCLIDEAN"]:
			var grid := _make_grid(map, jumping, heuristic)
			var setting := heuristic.to_lower() + (", jumping" if jumping else "")
			var wrong := map.count_wrong(grid.get_id_path)
			if wrong > 0:
				print(
					"  AStarGrid2D (%s) is out: %d paths on %s are long" % [setting, wrong, title]
				)
				continue
			settings.append(setting)
			runners.append(_find_all.bind(grid, map))
	equal(map.count_wrong(map.path_finder(board)), 0, "paths that aren't the shortest")
	var times := _race(runners)
	var best: int = times.find(times.slice(1).min(), 1)
	var work := "path on %s, AStarGrid2D (%s)" % [title, settings[best]]
	_report(work, times[0] / units.size(), times[best] / units.size(), 2)


func _find_all(grid: AStarGrid2D, map: MovingAiMap) -> void:
	for index: int in map.starts.size():
		grid.get_id_path(map.starts[index], map.goals[index])


func _make_grid(map: MovingAiMap, jumping: bool, heuristic: String) -> AStarGrid2D:
	var grid := AStarGrid2D.new()
	grid.region = map.region
	grid.diagonal_mode = AStarGrid2D.DIAGONAL_MODE_ONLY_IF_NO_OBSTACLES
	var value := ClassDB.class_get_integer_constant("AStarGrid2D", "HEURISTIC_" + heuristic)
	grid.default_compute_heuristic = value as AStarGrid2D.Heuristic
	grid.default_estimate_heuristic = value as AStarGrid2D.Heuristic
	grid.jumping_enabled = jumping
	grid.update()
	for wall: Vector2i in map.walls:
		grid.set_point_solid(wall)
	return grid


## Each runner's fastest round, in microseconds. They take turns, so that a busy machine slows all.
func _race(runners: Array[Callable]) -> Array[float]:
	var fastest: Array[float] = []
	fastest.resize(runners.size())
	fastest.fill(INF)
	var began := Time.get_ticks_msec()
	var rounds := 0
	while rounds < 5 or Time.get_ticks_msec() - began < 2000:
		for index: int in runners.size():
			var start := Time.get_ticks_usec()
			runners[index].call()
			fastest[index] = minf(fastest[index], Time.get_ticks_usec() - start)
		rounds += 1
	return fastest


func _report(work: String, ours: float, peer: float, target: int) -> void:
	var verdict := "met" if peer / ours >= target else "MISSED"
	var row := [work, ours, peer, peer / ours, target, verdict]
	print("%-56s %7.2f us  peer %8.2f us  %5.1fx  %dx %s" % row)
