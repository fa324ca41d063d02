#nullable enable
namespace Qipan
{
    /// <summary>Where a game stood at one moment.</summary>
    public readonly struct XiangqiState
    {
        private readonly Native.XiangqiState raw;

        internal XiangqiState(in Native.XiangqiState raw) => this.raw = raw;

        /// <summary>Under free rules, it is the side that didn't move last.</summary>
        public XiangqiColor SideToMove => (XiangqiColor)raw.side_to_move;

        /// <summary>Of the pieces and the side to move. It is the same on every platform and in every release.</summary>
        public ulong Hash => raw.hash;

        /// <summary>Whether the side to move is in check. <see cref="XiangqiBoard.Checkers"/> says from whom.</summary>
        public bool IsInCheck => raw.checkers > 0;

        /// <summary>How many moves stand played, and so can be undone.</summary>
        public int Plies => (int)raw.plies;

        /// <summary>How many moves can be redone.</summary>
        public int RedoPlies => (int)raw.redo_plies;

        /// <summary>The count towards the move limit.</summary>
        public int PliesSinceCapture => (int)raw.plies_since_capture;

        /// <summary>It rises after each of Black's moves.</summary>
        public int MoveNumber => (int)raw.move_number;

        /// <summary>How often this position has stood in the game, now included.</summary>
        public int Occurrences => (int)raw.occurrences;

        /// <inheritdoc/>
        public override string ToString() => $"move {MoveNumber}, {SideToMove} to play" + (IsInCheck ? ", in check" : "");
    }
}
