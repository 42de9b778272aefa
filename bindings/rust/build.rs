//! Compiles the C library, or links the static one in `TERCEL_LIB_DIR`, and takes the list of
//! schemes from its header.

use std::path::{Path, PathBuf};
use std::{env, fs, io};

fn main() -> io::Result<()> {
    // `c` is a link to lib/ in a checkout and a copy in a package. Git for Windows makes it a file.
    let root = Path::new(if Path::new("c").is_dir() { "c" } else { "../../lib" });
    let layout_check = "src/ffi/layout.c";
    let mut build = cc::Build::new();
    build.std("c11").include(root).include(root.join("include")).file(layout_check);
    println!("cargo::rerun-if-changed={layout_check}");
    println!("cargo::rerun-if-env-changed=TERCEL_LIB_DIR");

    let list = root.join("include/tercel/schemes.def");
    println!("cargo::rerun-if-changed={}", list.display());
    let out = PathBuf::from(env::var_os("OUT_DIR").ok_or(io::ErrorKind::NotFound)?);
    fs::write(out.join("schemes.rs"), schemes(&fs::read_to_string(list)?)?)?;

    if let Some(directory) = env::var_os("TERCEL_LIB_DIR").map(PathBuf::from) {
        build.compile_intermediates();
        println!("cargo::rerun-if-changed={}", directory.join("libtercel.a").display());
        println!("cargo::rustc-link-search=native={}", directory.display());
        println!("cargo::rustc-link-lib=static=tercel");
    } else {
        // The constant-time checks cover optimised code, so debug builds get that too.
        build.opt_level(2);
        let compiler = build.get_compiler();
        let flags = root.join("flags.txt");
        for flag in fs::read_to_string(flags)?.lines() {
            if compiler.is_like_clang_cl() {
                build.flag(format!("/clang:{flag}"));
            } else if !compiler.is_like_msvc() {
                build.flag(flag);
            }
        }
        // The assembly is for a Cortex-M. Elsewhere its empty objects would switch off CET and BTI.
        let with_assembly = env::var("CARGO_CFG_TARGET_ARCH").is_ok_and(|arch| arch == "arm");
        build.files(sources(root, with_assembly)?).compile("tercel");
        println!("cargo::rerun-if-changed={}", root.display());
    }
    if env::var_os("CARGO_CFG_WINDOWS").is_some() {
        println!("cargo::rustc-link-lib=bcrypt");
    }
    Ok(())
}

/// A call of the macro `schemes!`, with an entry for each `X(...)` line.
fn schemes(list: &str) -> io::Result<String> {
    let mut entries = String::new();
    for line in list.lines().filter_map(|line| line.trim_start().strip_prefix("X(")) {
        let columns: Vec<_> = line.split([',', ')']).map(str::trim).collect();
        let [constant, number, name, _, logn, key_hash, _, compressed, ..] = columns[..] else {
            return Err(io::Error::other(format!("schemes.def: too few columns in {line}")));
        };
        let variant = camel_case(constant.trim_start_matches("TERCEL_"));
        entries += &format!("{variant} = {number} => {name}, {logn}, {key_hash}, {compressed};\n");
    }
    Ok(format!("schemes! {{\n{entries}}}\n"))
}

/// FN_DSA_PRE1_512 becomes FnDsaPre1_512: an underscore stays only between digits.
fn camel_case(constant: &str) -> String {
    let is_digit = |c: char| c.is_ascii_digit();
    constant.split('_').filter(|word| !word.is_empty()).fold(String::new(), |name, word| {
        let gap = if name.ends_with(is_digit) && word.starts_with(is_digit) { "_" } else { "" };
        format!("{name}{gap}{}{}", &word[..1], word[1..].to_lowercase())
    })
}

fn sources(directory: &Path, with_assembly: bool) -> io::Result<Vec<PathBuf>> {
    let mut found = Vec::new();
    for entry in fs::read_dir(directory)? {
        let path = entry?.path();
        if path.is_dir() {
            found.extend(sources(&path, with_assembly)?);
        } else if path.extension().is_some_and(|kind| kind == "c" || with_assembly && kind == "S") {
            found.push(path);
        }
    }
    found.sort();
    Ok(found)
}
