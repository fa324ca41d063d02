#nullable enable
using System;
using System.Runtime.InteropServices;
using static Qipan.Native.NativeMethods;

namespace Qipan
{
    /// <summary>An export that ends in <c>(out, capacity, count)</c>. Its other arguments come apart, so that no closure is allocated.</summary>
    internal unsafe delegate int ListCall<TArguments>(TArguments arguments, void* items, nuint capacity, nuint* count);

    /// <summary>Receives a native list: in the caller's buffer if it fits, and otherwise in a new array.</summary>
    internal static unsafe class NativeList
    {
        private const int SpareBytes = 64 * 1024;

        // Saves a caller who brings no buffer from paying for a second search.
        [ThreadStatic]
        private static byte[]? spare;

        /// <summary>Gives the status. On success, <paramref name="list"/> has gone from the buffer to the answer.</summary>
        public static int Fill<T, TArguments>(ref Span<T> list, TArguments arguments, ListCall<TArguments> call) where T : unmanaged
        {
            bool isSpare = list.IsEmpty;
            if (isSpare)
            {
                list = MemoryMarshal.Cast<byte, T>(spare ??= new byte[SpareBytes]);
            }
            // More than two tries are needed only if another thread makes the answer grow.
            while (true)
            {
                nuint count;
                int status;
                fixed (T* items = list)
                {
                    status = call(arguments, items, (nuint)list.Length, &count);
                }
                if (status == QIPAN_OK)
                {
                    list = isSpare ? list.Slice(0, (int)count).ToArray() : list.Slice(0, (int)count);
                }
                if (status != QIPAN_BUFFER_TOO_SMALL)
                {
                    return status;
                }
                list = new T[count];
                isSpare = false;
            }
        }
    }
}
