#nullable enable
using static Qipan.Native.NativeMethods;

namespace Qipan
{
    /// <summary>A side.</summary>
    public enum XiangqiColor
    {
        /// <summary>Moves first, and starts at y = 0.</summary>
        Red = XIANGQI_RED,
        /// <summary>Starts at y = 9.</summary>
        Black = XIANGQI_BLACK,
    }

    /// <summary>A kind of piece.</summary>
    public enum XiangqiPieceKind
    {
        /// <summary>No piece.</summary>
        None = XIANGQI_PIECE_NONE,
        /// <summary>The general, or king.</summary>
        General = XIANGQI_PIECE_GENERAL,
        /// <summary>The advisor, or guard.</summary>
        Advisor = XIANGQI_PIECE_ADVISOR,
        /// <summary>The elephant, or bishop.</summary>
        Elephant = XIANGQI_PIECE_ELEPHANT,
        /// <summary>The horse, or knight.</summary>
        Horse = XIANGQI_PIECE_HORSE,
        /// <summary>The chariot, or rook.</summary>
        Chariot = XIANGQI_PIECE_CHARIOT,
        /// <summary>The cannon.</summary>
        Cannon = XIANGQI_PIECE_CANNON,
        /// <summary>The soldier, or pawn.</summary>
        Soldier = XIANGQI_PIECE_SOLDIER,
    }

    /// <summary>A piece and its point.</summary>
    public readonly unsafe struct XiangqiPiece
    {
        private readonly Native.XiangqiPiece raw;

        private XiangqiPiece(in Native.XiangqiPiece raw) => this.raw = raw;

        /// <summary>From 1. It stays with the piece through moves, undo and edits, until a FEN or PGN is loaded.</summary>
        public int Id => (int)raw.id;

        /// <summary>What it is.</summary>
        public XiangqiPieceKind Kind => (XiangqiPieceKind)raw.kind;

        /// <summary>Whose it is.</summary>
        public XiangqiColor Color => (XiangqiColor)raw.color;

        /// <summary>Where it stands.</summary>
        public GridPoint Position => new GridPoint(raw.x, raw.y);

        /// <summary>Its character in simplified Chinese.</summary>
        public char Glyph
        {
            get
            {
                Native.XiangqiPiece piece = raw;
                return Character(piece.glyph);
            }
        }

        /// <summary>Its character in traditional Chinese.</summary>
        public char TraditionalGlyph
        {
            get
            {
                Native.XiangqiPiece piece = raw;
                return Character(piece.traditional_glyph);
            }
        }

        /// <inheritdoc/>
        public override string ToString() => $"{Color} {Kind} at {Position}";

        internal static XiangqiPiece? From(in Native.XiangqiPiece raw) => raw.id == 0 ? null : new XiangqiPiece(raw);

        private static char Character(byte* glyph)
        {
            const int Length = 3;
            char* text = stackalloc char[Length];
            System.Text.Encoding.UTF8.GetChars(glyph, Length, text, Length);
            return text[0];
        }
    }
}
