extends "support/case.gd"
## Runs every GDScript snippet in the READMEs and docs/.
##
## A snippet is either statements, or a script that starts with `extends`. A script gets a child
## TileMapLayer named Ground, with an int "terrain" data layer, and runs until it stops processing.

const Tiles := preload("support/tiles.gd")
const MOST_FRAMES := 2000


func test_snippets_run() -> void:
	var fence := RegEx.create_from_string("(?ms)^```gdscript\\n(.*?)^```")
	var count := 0
	for folder: String in ["", "docs", "bindings/godot/addons/qipan"]:
		for file: String in DirAccess.get_files_at(in_repository(folder)):
			if file.ends_with(".md"):
				var text := FileAccess.get_file_as_string(in_repository(folder.path_join(file)))
				for found: RegExMatch in fence.search_all(text):
					await run_snippet(found.get_string(1))
					equal(errors.take(), [], "%s:\n%s" % [file, found.get_string(1)])
					count += 1
	check(count >= 5, "finding the snippets")


func run_snippet(code: String) -> void:
	var script := GDScript.new()
	script.source_code = '@warning_ignore_start("unused_variable")\n'
	if not code.begins_with("extends"):
		code = "extends Node\nfunc _ready() -> void:\n" + code.indent("\t")
	script.source_code += code
	if script.reload() != OK:
		push_error("it doesn't compile")
		return
	var node: Node = script.new()
	var ground := Tiles.make_layer([0, 1, 2])
	ground.name = "Ground"
	for cell: Vector2i in Tiles.cells_of(Rect2i(0, 0, 16, 16)):
		ground.set_cell(cell, 0, Vector2i(cell.x * cell.y % 3, 0))
	node.add_child(ground)
	add_child(node)
	for frame: int in MOST_FRAMES:
		await frames(1)
		if not node.is_processing():
			break
	node.free()
