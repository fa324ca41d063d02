extends "support/player.gd"
## Plays both examples through the mouse and keyboard.


func test_skirmish_on_squares() -> void:
	await open_skirmish()
	await play_a_turn(TacticsBoard.SQUARE_4)


func test_skirmish_on_hexes() -> void:
	await open_skirmish()
	press("Hexes")
	await play_a_turn(TacticsBoard.HEX_ODD_R)


func play_a_turn(topology: TacticsBoard.Topology) -> void:
	var board := skirmish.board
	equal(board.get_topology(), topology)
	click(at_cell(13, 2))
	equal(skirmish.selected, null, "selecting an enemy")
	click(at_cell(4, 4))
	check(skirmish.reach.has_cell(Vector2i(6, 4)))
	check(skirmish.reach.has_cell(Vector2i(7, 4), TacticsRange.ATTACK_ONLY))

	# Not the shortest way, so the arrow must have followed the mouse.
	var drawn: Array[Vector2i] = [Vector2i(4, 4), Vector2i(4, 3), Vector2i(5, 3), Vector2i(5, 4)]
	for cell: Vector2i in drawn:
		point_at(at_cell(cell.x, cell.y))
	equal(skirmish.arrow, drawn)
	await frames(1)
	click(at_cell(5, 4))
	equal(board.get_unit(1).cell, Vector2i(5, 4))
	click(at_cell(5, 4))
	equal(skirmish.selected, null, "moving twice")

	var danger := board.get_danger_zone(0)
	equal(skirmish.field.get("_danger"), danger)
	press("Danger")
	equal(skirmish.field.get("_danger"), [])
	var before := board.get_units()
	press("EndTurn")
	for enemy: TacticsUnit in before.slice(3):
		check(board.get_unit(enemy.id).cell.x < enemy.cell.x, "advancing")

	for turn: int in 20:
		press("EndTurn")
	equal(skirmish.status.text, "You lose.")
	press("Restart")
	equal(skirmish.board.get_units().size(), 6)


func test_skirmish_is_won_by_striking() -> void:
	await open_skirmish()
	skirmish.board.remove_unit(5)
	skirmish.board.remove_unit(6)
	skirmish.move(skirmish.board.get_unit(4), Vector2i(6, 3))
	click(at_cell(4, 4))
	click(at_cell(6, 3))
	equal(skirmish.board.get_distance(skirmish.board.get_unit(1).cell, Vector2i(6, 3)), 1)
	equal(skirmish.status.text, "You win.")


func test_xiangqi_for_two_players() -> void:
	await open_xiangqi()
	await pick_level(0)
	set_button(at_point("h0"), true)
	equal(xiangqi.table.destinations, [Vector2i(6, 2), Vector2i(8, 2)])
	await frames(1)
	set_button(at_point("f1"), false)
	equal(xiangqi.status.text, "The horse's leg is blocked.")
	equal([xiangqi.table.obstacle, xiangqi.board.get_ply_count()], [Vector2i(6, 0), 0])

	# The double cannon mate.
	for move: String in "h2e2 a6a5 e2e6 a5a4 b2b4 i6i5 b4e4".split(" "):
		drag(move)
	await frames(1)
	equal([xiangqi.moves.get_item_text(0), xiangqi.moves.get_item_text(1)], ["1.  炮二平五", "卒１进１"])
	equal(xiangqi.status.text, "Red wins: checkmate.")
	press("Undo")
	equal([xiangqi.status.text, xiangqi.moves.item_count], ["Red to move.", 6])
	press("NewGame")
	equal([xiangqi.board.get_ply_count(), xiangqi.moves.item_count], [0, 0])


func test_xiangqi_against_the_computer() -> void:
	await open_xiangqi()
	await pick_level(1)
	drag("h2e2")
	drag("h9g7")
	equal(xiangqi.board.get_ply_count(), 1, "moving for the computer")
	await await_reply()
	equal([xiangqi.board.get_ply_count(), xiangqi.moves.item_count], [2, 2])
	press("Undo")
	equal(xiangqi.board.get_ply_count(), 0)
	drag("h2e2")
	press("Undo")
	await frames(3)
	equal(xiangqi.board.get_ply_count(), 0, "undoing while it thinks")
