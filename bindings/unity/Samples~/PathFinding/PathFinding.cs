// SPDX-License-Identifier: MIT OR Apache-2.0
// The search API of DarkRabbit's SRPG tutorial, on Qipan. Install the Qipan package and copy this
// file over your own PathFinding.cs. It is one file so that nothing else in your game changes.

using System;
using System.Collections.Generic;
using System.Runtime.CompilerServices;
using DR.Book.SRPG_Dev.Models;
using UnityEngine;

namespace DR.Book.SRPG_Dev.Maps.FindPath
{
    /// <summary>Move ranges, attack ranges and paths on one map, for one thread at a time.</summary>
    public class PathFinding
    {
        /// <summary>Always call the strategy's methods. Set it if you edited the stock strategies.</summary>
        public bool forceManagedLoop = false;

        /// <summary>List paths from end to start, as the tutorial's published source does.</summary>
        public bool reversePaths = false;

        /// <summary>Remember each cell's terrain until <see cref="ClearTerrainCache"/>.</summary>
        public bool cacheTerrain = false;

        /// <summary>The most rounds that the managed loop may take. No other search has a cap.</summary>
        public int m_MaxSearchCount = 2000;

        private readonly Window window;
        private readonly Dictionary<CellData, TerrainType> terrainCache = new Dictionary<CellData, TerrainType>();
        private MoveConsumption consumption;

        // The cells whose `previous` belongs to the latest move or path search.
        private readonly List<CellData> linked = new List<CellData>();
        private bool inManagedLoop;

        /// <summary>A searcher for <paramref name="map"/>.</summary>
        public PathFinding(MapGraph map)
        {
            this.map = map;
            window = new Window(this);
        }

        /// <summary>A handler for <see cref="onStep"/>.</summary>
        public delegate void OnStepDelegate(PathFinding search);

        /// <summary>Raised for each explored cell, which is then <see cref="currentCell"/>.</summary>
        public event OnStepDelegate onStep;

        /// <summary>The map that is searched.</summary>
        public MapGraph map { get; }

        /// <summary>The open list: cells that were found but not explored.</summary>
        public List<CellData> reachable { get; } = new List<CellData>();

        /// <summary>The closed list.</summary>
        public List<CellData> explored { get; } = new List<CellData>();

        /// <summary>The latest answer. The next search overwrites it.</summary>
        public List<CellData> result { get; } = new List<CellData>();

        /// <summary>The latest search's least and greatest cost or distance.</summary>
        public Vector2 range { get; private set; }

        /// <summary>Where the latest search began.</summary>
        public CellData startCell { get; private set; }

        /// <summary>The latest path's goal, or the origin of an attack search with <c>useEndCell</c>.</summary>
        public CellData endCell { get; private set; }

        /// <summary>The cell that is being explored.</summary>
        public CellData currentCell { get; private set; }

        /// <summary>Whether the latest search ran to its end.</summary>
        public bool finished { get; private set; }

        /// <summary>The rounds that the latest search took.</summary>
        public int searchCount { get; private set; }

        /// <summary>Whether the latest search was for a path and arrived, not stopping at the nearest cell.</summary>
        public bool reachedEnd { get; private set; }

        // The spellings of other copies of the tutorial.
#pragma warning disable CS1591
        public MapGraph Map => map;
        public List<CellData> Reachable => reachable;
        public List<CellData> Explored => explored;
        public List<CellData> Result => result;
        public Vector2 Range => range;
        public CellData StartCell => startCell;
        public CellData EndCell => endCell;
        public CellData CurrentCell => currentCell;
        public bool Finished => finished;
        public int SearchCount => searchCount;
        public bool IsCellInExplored(CellData cell) => IsCellInExpored(cell);
#pragma warning restore CS1591

        /// <summary>Whether <see cref="explored"/> holds the cell.</summary>
        public bool IsCellInExpored(CellData cell) => explored.Contains(cell);

        /// <summary>Whether <see cref="reachable"/> holds the cell.</summary>
        public bool IsCellInReachable(CellData cell) => reachable.Contains(cell);

