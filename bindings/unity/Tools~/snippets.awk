# Turns the ```csharp fences of Markdown files into one C# file, each in a namespace of its own.
# A fence holds either whole types or statements, which become a `Snippet.Run` for the tests to call.

/^```(csharp|cs|c#)$/ {
    inside = 1
    types = 0
    usings = body = ""
    first = FNR + 1
    next
}

inside && /^```$/ {
    inside = 0
    printf "namespace Docs.Fence%d {\n%s", ++fences, usings
    if (!types) print "public static class Snippet { public static void Run() {"
    printf "#line %d \"%s\"\n%s#line default\n", first, FILENAME, body
    print types ? "}" : "} } }"
    next
}

inside && /^using (static |[A-Z][A-Za-z]* = )?[A-Z][A-Za-z_.]*;$/ {
    usings = usings $0 "\n"
    body = body "\n"
    next
}

inside {
    if (/^public ([a-z]+ )*(class|struct) /) types = 1
    body = body $0 "\n"
}
