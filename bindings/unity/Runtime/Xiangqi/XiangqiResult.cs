#nullable enable
using static Qipan.Native.NativeMethods;

namespace Qipan
{
    /// <summary>Who has won.</summary>
    public enum XiangqiOutcome
    {
        /// <summary>The game goes on.</summary>
        Ongoing = XIANGQI_ONGOING,
        /// <summary>Red has won.</summary>
        RedWins = XIANGQI_RED_WINS,
        /// <summary>Black has won.</summary>
        BlackWins = XIANGQI_BLACK_WINS,
        /// <summary>The game is drawn.</summary>
        Draw = XIANGQI_DRAW,
    }

    /// <summary>Why a game is over. Of those that apply, the first here is given.</summary>
    public enum XiangqiReason
    {
        /// <summary>The game goes on.</summary>
        None = XIANGQI_REASON_NONE,
        /// <summary>The loser is in check and has no legal move.</summary>
        Checkmate = XIANGQI_REASON_CHECKMATE,
        /// <summary>The loser is not in check and has no legal move.</summary>
        Stalemate = XIANGQI_REASON_STALEMATE,
        /// <summary>A draw: neither side has a chariot, horse, cannon or soldier.</summary>
        NoAttackers = XIANGQI_REASON_NO_ATTACKERS,
        /// <summary>The loser gave check with every move of a repetition.</summary>
        PerpetualCheck = XIANGQI_REASON_PERPETUAL_CHECK,
        /// <summary>The loser chased one piece with every move of a repetition.</summary>
        PerpetualChase = XIANGQI_REASON_PERPETUAL_CHASE,
        /// <summary>A draw: a repetition for which neither side is more to blame.</summary>
        Repetition = XIANGQI_REASON_REPETITION,
        /// <summary>A draw: too many plies without a capture.</summary>
        MoveLimit = XIANGQI_REASON_MOVE_LIMIT,
        /// <summary>Under free rules, the loser has no general. It is a draw if neither side has one.</summary>
        NoGeneral = XIANGQI_REASON_NO_GENERAL,
    }

    /// <summary>The referee's verdict.</summary>
    public readonly struct XiangqiResult
    {
        internal XiangqiResult(int outcome, int reason)
        {
            Outcome = (XiangqiOutcome)outcome;
            Reason = (XiangqiReason)reason;
        }

        /// <summary>Who has won.</summary>
        public XiangqiOutcome Outcome { get; }

        /// <summary>Why.</summary>
        public XiangqiReason Reason { get; }

        /// <summary>Whether the game is won or drawn.</summary>
        public bool IsOver => Outcome != XiangqiOutcome.Ongoing;

        /// <inheritdoc/>
        public override string ToString() => IsOver ? $"{Outcome} by {Reason}" : Outcome.ToString();
    }
}