        /// <summary>What the current search pays to enter a terrain: 1 if it has no table.</summary>
        public float GetMoveConsumption(TerrainType terrainType) => consumption == null ? 1f : consumption[terrainType];

        /// <summary>With <see cref="cacheTerrain"/>, call this after changing a tile.</summary>
        public void ClearTerrainCache() => terrainCache.Clear();

        /// <summary>Empties the lists and forgets the latest search. It touches no cell.</summary>
        public void Reset()
        {
            reachable.Clear();
            explored.Clear();
            result.Clear();
            range = default;
            startCell = endCell = currentCell = null;
            consumption = null;
            finished = reachedEnd = false;
            searchCount = 0;
        }

        /// <summary>Finds the cells within <paramref name="movePoint"/>: the start first, then by rising cost.</summary>
        /// <returns>False for a bad argument or cost, or if the managed loop meets its cap.</returns>
        public bool SearchMoveRange(IHowToFind howToFind, CellData start, float movePoint, MoveConsumption consumption)
        {
            if (howToFind == null || start == null || !(movePoint >= 0f))
            {
                return false;
            }
            Outcome outcome = IsStock(howToFind, typeof(FindMoveRange))
                ? window.SearchRange(start, movePoint, consumption)
                : Outcome.NeedsLoop;
            if (outcome == Outcome.BadCost)
            {
                return false;
            }

            Begin(start, null, new Vector2(0f, movePoint), consumption);
            if (outcome == Outcome.NeedsLoop)
            {
                return RunLinkingLoop(howToFind);
            }
            window.WriteRange(explored);
            ReplaySteps();
            window.ListRange(result);
            return true;
        }

        /// <summary>Finds the cells at a Manhattan distance within the limits, whatever is on them.</summary>
        /// <returns>False for a bad argument, or if the managed loop meets its cap.</returns>
        public bool SearchAttackRange(IHowToFind howToFind, CellData start, int minRange, int maxRange, bool useEndCell = false)
        {
            if (howToFind == null || start == null || minRange < 1 || maxRange < minRange)
            {
                return false;
            }
            Reset();
            range = new Vector2(minRange, maxRange);
            startCell = useEndCell ? null : start;
            endCell = useEndCell ? start : null;
            if (!IsStock(howToFind, typeof(FindRange)))
            {
                // Strategies count from a zeroed origin, but its cost belongs to the move range.
                (float g, float h) = (start.g, start.h);
                start.g = start.h = 0f;
                bool succeeded = RunLoop(howToFind, start);
                (start.g, start.h) = (g, h);
                return succeeded;
            }

            window.WalkAround(start, maxRange, explored);
            ReplaySteps();
            window.ListWalked(minRange, result);
            return true;
        }

        /// <summary>Finds a cheapest path to <paramref name="end"/>, or else to the nearest cell: see <see cref="reachedEnd"/>.</summary>
        /// <returns>False for a bad argument or cost, or if the managed loop meets its cap.</returns>
        public bool SearchPath(IHowToFind howToFind, CellData start, CellData end, MoveConsumption consumption = null)
        {
            if (howToFind == null || start == null || end == null)
            {
                return false;
            }
            Outcome outcome = IsStock(howToFind, typeof(FindPathDirect))
                ? window.SearchPath(start, end, consumption)
                : Outcome.NeedsLoop;
            if (outcome == Outcome.BadCost)
            {
                return false;
            }

            Begin(start, end, default, consumption);
            end.ResetAStar();
            if (outcome == Outcome.NeedsLoop)
            {
                start.h = howToFind.CalcH(this, start);
                bool succeeded = RunLinkingLoop(howToFind);
                reachedEnd = succeeded && result.Contains(end);
                return succeeded;
            }
            CellData last = window.WritePath(explored, reachable);
            ReplaySteps();
            reachedEnd = last == end;
            currentCell = reachedEnd ? end : null;
            BuildPath(last, true);
            return true;
        }

