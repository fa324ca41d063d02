#nullable enable
using static Qipan.Native.NativeMethods;

namespace Qipan
{
    /// <summary>
    /// A map with its units, in your engine's own coordinates. Give it terrain, costs and units, and
    /// ask. Costs are rounded once, to 1/30,000, and then summed exactly on every platform.
    /// </summary>
    public sealed unsafe partial class TacticsBoard : QipanObject
    {
        /// <summary>A board from (0, 0), all terrain 0, on which movement 0 costs 1 everywhere.</summary>
        public TacticsBoard(int width, int height, TacticsTopology topology = TacticsTopology.Square4)
            : this(new GridRect(0, 0, width, height), new TacticsSettings { Topology = topology })
        {
        }

        /// <summary>A board anywhere, all terrain 0, on which movement 0 costs 1 everywhere.</summary>
        public TacticsBoard(GridRect bounds, TacticsSettings settings = default) : this(Create(settings.ToNative(bounds)), bounds)
        {
        }

        private TacticsBoard(Native.TacticsBoard handle, GridRect bounds)
            : base(handle.id, static id => tactics_board_destroy(new Native.TacticsBoard { id = id }))
        {
            Bounds = bounds;
        }

        /// <summary>Its cells. <see cref="GridRect.IndexOf"/> finds one in a danger zone or a distance field.</summary>
        public GridRect Bounds { get; }

        /// <summary>For the raw externs. Keep the board alive while you use it, and don't destroy it.</summary>
        public Native.TacticsBoard Handle => new Native.TacticsBoard { id = Id };

        /// <summary>The rules that it was made with.</summary>
        public TacticsSettings Settings
        {
            get
            {
                var raw = new Native.TacticsBoardDef { size = (uint)sizeof(Native.TacticsBoardDef) };
                Check(tactics_board_get_def(Handle, &raw));
                return TacticsSettings.From(raw);
            }
        }

        /// <summary>An independent copy, for look-ahead or a worker thread. It is cheap whatever the size.</summary>
        public TacticsBoard Clone()
        {
            Native.TacticsBoard copy;
            Check(tactics_board_clone(Handle, &copy));
            return new TacticsBoard(copy, Bounds);
        }

        private static Native.TacticsBoard Create(Native.TacticsBoardDef def)
        {
            QipanLibrary.Require();
            Native.TacticsBoard handle;
            QipanLibrary.Check(tactics_board_create(&def, &handle));
            return handle;
        }
    }
}
