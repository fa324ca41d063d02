using Qipan;

/// <summary>Succeeds if the package's plug-in answers for both games.</summary>
public static class Game
{
    public static int Main()
    {
        using var map = new TacticsBoard(9, 9);
        int cells = map.MoveRange(new TacticsUnit(id: 1, (4, 4), team: 0, points: 2)).Length;

        using var game = new XiangqiBoard();
        game.Move(game.ParseMove("炮二平五"));
        bool isSaved = game.SavePgn(XiangqiNotation.Wxf).Contains("C2");
        return cells == 13 && isSaved ? 0 : 1;
    }
}