        /// <summary>The route to a cell of the latest move or path search, both ends included; empty for any other cell.</summary>
        /// <param name="endCell">Null logs an error and gives null.</param>
        /// <param name="useResult">Replace the contents of <see cref="result"/>, rather than make a list.</param>
        public List<CellData> BuildPath(CellData endCell, bool useResult)
        {
            if (endCell == null)
            {
                Debug.LogError("PathFinding.BuildPath: endCell is null.");
                return null;
            }
            List<CellData> path = useResult ? result : new List<CellData>();
            // A strategy may be gathering its own answer in `result`.
            if (!inManagedLoop)
            {
                path.Clear();
            }
            int first = path.Count;
            if (inManagedLoop || linked.Count == 0 || linked.Contains(endCell))
            {
                for (CellData cell = endCell; cell != null; cell = cell.previous)
                {
                    path.Add(cell);
                }
            }
            if (!reversePaths)
            {
                path.Reverse(first, path.Count - first);
            }
            return path;
        }

        /// <summary>The same route as a stack with the start on top, whatever <see cref="reversePaths"/> says.</summary>
        public Stack<CellData> BuildPath(CellData endCell)
        {
            List<CellData> path = BuildPath(endCell, false);
            if (path == null)
            {
                return null;
            }
            if (!reversePaths)
            {
                path.Reverse();
            }
            return new Stack<CellData>(path);
        }

        private bool IsStock(IHowToFind howToFind, Type stock) => !forceManagedLoop && howToFind.GetType() == stock;

        private void Begin(CellData start, CellData end, Vector2 limits, MoveConsumption costs)
        {
            Reset();
            startCell = start;
            endCell = end;
            range = limits;
            consumption = costs;
            linked.Clear();
            start.ResetAStar();
        }

        // Shows subscribers a finished search one explored cell at a time.
        private void ReplaySteps()
        {
            if (onStep != null)
            {
                CellData[] cells = explored.ToArray();
                explored.Clear();
                foreach (CellData cell in cells)
                {
                    searchCount++;
                    currentCell = cell;
                    explored.Add(cell);
                    onStep?.Invoke(this);
                }
            }
            searchCount = explored.Count + 1;
            currentCell = null;
            finished = true;
        }

        private bool RunLinkingLoop(IHowToFind howToFind)
        {
            bool succeeded = RunLoop(howToFind, startCell);
            linked.AddRange(explored);
            linked.AddRange(reachable);
            linked.AddRange(result);
            return succeeded;
        }

        private bool RunLoop(IHowToFind howToFind, CellData origin)
        {
            reachable.Add(origin);
            inManagedLoop = true;
            try
            {
                while (!RunRound(howToFind))
                {
                    onStep?.Invoke(this);
                    if (searchCount >= m_MaxSearchCount)
                    {
                        Debug.LogError($"PathFinding: no answer after {searchCount} rounds. Raise m_MaxSearchCount.");
                        return false;
                    }
                }
                finished = true;
                return true;
            }
            finally
            {
                inManagedLoop = false;
            }
        }

        // True when the search is over.
        private bool RunRound(IHowToFind howToFind)
        {
            searchCount++;
            if (result.Count > 0)
            {
                return true;
            }
            currentCell = howToFind.ChoseCell(this);
            if (howToFind.IsFinishedOnChose(this))
            {
                howToFind.BuildResult(this);
                return true;
            }
            for (int i = 0; currentCell != null && i < currentCell.adjacents.Count; i++)
            {
                CellData adjacent = currentCell.adjacents[i];
                if (howToFind.CanAddAdjacentToReachable(this, adjacent))
                {
                    reachable.Add(adjacent);
                }
            }
            return false;
        }

        private byte TerrainOf(CellData cell)
        {
            if (cacheTerrain && terrainCache.TryGetValue(cell, out TerrainType known))
            {
                return (byte)known;
            }
            SrpgTile tile = map.GetTile(cell.position);
            if (tile is null)
            {
                return Qipan.TacticsBoard.VoidTerrain;
            }
            if (cacheTerrain)
            {
                terrainCache[cell] = tile.terrainType;
            }
            return (byte)tile.terrainType;
        }

