//! Telling what tools build and install from the files of the solver's own.
//!
//! A build may stay from one run to the next. To miss one only costs time, while a cached input
//! that stayed would make a right solver wrong, so these rules name only what is sure.

use std::ffi::OsStr;
use std::fs::File;
use std::io::Read;
use std::path::Path;

use super::disk;

/// The endings of compiled code.
const PRODUCTS: &str = "a beam class cmi cmo cmx dll dylib exe gch hi jar o pch pyc rlib so";

/// The files in which a tool records what it has installed.
const RECORDS: [&str; 4] = ["Cargo.lock", "uv.lock", "pyvenv.cfg", "package-lock.json"];

/// The folders whose names only a build tool uses.
const FOLDERS: &str = ".build .dart_tool .gradle .lake .stack-work .zig-cache _build \
    dist-newstyle nimcache zig-cache zig-out";

/// The folders with common names, each with how the names of the files end that make it a tool's.
const FOLDERS_BESIDE: [(&str, &[&str]); 4] = [
    ("target", &["pom.xml", "build.sbt", "project.clj"]),
    ("build", &["build.gradle", "build.gradle.kts", "gleam.toml"]),
    ("bin", &[".csproj", ".fsproj"]),
    ("obj", &[".csproj", ".fsproj"]),
];

/// The folders of a Python environment that hold its programs and packages.
pub const INSTALLED: [&str; 5] = ["bin", "lib", "lib64", "Lib", "Scripts"];

pub fn is_environment(folder: &Path) -> bool {
    folder.join("pyvenv.cfg").exists()
}

/// Installed packages, which are large and do not look beside themselves for an input.
pub fn is_dependencies(folder: &Path) -> bool {
    folder.ends_with("node_modules") || is_environment(folder)
}

/// Output such as Cargo's `target`, which is too large to copy, and which its tool can make again.
pub fn is_build_cache(folder: &Path) -> bool {
    folder.join("CACHEDIR.TAG").exists()
        || (folder.ends_with("target") && folder.with_file_name("Cargo.toml").exists())
}

fn is_among(name: Option<&OsStr>, names: &str) -> bool {
    names.split_whitespace().any(|it| name == Some(it.as_ref()))
}

/// Whether all that is in a folder is a tool's.
pub fn is_build_folder(folder: &Path) -> bool {
    let Some(parent) = folder.parent() else { return false };
    let is_beside = |ends: &[&str]| {
        disk::entries(parent).any(|it| ends.iter().any(|end| it.to_string_lossy().ends_with(end)))
    };
    is_among(folder.file_name(), FOLDERS)
        || FOLDERS_BESIDE.iter().any(|(name, ends)| folder.ends_with(name) && is_beside(ends))
        || (INSTALLED.iter().any(|name| folder.ends_with(name)) && is_environment(parent))
        || (parent.ends_with("node_modules") && !folder.ends_with(".cache"))
        || (folder.join("CMakeCache.txt").exists() && !folder.join("CMakeLists.txt").exists())
}

pub fn is_build_product(file: &Path) -> bool {
    let is_program = || {
        // A core dump starts as a program does.
        #[cfg(unix)]
        if !file.metadata().is_ok_and(|it| std::os::unix::fs::MetadataExt::mode(&it) & 0o100 != 0) {
            return false;
        }
        let mut start = [0; 4];
        let is_read = File::open(file).and_then(|mut it| it.read_exact(&mut start)).is_ok();
        // Linux's and macOS's.
        is_read && matches!(&start, b"\x7fELF" | b"\xcf\xfa\xed\xfe")
    };
    is_among(file.extension(), PRODUCTS)
        || RECORDS.iter().any(|name| file.ends_with(name))
        || is_program()
}
