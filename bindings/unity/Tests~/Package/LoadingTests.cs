using System;
using System.IO;
using Qipan;

/// <summary>What a user is told when the native library is wrong. Each try needs a process of its own.</summary>
static class LoadingTests
{
    public static int TryToLoad()
    {
        Console.WriteLine(Assert.Throws<DllNotFoundException>(() => new TacticsBoard(1, 1)).Message);
        Console.WriteLine(Assert.Throws<DllNotFoundException>(() => new XiangqiBoard()).Message);
        // Finalizers run on the half-made boards.
        GC.Collect();
        GC.WaitForPendingFinalizers();
        return 0;
    }

    [Test]
    static void AMissingLibrarySaysWhatToDo() => Assert.Contains("can't be loaded. In Unity, install", LoadFrom(Folder("missing")));

    [Test]
    static void AnOldLibraryIsRefused()
    {
        string folder = Folder("old");
        File.WriteAllText($"{folder}/old.c", "unsigned qipan_abi_version(void) { return 0; }");
        Host.Succeed("cc", "-shared", "-fPIC", $"{folder}/old.c", "-o", $"{folder}/libqipan.so");
        Assert.Contains("has ABI version 0", LoadFrom(folder));
    }

    static string Folder(string name) => Directory.CreateDirectory(Path.Combine(Host.Output, $"{name}-{Host.Runtime}")).FullName;

    static string LoadFrom(string folder)
    {
        return Host.Succeed("env", $"LD_LIBRARY_PATH={folder}", $"{Host.Package}/Tools~/run.sh", Host.Runtime, typeof(Host).Assembly.Location, "--load");
    }
}
