//! The raw C# externs.

use crate::Result;
use crate::sources::Source;

pub const PATH: &str = "bindings/unity/Runtime/Native/NativeMethods.g.cs";

pub fn generate(sources: &[Source]) -> Result<String> {
    let builder = sources
        .iter()
        .fold(csbindgen::Builder::default(), |builder, source| {
            builder.input_extern_file(&source.path)
        })
        .csharp_dll_name("qipan")
        .csharp_namespace("Qipan.Native");
    // csbindgen can only write to a file.
    let file = std::env::temp_dir().join(format!("qipan-externs-{}.cs", std::process::id()));
    builder.generate_csharp_file(&file)?;
    let text = std::fs::read_to_string(&file)?;
    std::fs::remove_file(file)?;
    Ok(text)
}
