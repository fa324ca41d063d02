extends "support/case.gd"
## Released names keep working. `make baseline-godot` records new ones.

const Surface := preload("support/surface.gd")


func test_nothing_released_has_changed_or_gone() -> void:
	var promised := Surface.baseline()
	check(promised.size() > 300, "reading the baseline")
	equal(Surface.broken(promised), [])


func test_a_change_is_noticed() -> void:
	var lines := ["XiangqiBoard.undo() -> Error", "XiangqiBoard.undo(plies: int) -> Error"]
	equal(Surface.broken(lines), lines.slice(1))
