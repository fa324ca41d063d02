extends "../support/case.gd"
## Adds what is new to the baseline. It never drops a line: released names stay for ever.

const Surface := preload("../support/surface.gd")


func run() -> void:
	var broken := Surface.broken(Surface.baseline())
	equal(broken, [], "released entries that changed or went")
	if not broken:
		var path := in_repository("bindings/godot/tests/surface.txt")
		FileAccess.open(path, FileAccess.WRITE).store_line("\n".join(Surface.current()))
