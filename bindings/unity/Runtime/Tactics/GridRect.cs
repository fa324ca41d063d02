#nullable enable
namespace Qipan
{
    /// <summary>A rectangle of cells. Its arrays run row by row from the lowest y.</summary>
    public readonly struct GridRect
    {
        /// <summary>The rectangle whose lowest column and row are <paramref name="x"/> and <paramref name="y"/>.</summary>
        public GridRect(int x, int y, int width, int height)
        {
            X = x;
            Y = y;
            Width = (int)Unsigned.From(width, nameof(width));
            Height = (int)Unsigned.From(height, nameof(height));
        }

        /// <summary>The lowest column.</summary>
        public int X { get; }

        /// <summary>The lowest row.</summary>
        public int Y { get; }

        /// <summary>The number of columns.</summary>
        public int Width { get; }

        /// <summary>The number of rows.</summary>
        public int Height { get; }

        /// <summary>The length of its arrays.</summary>
        public int CellCount => checked(Width * Height);

        /// <summary>Whether it holds the cell.</summary>
        public bool Contains(GridPoint cell) => cell.X >= X && cell.Y >= Y && (long)cell.X - X < Width && (long)cell.Y - Y < Height;

        /// <summary>The cell's place in the rectangle's arrays.</summary>
        public int IndexOf(GridPoint cell)
        {
            return Contains(cell) ? (cell.Y - Y) * Width + cell.X - X : throw Outside($"cell {cell}");
        }

        /// <summary>The cell at a place in the rectangle's arrays.</summary>
        public GridPoint CellAt(int index)
        {
            return index >= 0 && index < CellCount ? new GridPoint(X + index % Width, Y + index / Width) : throw Outside($"index {index}");
        }

        /// <inheritdoc/>
        public override string ToString() => $"{Width} x {Height} cells from ({X}, {Y})";

        private QipanException Outside(string what) => new QipanException(QipanStatus.OutOfBounds, $"{what} is outside the {this}");
    }
}
