#nullable enable
using System;

namespace Qipan
{
    /// <summary>A move. x runs from 0 to 8 and y from 0 to 9, so <c>h2e2</c> goes from (7, 2) to (4, 2).</summary>
    public readonly struct XiangqiMove : IEquatable<XiangqiMove>
    {
        internal readonly Native.XiangqiMove Raw;

        /// <summary>The move from one point to another.</summary>
        public XiangqiMove(GridPoint from, GridPoint to)
        {
            Raw = new Native.XiangqiMove { from_x = from.X, from_y = from.Y, to_x = to.X, to_y = to.Y };
        }

        internal XiangqiMove(Native.XiangqiMove raw) => Raw = raw;

        /// <summary>The point that the piece leaves.</summary>
        public GridPoint From => new GridPoint(Raw.from_x, Raw.from_y);

        /// <summary>The point that the piece goes to.</summary>
        public GridPoint To => new GridPoint(Raw.to_x, Raw.to_y);

        /// <summary>Whether they are the same move.</summary>
        public static bool operator ==(XiangqiMove left, XiangqiMove right) => left.Equals(right);

        /// <summary>Whether they are different moves.</summary>
        public static bool operator !=(XiangqiMove left, XiangqiMove right) => !left.Equals(right);

        /// <inheritdoc/>
        public bool Equals(XiangqiMove other) => From == other.From && To == other.To;

        /// <inheritdoc/>
        public override bool Equals(object? obj) => obj is XiangqiMove other && Equals(other);

        /// <inheritdoc/>
        public override int GetHashCode() => HashCode.Combine(From, To);

        /// <inheritdoc/>
        public override string ToString() => $"{From} to {To}";
    }

    /// <summary>A move of the history, with the pieces that took part.</summary>
    public readonly struct XiangqiPlayedMove
    {
        internal XiangqiPlayedMove(in Native.XiangqiPlayedMove raw)
        {
            Move = new XiangqiMove(raw.points);
            Moved = XiangqiPiece.From(raw.moved).GetValueOrDefault();
            Captured = XiangqiPiece.From(raw.captured);
            MoveNumber = (int)raw.move_number;
        }

        /// <summary>Where the piece went.</summary>
        public XiangqiMove Move { get; }

        /// <summary>The piece that moved, as it stood before.</summary>
        public XiangqiPiece Moved { get; }

        /// <summary>The piece that it captured, if any.</summary>
        public XiangqiPiece? Captured { get; }

        /// <summary>The number that a move list gives it. Red's move and Black's reply share one.</summary>
        public int MoveNumber { get; }

        /// <inheritdoc/>
        public override string ToString() => $"{Moved} to {Move.To}" + (Captured is null ? "" : $", taking {Captured}");
    }
}
