using System;
using System.Collections.Generic;
using System.Linq;
using DR.Book.SRPG_Dev.Maps;

/// <summary>The answers recorded from the original API.</summary>
static class ReplayTests
{
    [Test]
    static void NativeSearchesGiveTheRightAnswers() => Replay(game => game, AssertRight);

    [Test]
    static void CompanionStrategiesGiveTheRightAnswers()
    {
        Replay(game => { game.Search.forceManagedLoop = true; return game; }, AssertRight);
    }

    [Test]
    static void TheLoopRepeatsTheOriginalWithItsStrategies() => Replay(game => game.WithSpecifiedStrategies(), AssertOriginal);

    static void Replay(Func<Game, Game> prepare, Action<RecordedCase, Game> verify)
    {
        foreach (RecordedCase recorded in Host.SharedRows<RecordedCase>("data/original/cases.json"))
        {
            try
            {
                Game game = prepare(new Game(recorded));
                foreach (RecordedQuery query in recorded.before ?? new RecordedQuery[0]) game.Run(query);
                verify(recorded, game);
            }
            catch (Exception failure)
            {
                throw new Exception(recorded.id, failure);
            }
        }
    }

    static IEnumerable<(int, int)> Points(int[][] cells) => cells.Select(cell => (cell[0], cell[1]));

    static void AssertOriginal(RecordedCase recorded, Game game)
    {
        RecordedAnswer original = recorded.original;
        game.Search.m_MaxSearchCount = recorded.max_steps ?? 2000;
        List<CellData> cells = game.Run(recorded.query);
        // The original fails a search that finishes in the last round allowed.
        bool finishedAtCap = !original.ok && recorded.max_steps != null && original.cells?.Length > 0;
        Assert.Equal(original.ok || finishedAtCap, cells != null, "success");
        Assert.Equal(original.steps ?? game.Search.searchCount, game.Search.searchCount, "rounds");
        if (cells == null)
        {
            if (recorded.max_steps != null) Assert.Logged("m_MaxSearchCount");
            return;
        }
        Assert.Same(Points(original.cells), cells.Select(Game.At), "cells");
        if (original.g != null) Assert.Same(original.g, cells.Select(cell => cell.g), "g");
        if (original.previous != null) Assert.Same(original.previous, cells.Select(cell => cells.IndexOf(cell.previous)), "previous");
        if (original.attack_cells != null) Assert.Same(Points(original.attack_cells), game.Attacks.Select(Game.At), "attack cells");
    }

    static void AssertRight(RecordedCase recorded, Game game)
    {
        RecordedQuery query = recorded.query;
        List<CellData> cells = game.Run(query);
        Assert.Equal(recorded.original.ok || recorded.max_steps != null, cells != null, "success");
        if (recorded.check == null) return;

        CellData start = game[query.start[0], query.start[1]];
        if (query.op == "attack")
        {
            Assert.Same(Points((recorded.rev2019 ?? recorded.original).cells), cells.Select(Game.At), "cells in order");
            return;
        }
        Assert.True(cells[0] == start, "the start comes first");
        game.AssertLinked(cells, start);
        if (query.op == "path") AssertRightPath(recorded, game, cells);
        else AssertRightRange(recorded, game, cells);
    }

    static void AssertRightRange(RecordedCase recorded, Game game, List<CellData> cells)
    {
        RecordedAnswer original = recorded.original;
        float[][] right = recorded.check.right
            ?? original.cells.Select((at, i) => new[] { at[0], at[1], original.g?[i] ?? game[at[0], at[1]].g }).ToArray();
        var expected = right.Select(row => ((int)row[0], (int)row[1])).ToList();
        // Exact sums keep the cells that cost the very last point, which float sums may drop.
        var regained = cells.Where(cell => !expected.Contains(Game.At(cell))).ToList();
        Assert.Equal(recorded.check.rounding_sensitive, regained.Count > 0, "cells regained");
        regained.ForEach(cell => Assert.Near(recorded.query.points, cell.g));
        Assert.SameSet(expected, cells.Except(regained).Select(Game.At), "cells");
        foreach (float[] row in right) Assert.Near(row[2], game[(int)row[0], (int)row[1]].g, "g");
        Assert.True(cells.Zip(cells.Skip(1), (a, b) => a.g <= b.g).All(rises => rises), "costs rise");
        if (recorded.query.op == "move_attack")
        {
            Assert.SameSet(Points(recorded.rev2019?.attack_cells ?? original.attack_cells), game.Attacks.Select(Game.At), "attack cells");
        }
    }

    static void AssertRightPath(RecordedCase recorded, Game game, List<CellData> cells)
    {
        int[] originalLast = recorded.original.cells.Last();
        CellData last = cells.Last(), theirs = game[originalLast[0], originalLast[1]], goal = game.Search.endCell;
        Assert.Equal(recorded.check.reachable, game.Search.reachedEnd, "arrival");
        Assert.Equal(Game.Distance(theirs, goal), Game.Distance(last, goal), "distance left");
        Assert.Same(cells.Take(cells.Count - 1), cells.Skip(1).Select(cell => cell.previous), "links");
        Assert.Same(cells.Select(cell => (float)Game.Distance(cell, goal)), cells.Select(cell => cell.h), "h");
        if (last == theirs) Assert.Near(recorded.check.best_cost, last.g, "cost");
        else Assert.True(last.g <= recorded.check.best_cost + 1e-3, "an equally near end is no dearer");
        if (!recorded.check.reachable) Assert.Equal(recorded.original.steps, game.Search.searchCount, "rounds");
    }
}
