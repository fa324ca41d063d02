extends Control
## Draws the skirmish with shapes, and turns the mouse's position into cells.

signal hovered(cell: Vector2i)
signal clicked(cell: Vector2i)

enum Terrain { PLAIN, FOREST, ROCK, WATER }

const CELL := 52.0
const TERRAIN_COLORS: Array[Color] = [
	Color("d5e3b5"), Color("b3d197"), Color("b9b5a8"), Color("9ccbd8")
]
const TEAM_COLORS: Array[Color] = [Color("1f5fd0"), Color("c9302c")]
const MOVE_COLOR := Color("2f7bff8c")
const ATTACK_COLOR := Color("ff2d4a8c")
const DANGER_COLOR := Color("8b35d6")
const ARROW_COLOR := Color("ffd740")
const INK := Color("1d2430")

var _board: TacticsBoard
var _reach: TacticsRange
var _arrow: Array[Vector2i]
var _danger: PackedByteArray
var _moved: Array[int]


func show_state(
	board: TacticsBoard,
	reach: TacticsRange,
	arrow: Array[Vector2i],
	danger: PackedByteArray,
	moved: Array[int]
) -> void:
	_board = board
	_reach = reach
	_arrow = arrow
	_danger = danger
	_moved = moved
	queue_redraw()


func center(cell: Vector2i) -> Vector2:
	var offset := Vector2(cell) - Vector2(_board.get_region().size - Vector2i.ONE) / 2
	if _is_hex():
		offset = Vector2(offset.x + (cell.y & 1) / 2.0 - 0.25, offset.y * sqrt(3) / 2)
	return size / 2 + offset * CELL


func _gui_input(event: InputEvent) -> void:
	var mouse := event as InputEventMouse
	if not mouse:
		return
	for cell: Vector2i in _cells():
		if Geometry2D.is_point_in_polygon(mouse.position, _outline(cell, 0)):
			if mouse is InputEventMouseMotion:
				hovered.emit(cell)
			elif mouse.is_pressed() and mouse.button_mask == MOUSE_BUTTON_MASK_LEFT:
				clicked.emit(cell)
			return


func _draw() -> void:
	for cell: Vector2i in _cells():
		_draw_terrain(cell)
	if _reach:
		for cell: Vector2i in _reach.get_cells(TacticsRange.ANY):
			var red := _reach.has_cell(cell, TacticsRange.ATTACK_ONLY)
			_fill(_outline(cell, 1.5), ATTACK_COLOR if red else MOVE_COLOR)
	for cell: Vector2i in _cells():
		# The more enemies could strike a cell, the thicker its ring.
		var threats := _danger[_board.get_cell_index(cell)] if _danger else 0
		if threats > 0:
			_trace(_outline(cell, 3 + threats), DANGER_COLOR, threats * 1.5)
	if _arrow.size() > 1:
		_draw_arrow()
	for unit: TacticsUnit in _board.get_units():
		_draw_unit(unit)


func _draw_terrain(cell: Vector2i) -> void:
	var terrain := _board.get_terrain(cell)
	var color := TERRAIN_COLORS[terrain]
	_fill(_outline(cell, 1.5), color)
	var at := center(cell)
	match terrain:
		Terrain.FOREST:
			_draw_peak(at + Vector2(-7, 7), 8, 21, Color("5c9459"))
			_draw_peak(at + Vector2(6, 13), 9, 23, Color("3f7a4a"))
		Terrain.ROCK:
			_draw_peak(at + Vector2(7, 11), 11, 16, color.darkened(0.25))
			_draw_peak(at + Vector2(-4, 11), 14, 24, color.darkened(0.4))
		Terrain.WATER:
			draw_arc(at + Vector2(-6, -5), 8, 0.7, PI - 0.7, 8, Color.AZURE, 1.5, true)
			draw_arc(at + Vector2(6, -5), 8, 0.7, PI - 0.7, 8, Color.AZURE, 1.5, true)


func _draw_peak(foot: Vector2, reach: float, height: float, color: Color) -> void:
	_fill([foot - Vector2(reach, 0), foot - Vector2(0, height), foot + Vector2(reach, 0)], color)


func _draw_arrow() -> void:
	var points := PackedVector2Array(_arrow.map(center))
	var tip := points[-1]
	var ahead := points[-2].direction_to(tip) * 13
	var side := ahead.orthogonal()
	draw_polyline(points, ARROW_COLOR, 8, true)
	_fill([tip + ahead, tip - ahead / 2 + side, tip - ahead / 2 - side], ARROW_COLOR)


func _draw_unit(unit: TacticsUnit) -> void:
	var at := center(unit.cell)
	var color := Color.SLATE_GRAY if unit.id in _moved else TEAM_COLORS[unit.team]
	draw_circle(at + Vector2(0, 2), 20, Color(INK, 0.35))
	draw_circle(at, 17, color)
	draw_arc(at, 18, 0, TAU, 40, Color.WHITE, 2, true)
	# Knight, archer or swordsman.
	var letter := "K" if unit.movement > 0 else "A" if 2 in unit.attack_distances else "S"
	var font := get_theme_default_font()
	draw_string(font, at + Vector2(-20, 7), letter, HORIZONTAL_ALIGNMENT_CENTER, 40, 20)


## A polygon with a smooth edge.
func _fill(corners: PackedVector2Array, color: Color) -> void:
	draw_colored_polygon(corners, color)
	_trace(corners, color, 0.5)


func _trace(corners: PackedVector2Array, color: Color, width: float) -> void:
	draw_polyline(corners + corners.slice(0, 2), color, width, true)


func _outline(cell: Vector2i, inset: float) -> PackedVector2Array:
	var sides := 6 if _is_hex() else 4
	var radius := (CELL / 2 - inset) / cos(PI / sides)
	var corners := PackedVector2Array()
	for corner: int in sides:
		corners.append(center(cell) + Vector2.from_angle((corner + 0.5) * TAU / sides) * radius)
	return corners


func _cells() -> Array[Vector2i]:
	var cells: Array[Vector2i] = []
	for y: int in _board.get_region().size.y:
		for x: int in _board.get_region().size.x:
			cells.append(Vector2i(x, y))
	return cells


func _is_hex() -> bool:
	return _board.get_topology() == TacticsBoard.HEX_ODD_R
