using System.Linq;
using DR.Book.SRPG_Dev.Maps;
using DR.Book.SRPG_Dev.Maps.FindPath;

// Strategies that behave as the original's are specified to, faults included: the open list is
// re-sorted each round and membership tests are linear. They stand for a game's own strategies in
// the tests, and are the peer in the benchmark.

class SpecifiedAttack : FindRange
{
    public override bool CanAddAdjacentToReachable(PathFinding search, CellData adjacent)
    {
        float steps = search.currentCell.g + 1f;
        if (search.IsCellInExpored(adjacent) || search.IsCellInReachable(adjacent) || steps > search.range.y) return false;
        adjacent.g = steps;
        return true;
    }

    public override void BuildResult(PathFinding search)
    {
        foreach (CellData cell in search.explored)
        {
            if (cell.g >= search.range.x && cell.g <= search.range.y) search.result.Add(cell);
        }
    }
}

class SpecifiedMove : FindMoveRange
{
    public override CellData ChoseCell(PathFinding search)
    {
        search.reachable.Sort((a, b) => b.f.CompareTo(a.f));
        return Explore(search, search.reachable.Count - 1);
    }

    public override bool CanAddAdjacentToReachable(PathFinding search, CellData adjacent) => Relax(search, adjacent, search.range.y);

    protected bool Relax(PathFinding search, CellData adjacent, float budget)
    {
        if (!adjacent.canMove || search.IsCellInExpored(adjacent)) return false;
        float total = search.currentCell.g + CalcGPerCell(search, adjacent);
        bool isOpen = search.IsCellInReachable(adjacent);
        if (isOpen ? total >= adjacent.g : total < 0f || total > budget) return false;
        adjacent.g = total;
        adjacent.previous = search.currentCell;
        return !isOpen;
    }
}

class SpecifiedPath : SpecifiedMove
{
    public override bool IsFinishedOnChose(PathFinding search) => search.currentCell == null || search.currentCell == search.endCell;

    public override float CalcH(PathFinding search, CellData adjacent) => Distance(adjacent, search.endCell);

    public override bool CanAddAdjacentToReachable(PathFinding search, CellData adjacent)
    {
        bool isNew = Relax(search, adjacent, float.PositiveInfinity);
        if (isNew) adjacent.h = CalcH(search, adjacent);
        return isNew;
    }

    public override void BuildResult(PathFinding search)
    {
        search.explored.Remove(search.endCell);
        search.BuildPath(search.currentCell ?? search.explored.Aggregate((a, b) => b.h < a.h ? b : a), true);
    }
}
