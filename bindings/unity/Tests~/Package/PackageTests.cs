using System.IO;
using System.Linq;
using System.Reflection;
using System.Text.RegularExpressions;

static class PackageTests
{
    const string MetaTool = Host.Package + "/Tools~/meta.sh";

    [Test]
    static void EveryAssetHasItsMeta() => Host.Succeed(MetaTool, "check", Host.Package);

    [Test]
    static void EachPlugInIsEnabledForItsPlatformAlone()
    {
        (string Path, string Platforms, string Setting)[] plugIns =
        {
            ("Linux/x86_64/libqipan.so", "Editor Linux64", "OS: Linux"),
            ("Windows/x86_64/qipan.dll", "Editor Win64", "OS: Windows"),
            ("macOS/libqipan.dylib", "Editor OSXUniversal", "CPU: AnyCPU"),
            ("iOS/libqipan.a", "iOS", "CPU: ARM64"),
            ("WebGL/libqipan.a", "WebGL", "PluginImporter"),
            ("Android/arm64-v8a/libqipan.so", "Android", "Is16KbAligned: true"),
        };
        string staging = Path.Combine(Host.Output, $"staging-{Host.Runtime}");
        if (Directory.Exists(staging)) Directory.Delete(staging, true);
        foreach (var (path, platforms, setting) in plugIns)
        {
            string binary = $"{staging}/Plugins/{path}";
            Directory.CreateDirectory(Path.GetDirectoryName(binary));
            File.WriteAllText(binary, "");
            Host.Succeed(MetaTool, "write", staging);
            string meta = File.ReadAllText(binary + ".meta");
            Assert.Same(platforms.Split(' '), Regex.Matches(meta, @"(\w+)\s+second:\s+enabled: 1").Select(match => match.Groups[1].Value));
            Assert.Contains(setting, meta);
        }
        Host.Succeed(MetaTool, "check", staging);
        File.WriteAllText($"{staging}/New.cs", "");
        Assert.Contains("New.cs has no .meta", Assert.Throws<System.Exception>(() => Host.Succeed(MetaTool, "check", staging)).Message);
    }

    [Test]
    static void TheVersionIsTheCrates()
    {
        string version = Regex.Match(File.ReadAllText("Cargo.toml"), "^version = \"(.+)\"", RegexOptions.Multiline).Groups[1].Value;
        Assert.Contains($"\"version\": \"{version}\"", File.ReadAllText($"{Host.Package}/package.json"));
    }

    [Test]
    static void TheSnippetsInTheDocsRun()
    {
        MethodInfo[] snippets = Assembly.LoadFrom(Path.Combine(Host.Output, "Docs.dll")).GetTypes()
            .Where(type => type.Name == "Snippet").Select(type => type.GetMethod("Run")).ToArray();
        Assert.True(snippets.Length > 0, "there are snippets");
        TextWriter console = System.Console.Out;
        System.Console.SetOut(TextWriter.Null);
        try
        {
            foreach (MethodInfo snippet in snippets) snippet.Invoke(null, null);
        }
        finally
        {
            System.Console.SetOut(console);
        }
    }
}
