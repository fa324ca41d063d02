using System;
using System.Linq;
using System.Reflection;

/// <summary>Marks a static method as a test. NUnit would need a package feed, and two runners.</summary>
[AttributeUsage(AttributeTargets.Method)]
sealed class TestAttribute : Attribute { }

static class Program
{
    /// <summary>Runs the tests whose names contain the argument, or one of the other jobs.</summary>
    static int Main(string[] arguments)
    {
        string argument = arguments.FirstOrDefault() ?? "";
        switch (argument)
        {
            case "--bench":
                Benchmarks.Run();
                return 0;
            case "--baseline":
                SurfaceTests.WriteBaseline();
                return 0;
            case "--load":
                return LoadingTests.TryToLoad();
        }

        MethodInfo[] tests = typeof(Program).Assembly.GetTypes()
            .SelectMany(type => type.GetMethods(BindingFlags.Static | BindingFlags.NonPublic))
            .Where(method => method.IsDefined(typeof(TestAttribute)) && Name(method).Contains(argument))
            .OrderBy(Name, StringComparer.Ordinal)
            .ToArray();
        int failures = tests.Count(test => !Passes(test));
        Console.WriteLine($"C# on {Host.Runtime}: {tests.Length - failures} passed, {failures} failed");
        return failures == 0 && tests.Length > 0 ? 0 : 1;
    }

    static string Name(MethodInfo test) => $"{test.DeclaringType.Name}.{test.Name}";

    static bool Passes(MethodInfo test)
    {
        try
        {
            UnityEngine.Debug.Errors.Clear();
            test.Invoke(null, null);
            Assert.Same(new string[0], UnityEngine.Debug.Errors, "errors logged");
            return true;
        }
        catch (Exception failure)
        {
            Console.WriteLine($"FAILED {Name(test)}: {(failure as TargetInvocationException)?.InnerException ?? failure}\n");
            return false;
        }
    }
}
