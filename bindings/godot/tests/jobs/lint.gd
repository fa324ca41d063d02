extends "../support/case.gd"
## Compiles every script under the project's settings, which make an untyped declaration an error.


func run_compiler() -> void:
	_compile("res://")


func run_untyped_control() -> void:
	var path := "res://addons/qipan/untyped.gd"
	var file := FileAccess.open(path, FileAccess.WRITE)
	file.store_line("var untyped = 1")
	file.close()
	Engine.print_error_messages = false
	var script: GDScript = load(path)
	Engine.print_error_messages = true
	errors.take()
	check(not script or not script.can_instantiate(), "refusing an untyped declaration")
	DirAccess.remove_absolute(path)


func _compile(folder: String) -> void:
	for entry: String in ResourceLoader.list_directory(folder):
		if entry.ends_with("/"):
			_compile(folder + entry)
		elif entry.ends_with(".gd"):
			load(folder + entry)
