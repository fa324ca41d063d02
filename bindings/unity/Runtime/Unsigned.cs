#nullable enable
namespace Qipan
{
    /// <summary>C# counts in <c>int</c>, and the library in unsigned numbers, where −1 would pass for four billion.</summary>
    internal static class Unsigned
    {
        public static uint From(int value, string name) => value >= 0 ? (uint)value : throw Negative(value, name);

        private static QipanException Negative(int value, string name)
        {
            return new QipanException(QipanStatus.InvalidArgument, $"{name} is {value}, but it can't be negative");
        }
    }
}