        private enum Outcome
        {
            Found,

            // The search met a negative or NaN cost.
            BadCost,

            // Edited `adjacents` make the map more than a grid, a tile or its cost is missing, or the
            // answer is wider than a board.
            NeedsLoop,
        }

        /// <summary>
        /// The part of the map that one search needs, copied to a native board. It grows outwards from
        /// the start, past cells that a rough count shows to matter. The native search then gives exact
        /// costs, and if those show that a cell on the rim matters too, the window grows again.
        /// </summary>
        private sealed class Window
        {
            private const byte Closed = Qipan.TacticsBoard.VoidTerrain;
            private const float Impassable = Qipan.TacticsBoard.ImpassableCost;
            private const int None = -1;

            // More than the library's rounding of costs can change a comparison by.
            private const float Rounding = 1e-4f;

            private readonly PathFinding owner;
            private MoveConsumption consumption;
            private Outcome outcome;

            // The cells read, and their indices by position. That table wraps round, so it needs no
            // origin, and an entry counts only if its node is at that position, so it needs no clearing.
            private Node[] nodes = new Node[64];
            private int nodeCount;
            private int[] slots = new int[16 * 16];
            private int slotColumns = 16, slotRows = 16;
            private int left, right, bottom, top;

            // The nodes to read past, as a list through Node.next.
            private int firstQueued, lastQueued;

            // A node matters while its Estimate is at most `bound`. A range has no goal, and its `pull` is 0.
            private float bound, pull;
            private CellData goal;
            private int goalX, goalY;

            private readonly float[] costs = new float[(int)TerrainType.MaxLength];
            private int costCount, costsVersion = 1;
            private float cheapest;
            private int cheapestVersion, cheapestCount;

            private readonly List<Board> boards = new List<Board>();
            private Qipan.TacticsCell[] found = new Qipan.TacticsCell[64];
            private int[] foundNodes = new int[64];
            private int foundCount;

            public Window(PathFinding owner)
            {
                this.owner = owner;
            }

            public Outcome SearchRange(CellData start, float points, MoveConsumption table)
            {
                Begin(start, null);
                // Nothing lies past a cell with too few points left for any step.
                bound = (points < Impassable ? points : float.PositiveInfinity) * 1.000001f + Rounding - ReadCosts(table);
                ReadPast(Dequeue());
                if (outcome == Outcome.Found && firstQueued == None && FindSingleSteps(points))
                {
                    return outcome;
                }
                while (GrowAndSearch(points) && QueueRim())
                {
                }
                return Finish();
            }

            public Outcome SearchPath(CellData start, CellData end, MoveConsumption table)
            {
                Begin(start, end);
                pull = ReadCosts(table);
                float least = bound = Estimate(ref nodes[0]);
                while (GrowAndSearch(float.PositiveInfinity))
                {
                    // Allow twice the detour each time, until nothing on the rim could beat the best path.
                    float best = Below(GoalCost()), rim = LeastRimEstimate();
                    if (rim >= best)
                    {
                        break;
                    }
                    bound = Math.Min(best, Math.Max(rim, 2f * bound - least));
                    QueueRim();
                }
                return Finish();
            }

            // Games take the first target that they meet, so the original's depth-first order is part of
            // the answer. The walk that gives that order leaves nothing for a native call to work out.
            public void WalkAround(CellData origin, int radius, List<CellData> explored)
            {
                Begin(origin, origin);
                while (firstQueued != None)
                {
                    int node = foundNodes[foundCount++] = Dequeue();
                    explored.Add(nodes[node].cell);
                    List<CellData> adjacents = nodes[node].cell.adjacents;
                    for (int i = 0; i < adjacents.Count; i++)
                    {
                        Vector3Int position = adjacents[i].position;
                        int x = position.x, y = position.y;
                        if (StepsToGoal(x, y) <= radius && NodeAt(x, y) == None)
                        {
                            Enqueue(AddNode(adjacents[i], x, y), true);
                        }
                    }
                }
            }

