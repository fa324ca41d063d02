#nullable enable
using System;
using UnityEngine;

namespace Qipan
{
    /// <summary>Conversions, and the calls that games make with a cursor, for <see cref="Vector3Int"/>. Its z is ignored.</summary>
    public static class Vector3IntExtensions
    {
        /// <summary>The same cell, for any call that has no overload here.</summary>
        public static GridPoint ToGridPoint(this Vector3Int cell) => new GridPoint(cell.x, cell.y);

        /// <summary>The same cell, as Unity takes it.</summary>
        public static Vector3Int ToVector3Int(this GridPoint cell, int z = 0) => new Vector3Int(cell.X, cell.Y, z);

        /// <inheritdoc cref="TacticsUnit.At"/>
        public static TacticsUnit At(this TacticsUnit unit, Vector3Int position) =>
            unit.At(position.ToGridPoint());

        /// <inheritdoc cref="TacticsBoard.GetUnitAt"/>
        public static int? GetUnitAt(this TacticsBoard board, Vector3Int cell) =>
            board.GetUnitAt(cell.ToGridPoint());

        /// <inheritdoc cref="TacticsBoard.SetTerrain(GridPoint, byte)"/>
        public static void SetTerrain(this TacticsBoard board, Vector3Int cell, byte terrain) =>
            board.SetTerrain(cell.ToGridPoint(), terrain);

        /// <inheritdoc cref="TacticsBoard.GetTerrain(GridPoint)"/>
        public static byte GetTerrain(this TacticsBoard board, Vector3Int cell) =>
            board.GetTerrain(cell.ToGridPoint());

        /// <inheritdoc cref="TacticsBoard.FindPath"/>
        public static Span<TacticsCell> FindPath(this TacticsBoard board, TacticsUnit unit, Vector3Int goal, Span<TacticsCell> buffer = default) =>
            board.FindPath(unit, goal.ToGridPoint(), buffer);

        /// <inheritdoc cref="TacticsBoard.PlanRoute"/>
        public static Span<TacticsCell> PlanRoute(this TacticsBoard board, TacticsUnit unit, float pointsNow, Vector3Int goal, Span<TacticsCell> buffer = default) =>
            board.PlanRoute(unit, pointsNow, goal.ToGridPoint(), buffer);

        /// <inheritdoc cref="TacticsBoard.DragArrow"/>
        public static Span<TacticsCell> DragArrow(this TacticsBoard board, TacticsUnit unit, ReadOnlySpan<TacticsCell> arrow, Vector3Int cursor, Span<TacticsCell> buffer = default) =>
            board.DragArrow(unit, arrow, cursor.ToGridPoint(), buffer);

        /// <inheritdoc cref="TacticsBoard.AttackPositions"/>
        public static Span<TacticsCell> AttackPositions(this TacticsBoard board, TacticsUnit unit, Vector3Int target, Span<TacticsCell> buffer = default) =>
            board.AttackPositions(unit, target.ToGridPoint(), buffer);

        /// <inheritdoc cref="TacticsBoard.AttackRange"/>
        public static Span<GridPoint> AttackRange(this TacticsBoard board, Vector3Int origin, int min, int max, Span<GridPoint> buffer = default) =>
            board.AttackRange(origin.ToGridPoint(), min, max, buffer);

        /// <inheritdoc cref="TacticsBoard.StepRange"/>
        public static Span<GridPoint> StepRange(this TacticsBoard board, Vector3Int start, int steps, Span<GridPoint> buffer = default) =>
            board.StepRange(start.ToGridPoint(), steps, buffer);

        /// <inheritdoc cref="TacticsBoard.HasLineOfSight"/>
        public static bool HasLineOfSight(this TacticsBoard board, Vector3Int from, Vector3Int to) =>
            board.HasLineOfSight(from.ToGridPoint(), to.ToGridPoint());

        /// <inheritdoc cref="GridRect.Contains"/>
        public static bool Contains(this GridRect area, Vector3Int cell) =>
            area.Contains(cell.ToGridPoint());

        /// <inheritdoc cref="GridRect.IndexOf"/>
        public static int IndexOf(this GridRect area, Vector3Int cell) =>
            area.IndexOf(cell.ToGridPoint());

        /// <inheritdoc cref="XiangqiBoard.CanMove"/>
        public static bool CanMove(this XiangqiBoard board, Vector3Int from, Vector3Int to) =>
            board.CanMove(from.ToGridPoint(), to.ToGridPoint());

        /// <inheritdoc cref="XiangqiBoard.Refusal"/>
        public static XiangqiRefusal Refusal(this XiangqiBoard board, Vector3Int from, Vector3Int to) =>
            board.Refusal(from.ToGridPoint(), to.ToGridPoint());

        /// <inheritdoc cref="XiangqiBoard.ResultAfter"/>
        public static XiangqiResult ResultAfter(this XiangqiBoard board, Vector3Int from, Vector3Int to) =>
            board.ResultAfter(from.ToGridPoint(), to.ToGridPoint());

        /// <inheritdoc cref="XiangqiBoard.Move(GridPoint, GridPoint)"/>
        public static void Move(this XiangqiBoard board, Vector3Int from, Vector3Int to) =>
            board.Move(from.ToGridPoint(), to.ToGridPoint());

        /// <inheritdoc cref="XiangqiBoard.MovesFrom"/>
        public static Span<XiangqiMove> MovesFrom(this XiangqiBoard board, Vector3Int point, Span<XiangqiMove> buffer = default) =>
            board.MovesFrom(point.ToGridPoint(), buffer);

        /// <inheritdoc cref="XiangqiBoard.PieceAt"/>
        public static XiangqiPiece? PieceAt(this XiangqiBoard board, Vector3Int point) =>
            board.PieceAt(point.ToGridPoint());
    }
}
