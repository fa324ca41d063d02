// A game's own types, cut down to what the drop-in may rely on. PathFinding.cs must compile against
// these alone, so it can't come to need something that only our companion types have.

using System.Collections.Generic;
using UnityEngine;

namespace DR.Book.SRPG_Dev.Maps
{
    public enum TerrainType : byte { MaxLength = 26 }

    public abstract class SrpgTile
    {
        public abstract TerrainType terrainType { get; }
    }

    public abstract class MapGraph
    {
        public abstract SrpgTile GetTile(Vector3Int position);
    }

    public abstract class CellData
    {
        public abstract Vector3Int position { get; }
        public abstract List<CellData> adjacents { get; }
        public abstract bool canMove { get; }
        public abstract float g { get; set; }
        public abstract float h { get; set; }
        public abstract CellData previous { get; set; }
        public abstract void ResetAStar();
    }
}

namespace DR.Book.SRPG_Dev.Models
{
    public abstract class MoveConsumption
    {
        public abstract float this[Maps.TerrainType terrainType] { get; }
    }
}

namespace DR.Book.SRPG_Dev.Maps.FindPath
{
    public class FindRange { }

    public class FindMoveRange : FindRange { }

    public class FindPathDirect : FindMoveRange { }
}