            public void ListWalked(int leastDistance, List<CellData> cells)
            {
                for (int i = 0; i < foundCount; i++)
                {
                    ref Node node = ref nodes[foundNodes[i]];
                    if (StepsToGoal(ref node) >= leastDistance)
                    {
                        cells.Add(node.cell);
                    }
                }
            }

            public void ListRange(List<CellData> cells)
            {
                for (int i = 0; i < foundCount; i++)
                {
                    cells.Add(nodes[foundNodes[i]].cell);
                }
            }

            public void WriteRange(List<CellData> explored)
            {
                for (int i = 0; i < foundCount; i++)
                {
                    explored.Add(WriteCell(ref nodes[foundNodes[i]], 0));
                }
            }

            // Sorts the cells into those that A* would have explored and those left open. Gives the path's end.
            public CellData WritePath(List<CellData> explored, List<CellData> open)
            {
                int last = 0;
                for (int i = 1; i < foundCount; i++)
                {
                    last = StepsToGoal(ref nodes[foundNodes[i]]) < StepsToGoal(ref nodes[last]) ? foundNodes[i] : last;
                }
                for (int node = last; node != None; node = nodes[node].previous)
                {
                    nodes[node].onPath = true;
                }
                float best = Below(GoalCost());
                for (int i = 0; i < foundCount; i++)
                {
                    ref Node node = ref nodes[foundNodes[i]];
                    if (WriteCell(ref node, StepsToGoal(ref node)) != goal)
                    {
                        (node.onPath || Estimate(ref node) < best ? explored : open).Add(node.cell);
                    }
                }
                return nodes[last].cell;
            }

            // Less by more than rounding, but by less than two native costs can differ.
            private static float Below(float cost) => cost * (1f - 2e-7f) - 1e-5f;

            [MethodImpl(MethodImplOptions.AggressiveInlining)]
            private CellData WriteCell(ref Node node, int stepsLeft)
            {
                CellData cell = node.cell;
                cell.g = node.cost;
                cell.h = stepsLeft;
                cell.previous = node.previous == None ? null : nodes[node.previous].cell;
                owner.linked.Add(cell);
                return cell;
            }

            private void Begin(CellData start, CellData end)
            {
                outcome = Outcome.Found;
                nodeCount = foundCount = 0;
                firstQueued = None;
                pull = 0f;

                Vector3Int from = start.position, to = (end ?? start).position;
                goal = end;
                goalX = to.x;
                goalY = to.y;
                left = right = from.x;
                bottom = top = from.y;
                Enqueue(AddNode(start, left, bottom), false);
                nodes[0].cost = 0f;
                nodes[0].previous = None;
            }

            // The native board joins all neighbours, so its answer stands only if the game allows each step taken.
            private Outcome Finish()
            {
                for (int i = 1; i < foundCount && outcome == Outcome.Found; i++)
                {
                    ref Node to = ref nodes[foundNodes[i]];
                    ref Node from = ref nodes[to.previous];
                    if (!from.hasFourNeighbours && !from.cell.adjacents.Contains(to.cell))
                    {
                        outcome = Outcome.NeedsLoop;
                    }
                }
                return outcome;
            }

            // A range that ends at the start's neighbours has no sums, and costs less to list than to send.
            // False if the library's rounding could matter, which for whole hundredths it doesn't.
            private bool FindSingleSteps(float points)
            {
                foundNodes[foundCount++] = 0;
                for (int node = 1; node < nodeCount; node++)
                {
                    float cost = nodes[node].cost;
                    if (nodes[node].terrain == Closed || cost > points + Rounding)
                    {
                        continue;
                    }
                    if (cost > points || cost != (float)((int)(cost * 100f + 0.5f) / 100f))
                    {
                        return false;
                    }
                    int place = foundCount++;
                    for (; place > 1 && Precedes(ref nodes[node], ref nodes[foundNodes[place - 1]]); place--)
                    {
                        foundNodes[place] = foundNodes[place - 1];
                    }
                    foundNodes[place] = node;
                    nodes[node].previous = 0;
                }
                return true;
            }

