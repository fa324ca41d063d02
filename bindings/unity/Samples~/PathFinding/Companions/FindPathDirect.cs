using System;
using UnityEngine;

namespace DR.Book.SRPG_Dev.Maps.FindPath
{
    /// <summary>The path strategy: A*, falling back on the nearest cell.</summary>
    [CreateAssetMenu(menuName = "SRPG/Path strategy")]
    public class FindPathDirect : FindMoveRange
    {
        public override CellData ChoseCell(PathFinding search)
        {
            // Counting each step left at the cheapest cost never overestimates, even with roads.
            float cheapest = 1f;
            for (TerrainType terrain = 0; terrain < TerrainType.MaxLength; terrain++)
            {
                float cost = search.GetMoveConsumption(terrain);
                cheapest = cost >= 0f ? Math.Min(cheapest, cost) : cheapest;
            }
            CellData cell = ExploreCheapest(search, cheapest);
            if (cell == search.endCell)
            {
                search.explored.Remove(cell);
            }
            return cell;
        }

        public override bool IsFinishedOnChose(PathFinding search)
        {
            return search.currentCell == null || search.currentCell == search.endCell;
        }

        public override float CalcH(PathFinding search, CellData adjacent) => Distance(adjacent, search.endCell);

        public override bool CanAddAdjacentToReachable(PathFinding search, CellData adjacent)
        {
            return Offer(search, adjacent, float.PositiveInfinity);
        }

        public override void BuildResult(PathFinding search)
        {
            CellData last = search.currentCell ?? search.startCell;
            foreach (CellData cell in search.explored)
            {
                last = cell.h < last.h ? cell : last;
            }
            search.BuildPath(last, true);
        }
    }
}
