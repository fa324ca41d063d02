// The Moving AI `.map` format: the lines "type octile", "height H", "width W" and "map", and then
// H rows of W glyphs.

#include <ctype.h>
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>

#include "demo.h"

static const char GLYPHS[] = ".G@OTSW";

typedef struct Reader {
    const char *path;
    FILE *file;
    long line_feeds;
    long line_number;
    char line[TACTICS_MAX_SIDE + 1];
} Reader;

#define REFUSE(reader, ...)                                                                        \
    do {                                                                                           \
        fprintf(stderr, "%s:%ld: ", (reader)->path, (reader)->line_number);                        \
        fprintf(stderr, __VA_ARGS__);                                                              \
        fputc('\n', stderr);                                                                       \
        exit(EXIT_FAILURE);                                                                        \
    } while (0)

/// Reads the next line that isn't blank, less its white space, and gives its length: 0 at the end.
static int32_t read_line(Reader *reader) {
    int32_t length = 0;
    while (length == 0 && !feof(reader->file)) {
        reader->line_number = reader->line_feeds + 1;
        for (int byte; (byte = fgetc(reader->file)) != EOF;) {
            reader->line_feeds += byte == '\n';
            if (byte == '\n' || byte == '\r') break;
            if (isspace(byte)) continue;
            if (!isprint(byte)) {
                REFUSE(reader, "byte 0x%02X isn't ASCII text: save the map as ASCII", byte);
            }
            if (length == TACTICS_MAX_SIDE) {
                REFUSE(reader, "the line is longer than %d characters", TACTICS_MAX_SIDE);
            }
            reader->line[length++] = (char)byte;
        }
        if (ferror(reader->file)) REFUSE(reader, "%s", strerror(errno));
    }
    reader->line[length] = '\0';
    return length;
}

/// Reads a line that starts with `keyword`, and gives the rest of it.
static const char *read_field(Reader *reader, const char *keyword) {
    if (!read_line(reader)) REFUSE(reader, "the file ends before its \"%s\" line", keyword);
    if (strncmp(reader->line, keyword, strlen(keyword)) != 0) {
        REFUSE(reader, "expected a Moving AI map's \"%s\" line, but found \"%.20s\"", keyword,
               reader->line);
    }
    return reader->line + strlen(keyword);
}

static int32_t read_side(Reader *reader, const char *keyword) {
    const char *text = read_field(reader, keyword);
    char *end = NULL;
    long side = strtol(text, &end, 10);
    if (*end || side < 1 || side > TACTICS_MAX_SIDE) {
        REFUSE(reader, "the %s is \"%.20s\", but must be a whole number from 1 to %d", keyword,
               text, TACTICS_MAX_SIDE);
    }
    return (int32_t)side;
}

static void read_row(Reader *reader, Map map, int32_t y) {
    int32_t length = read_line(reader);
    if (length == 0) REFUSE(reader, "the file ends after %d of its %d rows", y, map.height);
    size_t known = strspn(reader->line, GLYPHS);
    if (reader->line[known]) {
        REFUSE(reader, "cell %zu is '%c', but must be one of %s", known + 1, reader->line[known],
               GLYPHS);
    }
    if (length != map.width) {
        REFUSE(reader, "the row has %d cells, but the width is %d", length, map.width);
    }
    memcpy(map.glyphs + (ptrdiff_t)y * map.width, reader->line, (size_t)length);
}

Map read_map(const char *path) {
    Reader reader = {.path = path, .file = fopen(path, "r")};
    if (!reader.file) {
        perror(path);
        exit(EXIT_FAILURE);
    }
    Map map;
    read_field(&reader, "type");
    map.height = read_side(&reader, "height");
    map.width = read_side(&reader, "width");
    read_field(&reader, "map");
    map.glyphs = allocate((size_t)map.height, (size_t)map.width);
    for (int32_t y = 0; y < map.height; y++) read_row(&reader, map, y);
    if (read_line(&reader)) REFUSE(&reader, "there are more rows than the height, %d", map.height);
    fclose(reader.file);
    return map;
}
