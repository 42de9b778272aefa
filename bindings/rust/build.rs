//! Compiles the C library, or links the static one in `TERCEL_LIB_DIR`.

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

    if let Some(directory) = env::var_os("TERCEL_LIB_DIR").map(PathBuf::from) {
        build.compile_intermediates();
        println!("cargo::rerun-if-changed={}", directory.join("libtercel.a").display());
        println!("cargo::rustc-link-search=native={}", directory.display());
        println!("cargo::rustc-link-lib=static=tercel");
    } else {
        // The constant-time checks cover optimised code, so debug builds get that too.
        build.opt_level(2);
        let gnu_like = !build.get_compiler().is_like_msvc();
        if gnu_like {
            build.flags(["-ffp-contract=off", "-fno-strict-aliasing"]);
        }
        build.files(sources(root, gnu_like)?).compile("tercel");
        println!("cargo::rerun-if-changed={}", root.display());
    }
    if env::var_os("CARGO_CFG_WINDOWS").is_some() {
        println!("cargo::rustc-link-lib=bcrypt");
    }
    Ok(())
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
