using System;
using System.Threading;
using System.Threading.Tasks;
using Qipan;

static class OpponentTests
{
    [Test]
    static void AHintFindsTheMate()
    {
        using var board = new XiangqiBoard { Fen = "4k4/R8/1R7/9/9/9/9/9/9/3K5 w" };
        XiangqiSearchInfo hint = board.BestMove(new XiangqiSearchSettings { Depth = 3, TableMib = 1 });
        Assert.True(hint.Mate == 1 && hint.Score >= 10000 && hint.State == XiangqiSearchState.Finished);
        board.Move(hint.BestMove);
        Assert.Equal(XiangqiOutcome.RedWins, board.Result.Outcome);
        Assert.Refused(QipanStatus.InvalidArgument, () => board.StartSearch());
    }

    [Test]
    static void SlicesGiveTheAnswerOfOneCall()
    {
        using var board = new XiangqiBoard();
        var settings = new XiangqiSearchSettings { Seed = -3, Nodes = 20000 };
        using XiangqiSearch search = board.StartSearch(settings);
        Assert.True(search.Advance(500).Nodes <= 600 && search.Info.IsRunning);
        var line = new XiangqiMove[XiangqiSearch.MaxLineLength];
        Assert.AllocatesNothing(() => { search.Advance(10); search.Line(line); }, "a slice");
        while (search.Advance(TimeSpan.FromTicks(1)).IsRunning) { }
        XiangqiSearchInfo whole = board.BestMove(settings), sliced = search.Info;
        Assert.Equal((whole.BestMove, whole.Score, whole.Depth, whole.Nodes), (sliced.BestMove, sliced.Score, sliced.Depth, sliced.Nodes));
        Assert.True(sliced.Depth > 1 && search.Line().Length == sliced.LineLength && search.Line()[0] == sliced.BestMove);
    }

    [Test]
    static void BadSettingsAreRefused()
    {
        using var board = new XiangqiBoard();
        Assert.Contains("level", Assert.Throws<QipanException>(() => board.BestMove(new XiangqiSearchSettings { Level = XiangqiSearchSettings.MaxLevel + 1 })).Message);
        Assert.Refused(QipanStatus.InvalidArgument, () => board.BestMove(new XiangqiSearchSettings { Time = Timeout.InfiniteTimeSpan }), "Time");
        using XiangqiSearch search = board.StartSearch();
        Assert.Refused(QipanStatus.InvalidArgument, () => search.Advance(TimeSpan.Zero));
        Assert.Refused(QipanStatus.InvalidArgument, () => search.Advance(-1), "nodes is -1");
    }

    [Test]
    static void AnotherThreadCanStopASearch()
    {
        using var board = new XiangqiBoard();
        foreach (Action<XiangqiSearch> stop in new Action<XiangqiSearch>[] { search => search.Cancel(), search => search.Dispose() })
        {
            using XiangqiSearch search = board.StartSearch(new XiangqiSearchSettings { Nodes = XiangqiSearchSettings.MaxNodes });
            Task<XiangqiSearchInfo> thinking = Task.Run(() => search.Advance(TimeSpan.MaxValue));
            while (search.Info.Nodes == 0) Thread.Sleep(1);
            stop(search);
            Assert.Equal(XiangqiSearchState.Cancelled, thinking.Result.State);
        }
    }
}
