#nullable enable
using static Qipan.Native.NativeMethods;

namespace Qipan
{
    /// <summary>A shape round an origin, for <see cref="TacticsBoard.AreaCells"/>. A least distance of 0 includes the origin.</summary>
    public struct TacticsArea
    {
        internal Native.TacticsArea Raw;

        private TacticsArea(int shape, GridPoint origin, GridPoint toward, int min, int max, int angle)
        {
            Raw = new Native.TacticsArea
            {
                shape = shape,
                x = origin.X,
                y = origin.Y,
                min = Unsigned.From(min, nameof(min)),
                max = Unsigned.From(max, nameof(max)),
                toward_x = toward.X,
                toward_y = toward.Y,
                angle = Unsigned.From(angle, nameof(angle)),
            };
        }

        /// <summary>Every cell in a band of distances. With <see cref="InSight"/>, it is a field of view.</summary>
        public static TacticsArea Blast(GridPoint origin, int min, int max) => new TacticsArea(TACTICS_SHAPE_BLAST, origin, default, min, max, 0);

        /// <summary>One cell at each distance, along the ray through <paramref name="toward"/>.</summary>
        public static TacticsArea Line(GridPoint origin, GridPoint toward, int min, int max) => new TacticsArea(TACTICS_SHAPE_LINE, origin, toward, min, max, 0);

        /// <summary>The cells within an angle of 60, 90, 120 or 180 degrees, centred on the ray through <paramref name="toward"/>.</summary>
        public static TacticsArea Cone(GridPoint origin, GridPoint toward, int min, int max, int angle = 90)
        {
            return new TacticsArea(TACTICS_SHAPE_CONE, origin, toward, min, max, angle);
        }

        /// <summary>The same shape, but only the cells in sight of the origin.</summary>
        public readonly TacticsArea InSight()
        {
            TacticsArea seen = this;
            seen.Raw.flags |= TACTICS_AREA_NEEDS_SIGHT;
            return seen;
        }
    }
}
