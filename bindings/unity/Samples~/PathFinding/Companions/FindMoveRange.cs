using UnityEngine;

namespace DR.Book.SRPG_Dev.Maps.FindPath
{
    /// <summary>The move strategy. Override <see cref="CalcGPerCell"/> for costs of your own.</summary>
    [CreateAssetMenu(menuName = "SRPG/Move range strategy")]
    public class FindMoveRange : FindRange
    {
        // Ten floats of 0.2 add up to a little more than 2.
        private const float Rounding = 1e-4f;

        public override CellData ChoseCell(PathFinding search) => ExploreCheapest(search, 1f);

        public override float CalcGPerCell(PathFinding search, CellData adjacent)
        {
            return search.GetMoveConsumption(search.map.GetTile(adjacent.position).terrainType);
        }

        public override bool CanAddAdjacentToReachable(PathFinding search, CellData adjacent)
        {
            return Offer(search, adjacent, search.range.y + Rounding);
        }

        public override void BuildResult(PathFinding search) => search.result.AddRange(search.explored);

        /// <summary>Explores the open cell of least g + weight × h, the newest among equals.</summary>
        protected static CellData ExploreCheapest(PathFinding search, float weight)
        {
            int best = -1;
            float least = float.PositiveInfinity;
            for (int i = 0; i < search.reachable.Count; i++)
            {
                float estimate = search.reachable[i].g + weight * search.reachable[i].h;
                if (estimate <= least)
                {
                    best = i;
                    least = estimate;
                }
            }
            return Explore(search, best);
        }

        /// <summary>Routes a neighbour through the current cell if that is its best way yet. True if it is new.</summary>
        protected bool Offer(PathFinding search, CellData adjacent, float budget)
        {
            if (!adjacent.canMove || search.IsCellInExplored(adjacent))
            {
                return false;
            }
            float step = CalcGPerCell(search, adjacent), total = search.currentCell.g + step;
            bool isOpen = search.IsCellInReachable(adjacent);
            bool isPassable = step >= 0f && step < Qipan.TacticsBoard.ImpassableCost;
            if (!isPassable || total > budget || (isOpen && total >= adjacent.g))
            {
                return false;
            }
            adjacent.g = total;
            adjacent.h = CalcH(search, adjacent);
            adjacent.previous = search.currentCell;
            return !isOpen;
        }
    }
}
