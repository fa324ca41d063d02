# Reads the preprocessed header, and writes a C program that prints its entries.

function tidy(text) {
    gsub(/[ \t]+/, " ", text)
    gsub(/^ | $/, "", text)
    gsub(/struct /, "", text)
    return text
}

function entry(text, values) {
    printf "printf(\"%s\\n\"%s);\n", text, values
}

# The identifier that a declaration declares.
function name_of(declaration) {
    sub(/[[(].*/, "", declaration)
    sub(/.*[ *]/, "", declaration)
    return declaration
}

function declare(kind, declaration,    name) {
    declaration = tidy(declaration)
    name = name_of(declaration)
    sub(name "\\(", "(", declaration)
    entry(kind " " name " = " declaration)
}

function field(declaration,    name) {
    declaration = tidy(declaration)
    name = name_of(declaration)
    entry("field " struct "." name " = %zu " declaration, ", offsetof(" struct ", " name ")")
}

BEGIN { print "#include <stdio.h>\nint main(void) {" }
END { print "return 0;\n}" }

/^#define (QIPAN|TACTICS|XIANGQI)_[A-Z0-9_]+ +[^ ]/ { entry("constant " $2 " = %lld", ", (long long)" $2) }
/^#/ || !NF { next }

in_body { in_body = $0 !~ /^}/; next }

/^typedef struct .*[{]/ { struct = $3; entry("struct " struct " = %zu", ", sizeof(" struct ")"); next }
struct != "" && /^}/ { struct = ""; next }

{ pending = pending " " $0 }
sub(/[{] *$/, "", pending) { declare("initialiser", pending); pending = ""; in_body = 1 }
sub(/; *$/, "", pending) {
    if (struct != "") field(pending)
    else declare(pending ~ /^ typedef/ ? "type" : "function", pending)
    pending = ""
}
