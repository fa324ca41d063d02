extends Logger
## Collects what reaches Godot's error log, from any thread.

## Debian's release template logs this of any container that is freed, with or without the addon.
const TEMPLATE_BUG := "Attempt to disconnect a nonexistent connection"

var _messages := PackedStringArray()
var _lock := Mutex.new()


func take() -> PackedStringArray:
	_lock.lock()
	var messages := _messages
	_messages = PackedStringArray()
	_lock.unlock()
	return messages


func _log_error(
	_function: String,
	_file: String,
	_line: int,
	code: String,
	rationale: String,
	_notify: bool,
	_type: int,
	_backtraces: Array[ScriptBacktrace]
) -> void:
	if TEMPLATE_BUG in rationale and not OS.is_debug_build():
		return
	_lock.lock()
	_messages.append(code + rationale)
	_lock.unlock()
