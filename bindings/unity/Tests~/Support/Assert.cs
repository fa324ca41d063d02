using System;
using System.Collections.Generic;
using System.Linq;
using Qipan;

static class Assert
{
    public static void True(bool condition, string what = "the condition")
    {
        if (!condition) throw new Exception($"{what}: not so");
    }

    public static void Equal<T>(T expected, T actual, string what = "value")
    {
        if (!EqualityComparer<T>.Default.Equals(expected, actual)) throw new Exception($"{what}: expected {expected}, got {actual}");
    }

    public static void Near(double expected, double actual, string what = "value")
    {
        if (!(Math.Abs(expected - actual) <= 1e-3)) throw new Exception($"{what}: expected {expected}, got {actual}");
    }

    public static void Same<T>(IEnumerable<T> expected, IEnumerable<T> actual, string what = "list")
    {
        if (!expected.SequenceEqual(actual))
        {
            throw new Exception($"{what}: expected [{string.Join(", ", expected)}], got [{string.Join(", ", actual)}]");
        }
    }

    public static void SameSet<T>(IEnumerable<T> expected, IEnumerable<T> actual, string what = "set")
    {
        Same(expected.OrderBy(item => item), actual.OrderBy(item => item), what);
    }

    public static void Contains(string part, string text) => True(text.Contains(part), $"\"{text}\" contains \"{part}\"");

    public static T Throws<T>(Action action) where T : Exception
    {
        try
        {
            action();
        }
        catch (T expected)
        {
            return expected;
        }
        throw new Exception($"no {typeof(T).Name} was thrown");
    }

    public static void Refused(QipanStatus status, Action action, string cause = "")
    {
        QipanException failure = Throws<QipanException>(action);
        Equal(status, failure.Status, failure.Message);
        Contains(cause, failure.Message);
    }

    public static void Logged(string part)
    {
        Contains(part, string.Join("\n", UnityEngine.Debug.Errors));
        UnityEngine.Debug.Errors.Clear();
    }

    public static void AllocatesNothing(Action action, string what)
    {
        action();
        long before = GC.GetAllocatedBytesForCurrentThread();
        for (int i = 0; i < 100; i++) action();
        Equal(0, GC.GetAllocatedBytesForCurrentThread() - before, $"bytes allocated by {what}");
    }
}
