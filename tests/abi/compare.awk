# awk -f compare.awk BASELINE CURRENT: fails if an entry of the baseline has changed or gone.
# The fourth word of an entry is a constant's value, a struct's size or a field's offset.

function fault(text) {
    print "ABI break: " text
    failed = 1
}

function is_sized(struct) {
    return old["field " struct ".size"] ~ / = 0 uint32_t size$/
}

function may_rise(kind, name) {
    return kind == "constant" && name ~ /_MAX_|^QIPAN_ABI_VERSION$/ || kind == "struct" && is_sized(name)
}

{ key = $1 " " $2 }
FILENAME == ARGV[1] { old[key] = $0; number[key] = $4 + 0; next }
{ kept[key] = 1 }

key in old {
    if ($0 != old[key] && !(may_rise($1, $2) && $4 + 0 > number[key]))
        fault("\"" old[key] "\" became \"" $0 "\"")
    next
}

$1 == "field" {
    struct = substr($2, 1, index($2, ".") - 1)
    if (("struct " struct) in old && !(is_sized(struct) && $4 + 0 >= number["struct " struct]))
        fault($2 " is new, but not past the end of a struct that starts with its size")
}

END {
    for (key in old) if (!(key in kept)) fault(key " is gone")
    exit failed
}