            private static bool Precedes(ref Node a, ref Node b) => a.cost != b.cost ? a.cost < b.cost : a.y != b.y ? a.y < b.y : a.x < b.x;

            // Gives the least that a step can cost.
            private float ReadCosts(MoveConsumption table)
            {
                consumption = table;
                try
                {
                    CopyCosts(table, table == null ? 1 : costs.Length);
                }
                catch (IndexOutOfRangeException)
                {
                    // A game's table may stop after the last terrain that it uses.
                }
                if (cheapestVersion != costsVersion || cheapestCount != costCount)
                {
                    (cheapestVersion, cheapestCount, cheapest) = (costsVersion, costCount, Impassable);
                    for (int terrain = 0; terrain < costCount; terrain++)
                    {
                        cheapest = Math.Min(cheapest, costs[terrain] > 0f ? costs[terrain] : 0f);
                    }
                }
                return cheapest;
            }

            private void CopyCosts(MoveConsumption table, int length)
            {
                float[] copy = costs;
                for (int terrain = costCount = 0; terrain < length; costCount = ++terrain)
                {
                    float cost = table == null ? 1f : table[(TerrainType)terrain];
                    if (cost != copy[terrain])
                    {
                        copy[terrain] = cost;
                        costsVersion++;
                    }
                }
            }

            [MethodImpl(MethodImplOptions.AggressiveInlining)]
            private int StepsToGoal(int x, int y) => (x > goalX ? x - goalX : goalX - x) + (y > goalY ? y - goalY : goalY - y);

            [MethodImpl(MethodImplOptions.AggressiveInlining)]
            private int StepsToGoal(ref Node node) => StepsToGoal(node.x, node.y);

            // The node's cost so far, plus the least that the rest of a path could cost. The cast makes
            // every runtime round it alike wherever it is compared.
            [MethodImpl(MethodImplOptions.AggressiveInlining)]
            private float Estimate(ref Node node) => goal == null ? node.cost : (float)(node.cost + pull * StepsToGoal(ref node));

            private float GoalCost()
            {
                int node = NodeAt(goalX, goalY);
                return node == None ? float.PositiveInfinity : nodes[node].cost;
            }

            private float LeastRimEstimate()
            {
                float least = float.PositiveInfinity;
                for (int i = 0; i < foundCount; i++)
                {
                    ref Node node = ref nodes[foundNodes[i]];
                    least = node.queued ? least : Math.Min(least, Estimate(ref node));
                }
                return least;
            }

            private bool QueueRim()
            {
                for (int i = 0; i < foundCount; i++)
                {
                    ref Node node = ref nodes[foundNodes[i]];
                    if (!node.queued && Estimate(ref node) <= bound)
                    {
                        Enqueue(foundNodes[i], false);
                    }
                }
                return firstQueued != None;
            }

            [MethodImpl(MethodImplOptions.AggressiveInlining)]
            private void Enqueue(int node, bool atFront)
            {
                nodes[node].queued = true;
                if (atFront || firstQueued == None)
                {
                    lastQueued = firstQueued == None ? node : lastQueued;
                    nodes[node].next = firstQueued;
                    firstQueued = node;
                }
                else
                {
                    nodes[node].next = None;
                    lastQueued = nodes[lastQueued].next = node;
                }
            }

            [MethodImpl(MethodImplOptions.AggressiveInlining)]
            private int Dequeue()
            {
                int node = firstQueued;
                firstQueued = nodes[node].next;
                return node;
            }

