//! Compiles the parts of the C library that the features ask for, or links the static one in
//! `TERCEL_LIB_DIR`.

use std::env;
use std::path::{Path, PathBuf};

fn main() {
    let root = Path::new(if Path::new("c").is_dir() { "c" } else { "../../lib" });
    println!("cargo::rerun-if-env-changed=TERCEL_LIB_DIR");
    if let Ok(directory) = env::var("TERCEL_LIB_DIR") {
        println!("cargo::rerun-if-changed={directory}/libtercel.a");
        println!("cargo::rustc-link-search=native={directory}");
        println!("cargo::rustc-link-lib=static=tercel");
        return;
    }
    let has = |feature: &str| env::var_os(format!("CARGO_FEATURE_{feature}")).is_some();
    let switches = [
        // A host build stays whole, since it may share a program with the crate `tercel`.
        ("TERCEL_NO_KEYGEN", is_bare_metal()),
        ("TERCEL_NO_SIGN", is_bare_metal() && !has("SIGN")),
        ("TERCEL_ALLOW_VARIABLE_TIME_MULTIPLY", has("ALLOW_VARIABLE_TIME_MULTIPLY")),
    ];
    let mut build = cc::Build::new();
    for (name, _) in switches.iter().filter(|(_, on)| *on) {
        build.define(name, None);
    }
    // The checks of stack and timing cover optimised code, so debug builds get that too.
    build.std("c11").opt_level_str("s").include(root).include(root.join("include"));
    build.files(sources(root)).compile("tercel");
    println!("cargo::rerun-if-changed={}", root.display());
}

fn is_bare_metal() -> bool {
    env::var("CARGO_CFG_TARGET_OS").is_ok_and(|system| system == "none")
}

fn sources(path: &Path) -> Vec<PathBuf> {
    match path.read_dir() {
        Ok(entries) => {
            let mut found: Vec<_> = entries.flatten().flat_map(|it| sources(&it.path())).collect();
            found.sort();
            found
        }
        Err(_) if path.extension().is_some_and(|kind| kind == "c" || kind == "S") => {
            vec![path.into()]
        }
        Err(_) => Vec::new(),
    }
}
