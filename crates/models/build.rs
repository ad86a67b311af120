//! Builds llama.cpp's CPU kernels once for each level of vector instructions, for `local/kernels.rs` to embed.

use std::env::var;
use std::fs;
use std::path::{Path, PathBuf};

/// AVX, AVX2, AVX-VNNI, AVX-512, and AVX-512 with VNNI. The later levels add nothing for quantised weights.
const LEVELS: [&str; 5] = ["sandybridge", "haswell", "alderlake", "skylakex", "icelake"];

fn main() -> Result<(), Box<dyn std::error::Error>> {
    println!("cargo::rerun-if-changed=build.rs");
    let out = PathBuf::from(var("OUT_DIR")?);
    // Only their CMake cache tells how the bindings were built, and from which source.
    let cache = fs::read_to_string(Path::new(&var("DEP_LLAMA_ROOT")?).join("build/CMakeCache.txt"))?;
    let setting = |name: &str| cache.lines().find_map(|line| line.strip_prefix(name));
    println!("cargo::rustc-env=LINKED_AVX2={}", setting("GGML_AVX2:BOOL=").unwrap_or("OFF"));
    let mut entries = String::new();
    if var("CARGO_CFG_TARGET_ARCH")? == "x86_64" {
        let folder = out.join("kernels");
        build(
            Path::new(setting("CMAKE_HOME_DIRECTORY:INTERNAL=").ok_or("llama.cpp's source was not found")?),
            &folder,
        );
        for file in fs::read_dir(folder)? {
            let file = file?;
            entries += &format!("({:?}, include_bytes!({:?})),", file.file_name(), file.path());
        }
    }
    Ok(fs::write(out.join("kernels.rs"), format!("&[{entries}]"))?)
}

fn build(source: &Path, folder: &Path) {
    let mut config = cmake::Config::new(source);
    config.profile("Release").always_configure(false);
    for option in ["BUILD_SHARED_LIBS", "GGML_BACKEND_DL", "GGML_CPU_ALL_VARIANTS"] {
        config.define(option, "ON");
    }
    for option in ["COMMON", "TESTS", "TOOLS", "EXAMPLES", "SERVER", "APP"] {
        config.define(format!("LLAMA_BUILD_{option}"), "OFF");
    }
    config
        .define("GGML_NATIVE", "OFF")
        .define("GGML_METAL", "OFF")
        .define("CMAKE_SKIP_RPATH", "ON")
        .define("CMAKE_PLATFORM_NO_VERSIONED_SONAME", "ON")
        .define("CMAKE_LIBRARY_OUTPUT_DIRECTORY_RELEASE", folder)
        .define("CMAKE_RUNTIME_OUTPUT_DIRECTORY_RELEASE", folder);
    for level in LEVELS {
        config.build_target(&format!("ggml-cpu-{level}")).build();
    }
}
