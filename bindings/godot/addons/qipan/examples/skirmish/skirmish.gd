extends Control
## A skirmish. The board answers every question about the rules, and `field.gd` only draws.

enum Movement { FOOT, HORSE }
enum Team { BLUE, RED }

const Field := preload("field.gd")
## One character a cell, in the order of `Field.Terrain`.
const LEGEND := ".f#~"
const MAP: Array[String] = [
	"ff.....~~....f##",
	"f...f..~~.....f#",
	"....ff..........",
	".......~~..#....",
	"..f....~~..#f...",
	"........~~......",
	"...##.......ff..",
	"...#f...~~...f..",
	"........~~~.....",
	"f....f...~~....f",
	"ff..ff...~~..fff",
]

var board: TacticsBoard
var selected: TacticsUnit
## The selected unit's blue and red cells.
var reach: TacticsRange
var arrow: Array[Vector2i] = []
## The ids of the blue units that have had their turn.
var moved: Array[int] = []

@onready var field: Field = %Field
@onready var status: Label = %Status
@onready var hexes: CheckButton = %Hexes
@onready var danger: CheckButton = %Danger


func _ready() -> void:
	start()


func start() -> void:
	var topology := TacticsBoard.HEX_ODD_R if hexes.button_pressed else TacticsBoard.SQUARE_4
	board = TacticsBoard.create(topology, Rect2i(0, 0, MAP[0].length(), MAP.size()))
	for y: int in MAP.size():
		for x: int in MAP[y].length():
			board.set_terrain(Vector2i(x, y), LEGEND.find(MAP[y][x]))
	board.set_costs(Movement.FOOT, [1, 2, INF, INF])
	board.set_costs(Movement.HORSE, [1, 3, INF, INF])

	enlist(Team.BLUE, Vector2i(4, 4), Movement.FOOT, 3, [1])
	enlist(Team.BLUE, Vector2i(2, 5), Movement.FOOT, 3, [2])
	enlist(Team.BLUE, Vector2i(3, 8), Movement.HORSE, 6, [1])
	enlist(Team.RED, Vector2i(13, 2), Movement.FOOT, 3, [1])
	enlist(Team.RED, Vector2i(15, 5), Movement.FOOT, 2, [2])
	enlist(Team.RED, Vector2i(13, 8), Movement.HORSE, 4, [1])
	moved.clear()
	select(null)


func enlist(
	team: Team, cell: Vector2i, movement: Movement, points: float, distances: PackedInt32Array
) -> void:
	var unit := TacticsUnit.create(board.get_units().size() + 1, cell, team, points)
	unit.movement = movement
	unit.attack_distances = distances
	unit.exerts_zoc = true
	board.set_unit(unit)


func select(unit: TacticsUnit) -> void:
	selected = unit
	reach = board.get_action_range(unit) if unit else null
	arrow = []
	refresh()


func hover(cell: Vector2i) -> void:
	if selected:
		arrow = board.drag_arrow(selected, arrow, cell).get_cells()
		refresh()


func click(cell: Vector2i) -> void:
	hover(cell)
	var other := board.get_unit_at(cell)
	if selected and reach.has_cell(cell):
		move(selected, board.check_route(selected, arrow).stop)
		finish_move()
	elif selected and other and other.team == Team.RED and strike(selected, other):
		finish_move()
	elif other and other.team == Team.BLUE and other.id not in moved:
		select(other)
	else:
		select(null)


func move(unit: TacticsUnit, cell: Vector2i) -> void:
	unit.cell = cell
	board.set_unit(unit)


## Moves to a cell in range of the target, the arrow's tip if that is one, and defeats it.
func strike(unit: TacticsUnit, target: TacticsUnit) -> bool:
	var positions := board.get_attack_positions(unit, target.cell)
	if positions.is_empty():
		return false
	move(unit, arrow[-1] if arrow and arrow[-1] in positions else positions[0])
	board.remove_unit(target.id)
	return true


func finish_move() -> void:
	moved.append(selected.id)
	select(null)
	if moved.size() == members(Team.BLUE).size():
		end_turn()


func end_turn() -> void:
	select(null)
	for enemy: TacticsUnit in members(Team.RED):
		advance(enemy)
	moved.clear()
	refresh()


## Strikes whoever is in range, or else walks one turn's worth towards the nearest blue unit.
func advance(enemy: TacticsUnit) -> void:
	var best: TacticsPath = null
	for target: TacticsUnit in members(Team.BLUE):
		if strike(enemy, target):
			return
		var route := board.plan_route(enemy, target.cell)
		if not best or route.get_cells().size() < best.get_cells().size():
			best = route
	if best:
		move(enemy, best.get_cells()[best.get_turn_ends()[0]])


func members(team: Team) -> Array[TacticsUnit]:
	return board.get_units().filter(func(unit: TacticsUnit) -> bool: return unit.team == team)


func refresh() -> void:
	# Show the danger as it would be with the unit at the arrow's tip.
	var what_if := TacticsDangerOptions.new()
	if arrow and reach.has_cell(arrow[-1]):
		what_if.stand_in = selected.duplicate()
		what_if.stand_in.cell = arrow[-1]
	var zone := PackedByteArray()
	if danger.button_pressed:
		zone = board.get_danger_zone(Team.BLUE, what_if)
	field.show_state(board, reach, arrow, zone, moved)

	if members(Team.RED).is_empty():
		status.text = "You win."
	elif members(Team.BLUE).is_empty():
		status.text = "You lose."
	elif what_if.stand_in:
		var threats := board.get_threats(Team.BLUE, arrow[-1], what_if)
		status.text = "Enemies that could strike you there: %d" % threats.size()
	elif selected:
		status.text = "Click a blue cell to move, or an enemy on a red one to strike."
	else:
		status.text = "Select a blue unit."
