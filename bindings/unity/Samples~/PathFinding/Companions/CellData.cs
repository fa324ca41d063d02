using System;
using System.Collections.Generic;
using UnityEngine;

namespace DR.Book.SRPG_Dev.Maps
{
    /// <summary>What a cell holds and shows.</summary>
    [Flags]
    public enum CellStatus : byte
    {
        None = 0,
        TerrainTile = 1,
        MoveCursor = 2,
        AttackCursor = 4,
        MapObject = 8,
        All = 255,
    }

    /// <summary>One position of the map, with what the latest search wrote on it.</summary>
    public class CellData : IDisposable
    {
        private const CellStatus Cursors = CellStatus.MoveCursor | CellStatus.AttackCursor;

        private CellStatus status;
        private MapObject occupant;

        public CellData(Vector3Int position)
        {
            this.position = position;
        }

        public CellData(int x, int y) : this(new Vector3Int(x, y, 0))
        {
        }

        public Vector3Int position { get; private set; }

        /// <summary>The neighbours on the map, holes included: up, right, down, left.</summary>
        public List<CellData> adjacents { get; private set; } = new List<CellData>(4);

        /// <summary>The cost of getting here.</summary>
        public float g { get; set; }

        /// <summary>The distance from here to a path's goal.</summary>
        public float h { get; set; }

        public float f => g + h;

        /// <summary>The cell before this one on a cheapest route.</summary>
        public CellData previous { get; set; }

        public MapObject mapObject
        {
            get => occupant;
            set
            {
                occupant = value;
                SwitchStatus(CellStatus.MapObject, hasMapObject);
            }
        }

        public bool hasMapObject => occupant != null;

        /// <summary>Whether a unit may enter: there is a tile, and nothing on it.</summary>
        public bool canMove => hasTile && !hasMapObject;

        public bool hasTile
        {
            get => CheckStatus(CellStatus.TerrainTile, true);
            set => SwitchStatus(CellStatus.TerrainTile, value);
        }

        public bool hasMoveCursor
        {
            get => CheckStatus(CellStatus.MoveCursor, true);
            set => SwitchStatus(CellStatus.MoveCursor, value);
        }

        public bool hasAttackCursor
        {
            get => CheckStatus(CellStatus.AttackCursor, true);
            set => SwitchStatus(CellStatus.AttackCursor, value);
        }

        /// <summary>Reads either cursor and writes both.</summary>
        public bool hasCursor
        {
            get => CheckStatus(Cursors, true);
            set => SwitchStatus(Cursors, value);
        }

        public CellStatus GetStatus() => status;

        /// <summary>Whether any, or all, of the bits are on.</summary>
        public bool CheckStatus(CellStatus status, bool any) => any ? (this.status & status) != 0 : (this.status & status) == status;

        public void SwitchStatus(CellStatus status, bool isOn) => this.status = isOn ? this.status | status : this.status & ~status;

        public void ResetAStar()
        {
            g = h = 0f;
            previous = null;
        }

        public void Dispose()
        {
            ResetAStar();
            position = default;
            status = CellStatus.None;
            occupant = null;
            adjacents = null;
        }
    }
}
