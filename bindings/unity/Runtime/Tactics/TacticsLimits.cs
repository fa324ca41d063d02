#nullable enable
using static Qipan.Native.NativeMethods;

namespace Qipan
{
    /// <summary>A call that goes past one of these is refused. They can only rise in later releases.</summary>
    public static class TacticsLimits
    {
        /// <summary>The greatest width or height of a board.</summary>
        public static int MaxSide => (int)TACTICS_MAX_SIDE;

        /// <summary>The greatest magnitude of a coordinate.</summary>
        public static int MaxCoordinate => (int)TACTICS_MAX_COORDINATE;

        /// <summary>The most cells in a route or a list of sources.</summary>
        public static int MaxCells => (int)TACTICS_MAX_CELLS;

        /// <summary>The most cells that one query may look at, counting repeats.</summary>
        public static long MaxWork => TACTICS_MAX_WORK;

        /// <summary>The greatest number of a movement.</summary>
        public static int MaxMovement => (int)TACTICS_MAX_MOVEMENT;

        /// <summary>The most entries in a table that is indexed by terrain.</summary>
        public static int MaxTerrains => (int)TACTICS_MAX_TERRAINS;

        /// <summary>The most links on a board.</summary>
        public static int MaxLinks => (int)TACTICS_MAX_LINKS;

        /// <summary>The greatest number of a team.</summary>
        public static int MaxTeam => (int)TACTICS_MAX_TEAM;

        /// <summary>The most units on a board.</summary>
        public static int MaxUnits => (int)TACTICS_MAX_UNITS;

        /// <summary>The greatest width or height of a unit.</summary>
        public static int MaxUnitSide => (int)TACTICS_MAX_UNIT_SIDE;

        /// <summary>The greatest distance in <see cref="TacticsUnit.AttackDistances"/>.</summary>
        public static int MaxAttackDistance => (int)TACTICS_MAX_ATTACK_DISTANCE;

        /// <summary>The most steps of <see cref="TacticsBoard.StepRange"/>.</summary>
        public static int MaxSteps => (int)TACTICS_MAX_STEPS;
    }
}
