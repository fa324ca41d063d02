#nullable enable
using System;

namespace Qipan
{
    /// <summary>A tactics cell, or a point of a xiangqi board. A tuple such as <c>(3, 4)</c> converts to it.</summary>
    public readonly struct GridPoint : IEquatable<GridPoint>
    {
        /// <summary>The point (x, y).</summary>
        public GridPoint(int x, int y)
        {
            X = x;
            Y = y;
        }

        /// <summary>The column.</summary>
        public int X { get; }

        /// <summary>The row.</summary>
        public int Y { get; }

        /// <summary>The point with these coordinates.</summary>
        public static implicit operator GridPoint((int X, int Y) point) => new GridPoint(point.X, point.Y);

        /// <summary>Whether they are the same point.</summary>
        public static bool operator ==(GridPoint left, GridPoint right) => left.Equals(right);

        /// <summary>Whether they are different points.</summary>
        public static bool operator !=(GridPoint left, GridPoint right) => !left.Equals(right);

        /// <summary>Allows <c>var (x, y) = point</c>.</summary>
        public void Deconstruct(out int x, out int y) => (x, y) = (X, Y);

        /// <inheritdoc/>
        public bool Equals(GridPoint other) => X == other.X && Y == other.Y;

        /// <inheritdoc/>
        public override bool Equals(object? obj) => obj is GridPoint other && Equals(other);

        /// <inheritdoc/>
        public override int GetHashCode() => unchecked(X * 65599 + Y);

        /// <inheritdoc/>
        public override string ToString() => $"({X}, {Y})";
    }
}
