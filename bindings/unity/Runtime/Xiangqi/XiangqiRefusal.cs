#nullable enable
using static Qipan.Native.NativeMethods;

namespace Qipan
{
    /// <summary>Why a move can't be played. Of those that apply, the first here is given.</summary>
    public enum XiangqiRefusalReason
    {
        /// <summary>The move is legal.</summary>
        None = XIANGQI_REFUSAL_NONE,
        /// <summary>It starts or ends off the board.</summary>
        OffBoard = XIANGQI_REFUSAL_OFF_BOARD,
        /// <summary>It starts on an empty point.</summary>
        NoPiece = XIANGQI_REFUSAL_NO_PIECE,
        /// <summary>The piece belongs to the side that is waiting.</summary>
        NotYourTurn = XIANGQI_REFUSAL_NOT_YOUR_TURN,
        /// <summary>The piece never moves like that.</summary>
        WrongShape = XIANGQI_REFUSAL_WRONG_SHAPE,
        /// <summary>A general or an advisor would leave its palace.</summary>
        Palace = XIANGQI_REFUSAL_PALACE,
        /// <summary>An elephant would cross the river, or a soldier would go sideways before it.</summary>
        River = XIANGQI_REFUSAL_RIVER,
        /// <summary>It ends on the mover's own piece, which is the obstacle.</summary>
        OwnPiece = XIANGQI_REFUSAL_OWN_PIECE,
        /// <summary>The obstacle blocks the horse's leg.</summary>
        HorseLeg = XIANGQI_REFUSAL_HORSE_LEG,
        /// <summary>The obstacle blocks the elephant's eye.</summary>
        ElephantEye = XIANGQI_REFUSAL_ELEPHANT_EYE,
        /// <summary>A cannon would capture with nothing to jump.</summary>
        NoScreen = XIANGQI_REFUSAL_NO_SCREEN,
        /// <summary>The obstacle is the first piece that the chariot or cannon can't pass.</summary>
        Blocked = XIANGQI_REFUSAL_BLOCKED,
        /// <summary>The obstacle would attack the mover's general.</summary>
        LeavesCheck = XIANGQI_REFUSAL_LEAVES_CHECK,
        /// <summary>The generals would face each other. The obstacle is the enemy's.</summary>
        GeneralsFace = XIANGQI_REFUSAL_GENERALS_FACE,
    }

    /// <summary>Why a move can't be played, and what is in the way.</summary>
    public readonly struct XiangqiRefusal
    {
        private readonly Native.XiangqiRefusal raw;

        internal XiangqiRefusal(Native.XiangqiRefusal raw) => this.raw = raw;

        /// <summary><see cref="XiangqiRefusalReason.None"/> if the move is legal.</summary>
        public XiangqiRefusalReason Reason => (XiangqiRefusalReason)raw.reason;

        /// <summary>The point of the piece in the way, if the reason names one.</summary>
        public GridPoint? Obstacle => raw.obstacle_x < 0 ? null : new GridPoint(raw.obstacle_x, raw.obstacle_y);

        /// <inheritdoc/>
        public override string ToString() => Obstacle is null ? $"{Reason}" : $"{Reason} at {Obstacle}";
    }
}
