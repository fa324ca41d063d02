#nullable enable
using System;
using static Qipan.Native.NativeMethods;

namespace Qipan
{
    /// <summary>Why the native library refused a call.</summary>
    public enum QipanStatus
    {
        /// <summary>The call succeeded.</summary>
        Ok = QIPAN_OK,
        /// <summary>A pointer that the call needs is null.</summary>
        NullPointer = QIPAN_NULL_POINTER,
        /// <summary>A raw handle is stale or made up. The safe API throws <see cref="ObjectDisposedException"/> instead.</summary>
        InvalidHandle = QIPAN_INVALID_HANDLE,
        /// <summary>A value makes no sense: a taken cell, an unknown id, nothing to undo.</summary>
        InvalidArgument = QIPAN_INVALID_ARGUMENT,
        /// <summary>A coordinate is off the board.</summary>
        OutOfBounds = QIPAN_OUT_OF_BOUNDS,
        /// <summary>A raw call's answer doesn't fit. The safe API allocates instead.</summary>
        BufferTooSmall = QIPAN_BUFFER_TOO_SMALL,
        /// <summary>A value is past a stated limit.</summary>
        LimitExceeded = QIPAN_LIMIT_EXCEEDED,
        /// <summary>Text is unreadable or ambiguous.</summary>
        ParseError = QIPAN_PARSE_ERROR,
        /// <summary>The xiangqi move can't be played.</summary>
        IllegalMove = QIPAN_ILLEGAL_MOVE,
        /// <summary>The system refused the memory that the call needs.</summary>
        OutOfMemory = QIPAN_OUT_OF_MEMORY,
        /// <summary>A bug in Qipan, caught before it did harm. Please report the message.</summary>
        InternalError = QIPAN_INTERNAL_ERROR,
    }

    /// <summary>A refused call, which changed nothing. The message names the argument and the cause.</summary>
    public sealed class QipanException : Exception
    {
        internal QipanException(QipanStatus status, string message) : base(message)
        {
            Status = status;
        }

        /// <summary>The kind of failure.</summary>
        public QipanStatus Status { get; }
    }
}
