namespace DR.Book.SRPG_Dev.Maps.FindPath
{
    /// <summary>A strategy for the managed loop. It keeps the lists, and writes <c>g</c>, <c>h</c> and <c>previous</c>.</summary>
    public interface IHowToFind
    {
        /// <summary>Takes the next cell from <c>reachable</c>, or gives null.</summary>
        CellData ChoseCell(PathFinding search);

        /// <summary>Whether the search is over, now that <c>currentCell</c> is chosen.</summary>
        bool IsFinishedOnChose(PathFinding search);

        /// <summary>The cost of the step from <c>currentCell</c>.</summary>
        float CalcGPerCell(PathFinding search, CellData adjacent);

        /// <summary>The distance that is left.</summary>
        float CalcH(PathFinding search, CellData adjacent);

        /// <summary>Whether a neighbour of <c>currentCell</c> joins <c>reachable</c>.</summary>
        bool CanAddAdjacentToReachable(PathFinding search, CellData adjacent);

        /// <summary>Fills <c>result</c> when the search is over.</summary>
        void BuildResult(PathFinding search);
    }
}
