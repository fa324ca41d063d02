extends Node
## Runs every `test_` method of every `test_*.gd`, or the job that is named after `--`.

const Case := preload("support/case.gd")
const ErrorLog := preload("support/error_log.gd")

var _errors := ErrorLog.new()
var _ran := 0
var _failed := 0


func _ready() -> void:
	OS.add_logger(_errors)
	# A headless window starts at 64 by 64.
	get_window().size = Vector2i(1152, 648)
	var job := OS.get_cmdline_user_args()
	if job:
		await _run("res://jobs/%s.gd" % job[0], "run")
	else:
		for file: String in ResourceLoader.list_directory("res://"):
			if file.begins_with("test_"):
				await _run("res://" + file, "test_")
		print("%d tests FAILED" % _failed if _failed else "All %d tests passed" % _ran)
	OS.remove_logger(_errors)
	get_tree().quit(1 if _failed or not _ran else 0)


func _run(path: String, prefix: String) -> void:
	var script: GDScript = load(path)
	if not script or not script.can_instantiate():
		_failed += 1
		return
	for method: Dictionary in script.get_script_method_list():
		var title: String = method.name
		if not title.begins_with(prefix):
			continue
		var case: Case = script.new()
		case.errors = _errors
		add_child(case)
		await case.call(title)
		case.free()
		_ran += 1
		# A failed check, a script error and a panic in the shim all end up in the log.
		var unexpected := _errors.take()
		if unexpected:
			_failed += 1
			print("FAILED: %s, %s: %s" % [path, title, "\n".join(unexpected)])
