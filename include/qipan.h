// SPDX-License-Identifier: MIT OR Apache-2.0
// Generated from src/ffi/ by `make generate`.

// =================================================================================================
// Qipan: rules for grid games
// =================================================================================================
// These conventions hold for every function.
//
// Handles. A board is a struct around one integer, and zero is null. A handle that is null,
// destroyed, made up or of another kind gives `QIPAN_INVALID_HANDLE`, never a crash.
//
// Errors. A call that can fail returns a `QipanStatus`, and `qipan_last_error` then names the
// argument and the cause. A failed call changes nothing.
//
// Output. A list goes to your memory as `(out, capacity, count)`. `*count` is always set to the
// size needed. If that is more than `capacity`, the call returns `QIPAN_BUFFER_TOO_SMALL` and the
// contents of `out` are unspecified. `(NULL, 0, &count)` asks for the size, at the price of
// working out the answer. Text is NUL-terminated UTF-8, and its count includes the NUL.
//
// Structs that start with `size` may grow at the end. Zero one, set `size` to its `sizeof`, and
// fill in what you need: zero is every field's default. The initialisers at the end of this header
// do that for you. Set `size` as well when a getter fills the struct. An array of such structs
// comes with a `stride`, the `sizeof` one element. Other structs never change. Unknown flags that
// you pass are refused; ignore those that you receive.
//
// Pointers are used only during the call. They may be NULL where that is stated, and when their
// length or capacity is 0. Otherwise they must point to as much memory as you say they do.
//
// Threads. Any call is safe from any thread. Queries on one board run side by side, and a change
// waits for them. Separate boards share no lock.
//
// Answers depend on the board and the arguments alone: never on earlier queries or the platform.

#ifndef QIPAN_H
#define QIPAN_H

#include <stddef.h>
#include <stdint.h>
#include <string.h>

#ifdef __cplusplus
extern "C" {
#endif

// =================================================================================================
// Statuses and version
// =================================================================================================

/// The version of this header. It rises when exports are added; none is changed or removed.
#define QIPAN_ABI_VERSION 1

/// The most handles that can be alive at once, of all kinds together.
#define QIPAN_MAX_HANDLES 65535

/// The largest `size` that a struct may claim.
#define QIPAN_MAX_STRUCT_SIZE 4096

/// What a call that can fail returns: `QIPAN_OK` or the kind of failure.
typedef int32_t QipanStatus;

/// The call succeeded.
#define QIPAN_OK 0

/// A pointer that the call needs is NULL.
#define QIPAN_NULL_POINTER 1

/// The handle is null, destroyed, made up or of another kind.
#define QIPAN_INVALID_HANDLE 2

/// A value makes no sense: a taken cell, an unknown id or flag, nothing to undo.
#define QIPAN_INVALID_ARGUMENT 3

/// A coordinate is off the board.
#define QIPAN_OUT_OF_BOUNDS 4

/// The answer doesn't fit. `*count` holds the capacity that it needs.
#define QIPAN_BUFFER_TOO_SMALL 5

/// A value is past one of the `_MAX_` constants. Those can only rise in later releases.
#define QIPAN_LIMIT_EXCEEDED 6

/// Text is unreadable or ambiguous.
#define QIPAN_PARSE_ERROR 7

/// The xiangqi move can't be played.
#define QIPAN_ILLEGAL_MOVE 8

/// The system refused the memory that the call needs.
#define QIPAN_OUT_OF_MEMORY 9

/// A bug in Qipan, caught before it reached your program. Please report the message.
#define QIPAN_INTERNAL_ERROR 10

/// The version of the loaded library. It serves this header if that is `QIPAN_ABI_VERSION` or more.
uint32_t qipan_abi_version(void);

/// The message of this thread's latest failure, or "" before the first. It is valid until the
/// thread's next failure.
const char *qipan_last_error(void);

/// The name of a status, such as "QIPAN_OUT_OF_BOUNDS". It is never NULL and stays valid.
const char *qipan_status_name(QipanStatus status);

// =================================================================================================
// Tactics
// =================================================================================================

// =================================================================================================
// Xiangqi
// =================================================================================================

#ifdef __cplusplus
}
#endif

#endif
