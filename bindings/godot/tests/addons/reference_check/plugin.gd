@tool
extends EditorPlugin
## Opens each class's help page, as F1 does, and fails if anything on it has no description.

const Surface := preload("res://support/surface.gd")


func _ready() -> void:
	if "check-reference" not in OS.get_cmdline_user_args():
		return
	await EditorInterface.get_resource_filesystem().filesystem_changed
	var failed := 0
	for title: String in Surface.classes():
		var page := await _read_page(title)
		if not page or "There is currently no description" in page or "[method" in page:
			print("FAILED: the help page of %s:\n%s" % [title, page])
			failed += 1
	if not failed:
		print("All %d help pages passed" % Surface.classes().size())
	get_tree().quit(failed)


func _read_page(title: String) -> String:
	var editor := EditorInterface.get_script_editor()
	editor.goto_help("class_name:" + title)
	await get_tree().create_timer(0.2).timeout
	for help: Node in editor.find_children(title, "EditorHelp", true, false):
		for label: RichTextLabel in help.find_children("*", "RichTextLabel", false, false):
			return label.get_parsed_text()
	return ""
