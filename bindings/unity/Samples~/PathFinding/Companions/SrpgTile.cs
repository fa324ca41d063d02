using UnityEngine;
using UnityEngine.Tilemaps;

namespace DR.Book.SRPG_Dev.Maps
{
    /// <summary>The tutorial's terrains, with its numbers. The gaps are terrains that it retired.</summary>
    public enum TerrainType : byte
    {
        Peak,
        DeepForest,
        Cliff,
        Plain,
        Forest,
        Sea,
        River,
        Mountain,
        Desert,
        CastleDefence,
        CastleWall = 13,
        Sand,
        Bridge,
        Village = 18,
        Ruins,
        Church = 22,
        BlaggiTower = 24,
        Road,
        MaxLength,
    }

    /// <summary>A tile that knows its terrain.</summary>
    [CreateAssetMenu(menuName = "SRPG/Tile")]
    public class SrpgTile : Tile
    {
        public TerrainType terrainType = TerrainType.Plain;
        public int avoidRate;
    }
}