            private bool GrowAndSearch(float points)
            {
                while (outcome == Outcome.Found && firstQueued != None)
                {
                    ReadPast(Dequeue());
                }
                if (outcome == Outcome.Found && Math.Max(right - left, top - bottom) >= Qipan.TacticsLimits.MaxSide)
                {
                    outcome = Outcome.NeedsLoop;
                }
                if (outcome == Outcome.Found)
                {
                    SearchNatively(points);
                }
                return outcome == Outcome.Found;
            }

            private void ReadPast(int index)
            {
                ref Node node = ref nodes[index];
                List<CellData> adjacents = node.cell.adjacents;
                int fromX = node.x, fromY = node.y, sides = 0;
                float costHere = node.cost, estimateHere = Estimate(ref node);
                if (node.cell == goal)
                {
                    bound = Math.Min(bound, Below(costHere));
                }
                for (int i = 0, count = adjacents.Count; i < count; i++)
                {
                    CellData cell = adjacents[i];
                    Vector3Int position = cell.position;
                    int x = position.x, y = position.y, dx = x - fromX, dy = y - fromY;
                    // Anything but one step along an axis.
                    if ((uint)(dx + 1) > 2 || (uint)(dy + 1) > 2 || ((dx + dy) & 1) == 0)
                    {
                        outcome = Outcome.NeedsLoop;
                        return;
                    }
                    sides |= 1 << (2 + dx + 2 * dy);

                    int next = NodeAt(x, y);
                    if (next == None)
                    {
                        next = ReadCell(cell, x, y);
                    }
                    ref Node neighbour = ref nodes[next];
                    if (costHere + neighbour.entryCost < neighbour.cost)
                    {
                        Improve(next, costHere + neighbour.entryCost, estimateHere);
                    }
                }
                nodes[index].hasFourNeighbours = sides == 0b11011;
            }

            [MethodImpl(MethodImplOptions.AggressiveInlining)]
            private void Improve(int index, float cost, float estimateBefore)
            {
                ref Node node = ref nodes[index];
                node.cost = cost;
                float estimate = Estimate(ref node);
                if (!node.queued && estimate <= bound)
                {
                    // Steps that lose no ground go first, straight for a path's goal.
                    Enqueue(index, estimate <= estimateBefore);
                }
            }

            private int ReadCell(CellData cell, int x, int y)
            {
                int index = AddNode(cell, x, y);
                if (!cell.canMove)
                {
                    return index;
                }
                byte terrain = consumption == null ? (byte)0 : owner.TerrainOf(cell);
                if (terrain >= costCount || !(costs[terrain] >= 0f))
                {
                    Refuse(terrain);
                }
                else if (costs[terrain] < Impassable)
                {
                    nodes[index].terrain = terrain;
                    nodes[index].entryCost = costs[terrain];
                }
                return index;
            }

            private void Refuse(byte terrain)
            {
                if (terrain < costCount)
                {
                    Debug.LogError($"PathFinding: {(TerrainType)terrain} costs {costs[terrain]}, but a cost must be 0 or more.");
                    outcome = Outcome.BadCost;
                }
                else if (outcome == Outcome.Found)
                {
                    // What a missing tile or cost means is for the game's own code to say.
                    outcome = Outcome.NeedsLoop;
                }
            }

            [MethodImpl(MethodImplOptions.AggressiveInlining)]
            private int SlotOf(int x, int y) => (y & (slotRows - 1)) * slotColumns + (x & (slotColumns - 1));

            [MethodImpl(MethodImplOptions.AggressiveInlining)]
            private int NodeAt(int x, int y)
            {
                int index = slots[SlotOf(x, y)];
                ref Node node = ref nodes[index];
                return index < nodeCount && node.x == x && node.y == y ? index : None;
            }

            [MethodImpl(MethodImplOptions.AggressiveInlining)]
            private int AddNode(CellData cell, int x, int y)
            {
                if (x < left || x > right || y < bottom || y > top || nodeCount == nodes.Length)
                {
                    MakeRoom(x, y);
                }
                ref Node node = ref nodes[nodeCount];
                node.cell = cell;
                node.x = x;
                node.y = y;
                node.cost = node.entryCost = float.PositiveInfinity;
                node.terrain = Closed;
                node.queued = node.hasFourNeighbours = node.onPath = false;
                slots[SlotOf(x, y)] = nodeCount;
                return nodeCount++;
            }

