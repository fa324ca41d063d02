#nullable enable
using System;
using UnityEngine;

namespace Qipan
{
    /// <summary>Conversions, and the calls that games make with a cursor, for <see cref="Vector2Int"/>.</summary>
    public static class Vector2IntExtensions
    {
        /// <summary>The same cell, for any call that has no overload here.</summary>
        public static GridPoint ToGridPoint(this Vector2Int cell) => new GridPoint(cell.x, cell.y);

        /// <summary>The same cell, as Unity takes it.</summary>
        public static Vector2Int ToVector2Int(this GridPoint cell) => new Vector2Int(cell.X, cell.Y);

        /// <inheritdoc cref="TacticsUnit.At"/>
        public static TacticsUnit At(this TacticsUnit unit, Vector2Int position) =>
            unit.At(position.ToGridPoint());

        /// <inheritdoc cref="TacticsBoard.GetUnitAt"/>
        public static int? GetUnitAt(this TacticsBoard board, Vector2Int cell) =>
            board.GetUnitAt(cell.ToGridPoint());

        /// <inheritdoc cref="TacticsBoard.SetTerrain(GridPoint, byte)"/>
        public static void SetTerrain(this TacticsBoard board, Vector2Int cell, byte terrain) =>
            board.SetTerrain(cell.ToGridPoint(), terrain);

        /// <inheritdoc cref="TacticsBoard.GetTerrain(GridPoint)"/>
        public static byte GetTerrain(this TacticsBoard board, Vector2Int cell) =>
            board.GetTerrain(cell.ToGridPoint());

        /// <inheritdoc cref="TacticsBoard.FindPath"/>
        public static Span<TacticsCell> FindPath(this TacticsBoard board, TacticsUnit unit, Vector2Int goal, Span<TacticsCell> buffer = default) =>
            board.FindPath(unit, goal.ToGridPoint(), buffer);

        /// <inheritdoc cref="TacticsBoard.PlanRoute"/>
        public static Span<TacticsCell> PlanRoute(this TacticsBoard board, TacticsUnit unit, float pointsNow, Vector2Int goal, Span<TacticsCell> buffer = default) =>
            board.PlanRoute(unit, pointsNow, goal.ToGridPoint(), buffer);

        /// <inheritdoc cref="TacticsBoard.DragArrow"/>
        public static Span<TacticsCell> DragArrow(this TacticsBoard board, TacticsUnit unit, ReadOnlySpan<TacticsCell> arrow, Vector2Int cursor, Span<TacticsCell> buffer = default) =>
            board.DragArrow(unit, arrow, cursor.ToGridPoint(), buffer);

        /// <inheritdoc cref="TacticsBoard.AttackPositions"/>
        public static Span<TacticsCell> AttackPositions(this TacticsBoard board, TacticsUnit unit, Vector2Int target, Span<TacticsCell> buffer = default) =>
            board.AttackPositions(unit, target.ToGridPoint(), buffer);

        /// <inheritdoc cref="TacticsBoard.AttackRange"/>
        public static Span<GridPoint> AttackRange(this TacticsBoard board, Vector2Int origin, int min, int max, Span<GridPoint> buffer = default) =>
            board.AttackRange(origin.ToGridPoint(), min, max, buffer);

        /// <inheritdoc cref="TacticsBoard.StepRange"/>
        public static Span<GridPoint> StepRange(this TacticsBoard board, Vector2Int start, int steps, Span<GridPoint> buffer = default) =>
            board.StepRange(start.ToGridPoint(), steps, buffer);

        /// <inheritdoc cref="TacticsBoard.HasLineOfSight"/>
        public static bool HasLineOfSight(this TacticsBoard board, Vector2Int from, Vector2Int to) =>
            board.HasLineOfSight(from.ToGridPoint(), to.ToGridPoint());

        /// <inheritdoc cref="GridRect.Contains"/>
        public static bool Contains(this GridRect area, Vector2Int cell) =>
            area.Contains(cell.ToGridPoint());

        /// <inheritdoc cref="GridRect.IndexOf"/>
        public static int IndexOf(this GridRect area, Vector2Int cell) =>
            area.IndexOf(cell.ToGridPoint());

        /// <inheritdoc cref="XiangqiBoard.CanMove"/>
        public static bool CanMove(this XiangqiBoard board, Vector2Int from, Vector2Int to) =>
            board.CanMove(from.ToGridPoint(), to.ToGridPoint());

        /// <inheritdoc cref="XiangqiBoard.Refusal"/>
        public static XiangqiRefusal Refusal(this XiangqiBoard board, Vector2Int from, Vector2Int to) =>
            board.Refusal(from.ToGridPoint(), to.ToGridPoint());

        /// <inheritdoc cref="XiangqiBoard.ResultAfter"/>
        public static XiangqiResult ResultAfter(this XiangqiBoard board, Vector2Int from, Vector2Int to) =>
            board.ResultAfter(from.ToGridPoint(), to.ToGridPoint());

        /// <inheritdoc cref="XiangqiBoard.Move(GridPoint, GridPoint)"/>
        public static void Move(this XiangqiBoard board, Vector2Int from, Vector2Int to) =>
            board.Move(from.ToGridPoint(), to.ToGridPoint());

        /// <inheritdoc cref="XiangqiBoard.MovesFrom"/>
        public static Span<XiangqiMove> MovesFrom(this XiangqiBoard board, Vector2Int point, Span<XiangqiMove> buffer = default) =>
            board.MovesFrom(point.ToGridPoint(), buffer);

        /// <inheritdoc cref="XiangqiBoard.PieceAt"/>
        public static XiangqiPiece? PieceAt(this XiangqiBoard board, Vector2Int point) =>
            board.PieceAt(point.ToGridPoint());
    }
}
