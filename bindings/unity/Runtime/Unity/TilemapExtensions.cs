#nullable enable
using System;
using UnityEngine;
using UnityEngine.Tilemaps;

namespace Qipan
{
    /// <summary>Boards from tilemaps. A board's coordinates are the tilemap's cell coordinates.</summary>
    public static class TilemapExtensions
    {
        /// <summary>
        /// A board that covers the tilemap's <c>cellBounds</c>. A cell with no tile is void. Where tiles
        /// are stacked, the top one gives the terrain, and its z is the cell's height.
        /// </summary>
        /// <param name="tilemap">Rectangular, isometric or hexagonal. <c>CompressBounds</c> trims what was erased.</param>
        /// <param name="terrainOf">A tile's terrain. Without it, every tile is terrain 0.</param>
        /// <param name="settings">The board's rules. A hexagonal tilemap decides the topology itself.</param>
        public static TacticsBoard CreateBoard(this Tilemap tilemap, Func<TileBase, byte>? terrainOf = null, TacticsSettings settings = default)
        {
            if (tilemap == null)
            {
                throw new ArgumentNullException(nameof(tilemap));
            }
            if (tilemap.cellLayout == GridLayout.CellLayout.Hexagon)
            {
                settings.Topology = HexLayout.Unity.Topology;
            }
            Vector3Int origin = tilemap.cellBounds.position, size = tilemap.cellBounds.size;
            if (size.x == 0 || size.y == 0)
            {
                throw new ArgumentException($"The tilemap \"{tilemap.name}\" has no tiles. Paint it before you make its board.", nameof(tilemap));
            }
            var board = new TacticsBoard(new GridRect(origin.x, origin.y, size.x, size.y), settings);
            try
            {
                CopyTiles(tilemap, terrainOf, board);
                return board;
            }
            catch
            {
                board.Dispose();
                throw;
            }
        }

        private static void CopyTiles(Tilemap tilemap, Func<TileBase, byte>? terrainOf, TacticsBoard board)
        {
            int lowest = tilemap.cellBounds.position.z, highest = lowest + tilemap.cellBounds.size.z - 1;
            var terrain = new byte[board.Bounds.CellCount];
            var heights = new short[terrain.Length];
            for (int i = 0; i < terrain.Length; i++)
            {
                terrain[i] = TacticsBoard.VoidTerrain;
                for (int z = highest; z >= lowest; z--)
                {
                    TileBase tile = tilemap.GetTile(board.Bounds.CellAt(i).ToVector3Int(z));
                    if (tile != null)
                    {
                        terrain[i] = terrainOf?.Invoke(tile) ?? 0;
                        heights[i] = checked((short)z);
                        break;
                    }
                }
            }
            board.SetTerrain(terrain);
            if (Array.Exists(heights, height => height != 0))
            {
                board.SetHeights(board.Bounds, heights);
            }
        }
    }
}