            private void MakeRoom(int x, int y)
            {
                left = Math.Min(left, x);
                right = Math.Max(right, x);
                bottom = Math.Min(bottom, y);
                top = Math.Max(top, y);
                if (right - left >= slotColumns || top - bottom >= slotRows)
                {
                    slotColumns = Math.Max(slotColumns, SideFor(right - left));
                    slotRows = Math.Max(slotRows, SideFor(top - bottom));
                    slots = new int[slotColumns * slotRows];
                    for (int node = 0; node < nodeCount; node++)
                    {
                        slots[SlotOf(nodes[node].x, nodes[node].y)] = node;
                    }
                }
                if (nodeCount == nodes.Length)
                {
                    Array.Resize(ref nodes, 2 * nodeCount);
                    Array.Resize(ref found, nodes.Length);
                    Array.Resize(ref foundNodes, nodes.Length);
                }
            }

            // Sides are powers of two, so that a few boards serve every search.
            private static int SideFor(int span)
            {
                int side = 4;
                while (side <= span)
                {
                    side *= 2;
                }
                return side;
            }

            private Board BoardFor(int width, int height)
            {
                for (int i = 0; i < boards.Count; i++)
                {
                    Board board = boards[i];
                    if (board.width == width && board.terrain.Length == width * height)
                    {
                        // QipanLibrary.ReleaseAll may have taken it.
                        return board.native.IsDisposed ? boards[i] = new Board(width, height) : board;
                    }
                }
                boards.Add(new Board(width, height));
                return boards[boards.Count - 1];
            }

            private void SearchNatively(float points)
            {
                Board board = BoardFor(SideFor(right - left), SideFor(top - bottom));
                if (board.costsVersion != costsVersion)
                {
                    SendCosts(board);
                }
                byte[] terrain = board.terrain;
                terrain.AsSpan().Fill(Closed);
                for (int i = 0; i < nodeCount; i++)
                {
                    ref Node node = ref nodes[i];
                    terrain[(node.y - bottom) * board.width + node.x - left] = node.terrain;
                }
                board.native.SetTerrain(terrain);

                var mover = new Qipan.TacticsUnit { Position = new Qipan.GridPoint(nodes[0].x - left, nodes[0].y - bottom), Points = points };
                foundCount = board.native.MoveRange(mover, found).Length;
                for (int i = 0; i < foundCount; i++)
                {
                    ref Qipan.TacticsCell cell = ref found[i];
                    foundNodes[i] = slots[SlotOf(cell.X + left, cell.Y + bottom)];
                }
                for (int i = 1; i < foundCount; i++)
                {
                    ref Node node = ref nodes[foundNodes[i]];
                    node.cost = found[i].Cost;
                    node.previous = foundNodes[found[i].Previous];
                }
            }

            private void SendCosts(Board board)
            {
                // A bad cost is refused when a search meets it, and until then is on no cell of the board.
                Span<float> valid = stackalloc float[costs.Length];
                for (int terrain = 0; terrain < costs.Length; terrain++)
                {
                    valid[terrain] = costs[terrain] >= 0f ? costs[terrain] : Impassable;
                }
                board.native.SetCosts(0, valid);
                board.costsVersion = costsVersion;
            }

            private struct Node
            {
                public CellData cell;
                public int x, y, next, previous;

                // Of the best way here that is known so far, and of its last step.
                public float cost, entryCost;
                public byte terrain;
                public bool queued, hasFourNeighbours, onPath;
            }

            private sealed class Board
            {
                public readonly Qipan.TacticsBoard native;
                public readonly int width;
                public readonly byte[] terrain;
                public int costsVersion;

                public Board(int width, int height)
                {
                    this.width = width;
                    native = new Qipan.TacticsBoard(width, height);
                    terrain = new byte[width * height];
                }
            }
        }
    }
}
