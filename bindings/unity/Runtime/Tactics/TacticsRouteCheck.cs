#nullable enable
using static Qipan.Native.NativeMethods;

namespace Qipan
{
    /// <summary>Why a unit that walks a route stops.</summary>
    public enum TacticsRouteOutcome
    {
        /// <summary>It has reached the route's last cell.</summary>
        Complete = TACTICS_ROUTE_COMPLETE,
        /// <summary>A unit that its team didn't see was in the way, or its zone of control was.</summary>
        Ambush = TACTICS_ROUTE_AMBUSH,
        /// <summary>A zone of control ended the move.</summary>
        Zone = TACTICS_ROUTE_ZONE,
        /// <summary>The terrain ended the move.</summary>
        Terrain = TACTICS_ROUTE_TERRAIN,
        /// <summary>The points ran out.</summary>
        Points = TACTICS_ROUTE_POINTS,
        /// <summary>A unit that it can't cross holds the next cell.</summary>
        Blocked = TACTICS_ROUTE_BLOCKED,
        /// <summary>Terrain, a wall, a height or a missing key forbids the next step.</summary>
        Impassable = TACTICS_ROUTE_IMPASSABLE,
        /// <summary>It can reach the last cell, but another unit holds it.</summary>
        Occupied = TACTICS_ROUTE_OCCUPIED,
    }

    /// <summary>What happens when a unit walks a route.</summary>
    public readonly struct TacticsRouteCheck
    {
        private readonly Native.TacticsRouteCheck raw;

        internal TacticsRouteCheck(in Native.TacticsRouteCheck raw) => this.raw = raw;

        /// <summary>Why it stops.</summary>
        public TacticsRouteOutcome Outcome => (TacticsRouteOutcome)raw.outcome;

        /// <summary>The index of the last cell that it gets to.</summary>
        public int Reached => (int)raw.reached;

        /// <summary>The index of the cell that it stays on: the last up to <see cref="Reached"/> that it can stop on.</summary>
        public int Stop => (int)raw.stop;

        /// <summary>The points spent on the way to <see cref="Stop"/>.</summary>
        public float Cost => raw.cost;

        /// <summary>The id of the unit that stopped it, if one did.</summary>
        public int? StoppedBy => raw.stopped_by == 0 ? null : unchecked((int)raw.stopped_by);

        /// <inheritdoc/>
        public override string ToString() => $"{Outcome} at index {Stop}" + (StoppedBy is null ? "" : $", stopped by unit {StoppedBy}");
    }
}
