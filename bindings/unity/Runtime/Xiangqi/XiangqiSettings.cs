#nullable enable
using static Qipan.Native.NativeMethods;

namespace Qipan
{
    /// <summary>Which rules a board enforces.</summary>
    public enum XiangqiRules
    {
        /// <summary>Turns, check, facing generals and every ending.</summary>
        Standard = XIANGQI_RULES_STANDARD,
        /// <summary>For sandboxes and editors: only how each piece moves. A side without a general has lost.</summary>
        Free = XIANGQI_RULES_FREE,
    }

    /// <summary>How a repetition is judged.</summary>
    public enum XiangqiRepetitionRule
    {
        /// <summary>Perpetual check and perpetual chase lose, and other repetitions draw.</summary>
        Wxf = XIANGQI_REPETITION_WXF,
        /// <summary>Perpetual check loses, and other repetitions draw.</summary>
        CheckOnly = XIANGQI_REPETITION_CHECK_ONLY,
        /// <summary>Every repetition draws.</summary>
        Draw = XIANGQI_REPETITION_DRAW,
        /// <summary>A repetition ends nothing.</summary>
        Ignore = XIANGQI_REPETITION_IGNORE,
    }

    /// <summary>The rules that a board plays by. The default value is the standard game.</summary>
    public struct XiangqiSettings
    {
        /// <summary>As a <see cref="MoveLimit"/>: no run of moves without a capture draws the game.</summary>
        public const int NoMoveLimit = (int)XIANGQI_NO_MOVE_LIMIT;

        /// <summary>The greatest <see cref="Repetitions"/>.</summary>
        public static int MaxRepetitions => (int)XIANGQI_MAX_REPETITIONS;

        /// <summary>Standard or free.</summary>
        public XiangqiRules Rules { get; set; }

        /// <summary>How a repetition is judged.</summary>
        public XiangqiRepetitionRule RepetitionRule { get; set; }

        /// <summary>Which occurrence of a position is judged, from the 2nd. 0 stands for 3.</summary>
        public int Repetitions { get; set; }

        /// <summary>How many plies without a capture draw the game. 0 stands for 120.</summary>
        public int MoveLimit { get; set; }

        internal static XiangqiSettings From(in Native.XiangqiBoardDef raw) => new XiangqiSettings
        {
            Rules = (XiangqiRules)raw.rules,
            RepetitionRule = (XiangqiRepetitionRule)raw.repetition_rule,
            Repetitions = (int)raw.repetitions,
            MoveLimit = (int)raw.move_limit,
        };

        internal readonly unsafe Native.XiangqiBoardDef ToNative() => new Native.XiangqiBoardDef
        {
            size = (uint)sizeof(Native.XiangqiBoardDef),
            rules = (int)Rules,
            repetition_rule = (int)RepetitionRule,
            repetitions = Unsigned.From(Repetitions, nameof(Repetitions)),
            move_limit = Unsigned.From(MoveLimit, nameof(MoveLimit)),
        };
    }
}
