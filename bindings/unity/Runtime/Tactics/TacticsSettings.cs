#nullable enable
using static Qipan.Native.NativeMethods;

namespace Qipan
{
    /// <summary>Which cells are neighbours. <see cref="HexLayout"/> gives the one for your engine's hexes.</summary>
    public enum TacticsTopology
    {
        /// <summary>Squares with four neighbours. Distance is Manhattan.</summary>
        Square4 = TACTICS_SQUARE_4,
        /// <summary>Squares with eight neighbours. Distance is Chebyshev.</summary>
        Square8 = TACTICS_SQUARE_8,
        /// <summary>Hexes whose odd rows are shifted towards +x. Odd and even refer to absolute coordinates.</summary>
        HexOddR = TACTICS_HEX_ODD_R,
        /// <summary>Hexes whose even rows are shifted towards +x.</summary>
        HexEvenR = TACTICS_HEX_EVEN_R,
        /// <summary>Hexes whose odd columns are shifted towards +y.</summary>
        HexOddQ = TACTICS_HEX_ODD_Q,
        /// <summary>Hexes whose even columns are shifted towards +y.</summary>
        HexEvenQ = TACTICS_HEX_EVEN_Q,
        /// <summary>Hexes whose neighbours are (1, 0), (0, 1), (1, −1) and their opposites.</summary>
        HexAxial = TACTICS_HEX_AXIAL,
    }

    /// <summary>What a diagonal step needs of the two cells beside it. Units on them never matter.</summary>
    public enum TacticsCorners
    {
        /// <summary>Both must be open to the unit.</summary>
        BothOpen = TACTICS_CORNERS_BOTH_OPEN,
        /// <summary>One must be open.</summary>
        OneOpen = TACTICS_CORNERS_ONE_OPEN,
        /// <summary>Nothing, though it can't pass through a wall.</summary>
        Ignored = TACTICS_CORNERS_IGNORED,
    }

    /// <summary>A board's fixed rules. The default value is a plain grid of squares with four neighbours.</summary>
    public struct TacticsSettings
    {
        /// <summary>Which cells are neighbours.</summary>
        public TacticsTopology Topology { get; set; }

        /// <summary>What a diagonal step multiplies the terrain's cost by, from 1 to 2. 0 stands for √2.</summary>
        public float DiagonalCost { get; set; }

        /// <summary>Whether diagonal steps cut corners.</summary>
        public TacticsCorners Corners { get; set; }

        /// <summary>How far above the ground sight lines run. With 0, heights don't block sight.</summary>
        public int EyeHeight { get; set; }

        internal static TacticsSettings From(in Native.TacticsBoardDef raw) => new TacticsSettings
        {
            Topology = (TacticsTopology)raw.topology,
            DiagonalCost = raw.diagonal_cost,
            Corners = (TacticsCorners)raw.corners,
            EyeHeight = (int)raw.eye_height,
        };

        internal readonly unsafe Native.TacticsBoardDef ToNative(GridRect bounds) => new Native.TacticsBoardDef
        {
            size = (uint)sizeof(Native.TacticsBoardDef),
            topology = (int)Topology,
            x = bounds.X,
            y = bounds.Y,
            width = (uint)bounds.Width,
            height = (uint)bounds.Height,
            diagonal_cost = DiagonalCost,
            corners = (int)Corners,
            eye_height = Unsigned.From(EyeHeight, nameof(EyeHeight)),
        };
    }
}
