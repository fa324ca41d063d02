#nullable enable
using System;
using static Qipan.Native.NativeMethods;

namespace Qipan
{
    /// <summary>A cell of a range or a route.</summary>
    public readonly struct TacticsCell
    {
        private readonly Native.TacticsCell raw;

        /// <summary>A step of a route of your own, for <see cref="TacticsBoard.CheckRoute"/>.</summary>
        public TacticsCell(GridPoint position)
        {
            raw = new Native.TacticsCell { x = position.X, y = position.Y, previous = -1 };
        }

        /// <summary>The column.</summary>
        public int X => raw.x;

        /// <summary>The row.</summary>
        public int Y => raw.y;

        /// <summary>The column and row.</summary>
        public GridPoint Position => new GridPoint(raw.x, raw.y);

        /// <summary>The points spent on reaching it.</summary>
        public float Cost => raw.cost;

        /// <summary>The index, in the same list, of the cell before it, or −1.</summary>
        public int Previous => raw.previous;

        /// <summary>The unit may stay on it, and not only pass through.</summary>
        public bool CanStop => (raw.flags & TACTICS_CELL_CAN_STOP) != 0;

        /// <summary>A zone of control or the terrain forbids going on from it.</summary>
        public bool EndsMove => (raw.flags & TACTICS_CELL_ENDS_MOVE) != 0;

        /// <summary>In an action range: the unit can strike it.</summary>
        public bool CanAttack => (raw.flags & TACTICS_CELL_CAN_ATTACK) != 0;

        /// <summary>In an action range: the unit can strike it but not reach it.</summary>
        public bool IsAttackOnly => (raw.flags & TACTICS_CELL_ATTACK_ONLY) != 0;

        /// <summary>In a planned route: the unit rests on it until its next turn.</summary>
        public bool EndsTurn => (raw.flags & TACTICS_CELL_ENDS_TURN) != 0;

        /// <inheritdoc/>
        public override string ToString() => FormattableString.Invariant($"{Position} for {Cost}");
    }
}
