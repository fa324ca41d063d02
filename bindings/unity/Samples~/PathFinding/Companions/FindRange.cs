using System;
using UnityEngine;

namespace DR.Book.SRPG_Dev.Maps.FindPath
{
    /// <summary>
    /// The attack strategy. <see cref="PathFinding"/> recognises the three stock strategies and
    /// doesn't call them: their methods are what a subclass starts from.
    /// </summary>
    [CreateAssetMenu(menuName = "SRPG/Attack range strategy")]
    public class FindRange : ScriptableObject, IHowToFind
    {
        public virtual CellData ChoseCell(PathFinding search) => Explore(search, search.reachable.Count - 1);

        public virtual bool IsFinishedOnChose(PathFinding search) => search.currentCell == null;

        public virtual float CalcGPerCell(PathFinding search, CellData adjacent) => 1f;

        public virtual float CalcH(PathFinding search, CellData adjacent) => 0f;

        public virtual bool CanAddAdjacentToReachable(PathFinding search, CellData adjacent)
        {
            return Distance(adjacent, search.startCell ?? search.endCell) <= search.range.y
                && !search.IsCellInExplored(adjacent)
                && !search.IsCellInReachable(adjacent);
        }

        public virtual void BuildResult(PathFinding search)
        {
            CellData origin = search.startCell ?? search.endCell;
            search.result.AddRange(search.explored.FindAll(cell => Distance(cell, origin) >= search.range.x));
        }

        protected static int Distance(CellData a, CellData b)
        {
            return Math.Abs(a.position.x - b.position.x) + Math.Abs(a.position.y - b.position.y);
        }

        /// <summary>Moves a cell from the open list to the closed one. An index of -1 gives null.</summary>
        protected static CellData Explore(PathFinding search, int index)
        {
            if (index < 0)
            {
                return null;
            }
            CellData cell = search.reachable[index];
            search.reachable.RemoveAt(index);
            search.explored.Add(cell);
            return cell;
        }
    }
}
