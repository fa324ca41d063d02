using System.Collections.Generic;

// The fields of data/original/cases.json and bench.json.

public class RecordedMap
{
    public string id;
    public int[] origin;
    public string[] rows;
    public Dictionary<string, float> costs;
    public int[][] occupied;
}

public class RecordedCase : RecordedMap
{
    public int? max_steps;
    public RecordedQuery[] before;
    public RecordedQuery query;
    public RecordedAnswer original, rev2019;
    public RecordedCheck check;
}

public class RecordedBench : RecordedMap
{
    public RecordedRun[] runs;
}

public class RecordedRun
{
    public RecordedQuery query;
    public bool ok;
}

public class RecordedQuery
{
    public string op;
    public int[] start, end;
    public float points;
    public int min, max;
    public bool use_end_cell;
}

public class RecordedAnswer
{
    public bool ok;
    public int? steps;
    public int[][] cells, attack_cells;
    public float[] g;
    public int[] previous;
}

public class RecordedCheck
{
    public bool correct, reachable, rounding_sensitive;
    public float best_cost;
    public float[][] right;
}
