## A move range as one would write it well in GDScript: typed, on flat packed arrays that are kept
## between calls, with a binary heap of integers and a border in place of bounds checks.

var _stride: int
var _entry_costs := PackedInt32Array()
var _best := PackedInt32Array()
var _previous := PackedInt32Array()
var _stamps := PackedInt32Array()
var _stamp := 0
var _steps: PackedInt32Array
var _heap := PackedInt64Array()


## A cost of 0 is impassable.
func _init(size: Vector2i, terrain: PackedByteArray, costs: PackedInt32Array) -> void:
	_stride = size.x + 2
	var area := _stride * (size.y + 2)
	_entry_costs.resize(area)
	_best.resize(area)
	_previous.resize(area)
	_stamps.resize(area)
	_heap.resize(4 * area)
	_steps = [-_stride, -1, 1, _stride]
	for y: int in size.y:
		for x: int in size.x:
			_entry_costs[(y + 1) * _stride + x + 1] = costs[terrain[y * size.x + x]]


@warning_ignore("integer_division")
func get_move_range(start: Vector2i, points: int) -> Array[Vector2i]:
	var cells: Array[Vector2i] = []
	var first := (start.y + 1) * _stride + start.x + 1
	_stamp += 1
	_stamps[first] = _stamp
	_heap[0] = first
	var count := 1
	while count > 0:
		var top := _heap[0]
		count -= 1
		var last := _heap[count]
		var hole := 0
		var child := 1
		while child < count:
			if child + 1 < count and _heap[child + 1] < _heap[child]:
				child += 1
			if last <= _heap[child]:
				break
			_heap[hole] = _heap[child]
			hole = child
			child = 2 * hole + 1
		_heap[hole] = last

		var index := top & 0xffffffff
		var spent := top >> 32
		cells.append(Vector2i(index % _stride - 1, index / _stride - 1))
		for step: int in _steps:
			# A step costs the cell entered, so the first visit is the cheapest.
			var next := index + step
			if _stamps[next] == _stamp:
				continue
			var cost := spent + _entry_costs[next]
			if cost == spent or cost > points:
				continue
			_stamps[next] = _stamp
			_best[next] = cost
			_previous[next] = index
			var entry := cost << 32 | next
			hole = count
			count += 1
			while hole > 0 and _heap[(hole - 1) >> 1] > entry:
				_heap[hole] = _heap[(hole - 1) >> 1]
				hole = (hole - 1) >> 1
			_heap[hole] = entry
	return cells
