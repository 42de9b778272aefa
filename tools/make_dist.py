"""Build a whole release into build/dist, with Zig as the C compiler and linker of every platform.

`make dist` runs it, after building the npm package. docs/guide/install.md describes it.
"""

import argparse
import os
import shutil
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / "build/venv/bin"
PINNED_RUST = ROOT / "build/env/rust/bin"
GLIBC = "2.17"


class Platform(NamedTuple):
    system: str  # as CMake names it
    processor: str
    zig: str
    rust: str


PLATFORMS = {
    "linux-x86_64": Platform("Linux", "x86_64", f"linux-gnu.{GLIBC}", "unknown-linux-gnu"),
    "linux-aarch64": Platform("Linux", "aarch64", f"linux-gnu.{GLIBC}", "unknown-linux-gnu"),
    "macos-x86_64": Platform("Darwin", "x86_64", "macos.11.0", "apple-darwin"),
    "macos-aarch64": Platform("Darwin", "aarch64", "macos.11.0", "apple-darwin"),
    "windows-x86_64": Platform("Windows", "x86_64", "windows-gnu", "pc-windows-gnullvm"),
}


def run(*command: str | Path, **variables: str) -> str:
    """Shows the command's output only if it fails."""
    environment = os.environ | {"PATH": f"{VENV}:{os.environ['PATH']}"} | variables
    done = subprocess.run(command, cwd=ROOT, env=environment, capture_output=True, text=True)
    if done.returncode != 0:
        sys.exit(f"{done.stdout}{done.stderr}failed: {' '.join(map(str, command))}")
    return done.stdout.strip()


def windows_wheel_linker(work: Path) -> dict[str, str]:
    """With `--zig`, maturin would export PyInit_tercel._native, which is not the module's name."""
    exports, compiler, linker = work / "wheel.def", work / "wheel-cc", work / "wheel-linker"
    exports.write_text("LIBRARY _native\nEXPORTS\nPyInit__native\n")
    zig = f'"{VENV}/cargo-zigbuild" zig cc -- -target x86_64-windows-gnu'
    for script, more in {compiler: "", linker: f'"{exports}"'}.items():
        script.write_text(f'#!/bin/sh\nexec {zig} "$@" {more}\n')
        script.chmod(0o755)
    return {
        "CC_x86_64_pc_windows_gnullvm": str(compiler),
        "AR_x86_64_pc_windows_gnullvm": str(work / "c/zig-ar"),
        "CARGO_TARGET_X86_64_PC_WINDOWS_GNULLVM_LINKER": str(linker),
        "ZIG_COMMAND": f"{VENV}/python -m ziglang",
    }


class Release:
    def __init__(self, version: str, quick: bool) -> None:
        self.name = f"tercel-{version}"
        self.out = ROOT / "build" / ("dist-quick" if quick else "dist")
        self.work = self.out.with_name(f"{self.out.name}-work")
        self.natives = self.work / "natives"
        self.level = "0" if quick else "2"
        self.jdk = run("tools/find_jdk.sh")
        for folder in (self.out, self.natives):
            shutil.rmtree(folder, ignore_errors=True)
            folder.mkdir(parents=True)

    def cmake(self, platform: Platform, source: str, build: Path, prefix: Path, *more: str) -> None:
        """CMake takes each tool as one program, so Zig's get a script each."""
        target = f"-target {platform.processor}-{platform.zig} -fno-sanitize=undefined -g0"
        build.mkdir(parents=True, exist_ok=True)
        settings = {
            "SYSTEM_NAME": platform.system,
            "SYSTEM_PROCESSOR": platform.processor,
            "BUILD_TYPE": "Release",
            "C_FLAGS_RELEASE": f"-O{self.level}",
            "INSTALL_LIBDIR": "lib",
            "INSTALL_NAME_TOOL": "true",
            "BUILD_WITH_INSTALL_NAME_DIR": "ON",
        }
        for name, words in {"C_COMPILER": f"cc {target}", "AR": "ar", "RANLIB": "ranlib"}.items():
            script = build / f"zig-{words.split()[0]}"
            script.write_text(f'#!/bin/sh\nexec "{VENV}/python" -m ziglang {words} "$@"\n')
            script.chmod(0o755)
            settings[name] = str(script)
        options = [f"-DCMAKE_{name}={value}" for name, value in settings.items()]
        run("cmake", "-S", source, "-B", build, *options, *more, CFLAGS="")
        run("cmake", "--build", build, "--parallel", os.environ.get("JOBS", "2"))
        run("cmake", "--install", build, "--prefix", prefix)

    def rust_variables(self, triple: str, library: Path) -> dict[str, str]:
        """Where the usual Rust lacks the target, the pinned one compiles its standard library."""
        variables = {
            "TERCEL_LIB_DIR": str(library),
            "CARGO_TARGET_DIR": str(self.work / "cargo"),
            "CARGO_BUILD_BUILD_DIR": str(self.work / "cargo"),
            "CARGO_PROFILE_RELEASE_STRIP": "debuginfo",
            "MACOSX_DEPLOYMENT_TARGET": "11.0",
            "CFLAGS": "",
        }
        if self.level == "0":
            variables["CARGO_PROFILE_RELEASE_OPT_LEVEL"] = "0"
        if not Path(run("rustc", "--print=target-libdir", f"--target={triple}")).is_dir():
            variables["PATH"] = f"{PINNED_RUST}:{VENV}:{os.environ['PATH']}"
            variables["CARGO_TARGET_X86_64_UNKNOWN_LINUX_GNU_LINKER"] = "cc"
            variables |= {"RUSTC_BOOTSTRAP": "1", "CARGO_UNSTABLE_BUILD_STD": "std"}
            # On Windows, Zig links its own compiler_builtins, so no crate may borrow from Rust's.
            variables["RUSTFLAGS"] = "-Zshare-generics=no"
        return variables

    def build_for(self, name: str) -> None:
        platform, work = PLATFORMS[name], self.work / name
        library, tool = work / f"lib{self.name}-{name}", work / f"{self.name}-{name}"
        for folder in (library, tool):
            shutil.rmtree(folder, ignore_errors=True)
            folder.mkdir(parents=True)
            shutil.copy(ROOT / "LICENSE", folder)

        self.cmake(platform, ".", work / "c", library)
        archive = f"-DTERCEL_ARCHIVE={work}/c/libtercel.a"
        self.cmake(platform, "bindings/pqclean", work / "pqclean", library, archive)
        jdk = f"-DJDK={self.jdk}"
        self.cmake(platform, "bindings/java/native", work / "jni", self.natives, archive, jdk)

        triple, is_linux = f"{platform.processor}-{platform.rust}", platform.system == "Linux"
        variables = self.rust_variables(triple, work / "c")
        common = "--release", "--locked", "--target"
        oldest = f"{triple}.{GLIBC}" if is_linux else triple
        run("cargo", "zigbuild", "--package=tercel-cli", *common, oldest, **variables)
        program = "tercel.exe" if platform.system == "Windows" else "tercel"
        shutil.copy(self.work / "cargo" / triple / "release" / program, tool)
        options = ["--zig", "--compatibility=manylinux2014"] if is_linux else ["--zig"]
        if platform.system == "Windows":
            options, variables = [], variables | windows_wheel_linker(work)
        run("maturin", "build", *options, "--out", self.out, *common, triple, **variables)

        kind = "zip" if platform.system == "Windows" else "gztar"
        for folder in (library, tool):
            shutil.make_archive(str(self.out / folder.name), kind, work, folder.name)

    def build_for_all(self) -> None:
        """What serves every platform. The jar takes the JNI libraries that have been built."""
        source = self.out / f"{self.name}-source.tar.gz"
        run("git", "archive", f"--prefix={self.name}/", "-o", source, "HEAD")
        run("maturin", "sdist", "--out", self.out)
        run("npm", "pack", "--ignore-scripts", "--pack-destination", self.out)

        cargo = "cargo", "package", "--locked", "--no-verify", "--allow-dirty", "--package=tercel"
        run(*cargo, "--target-dir", self.work / "cargo")
        shutil.copy(self.work / f"cargo/package/{self.name}.crate", self.out)

        built = self.work / "maven"
        shutil.rmtree(built, ignore_errors=True)
        settings = "exec.skip", "maven.test.skip", f"tercel.natives={self.natives}"
        options = [f"-D{setting}" for setting in (*settings, f"tercel.build={built}")]
        run("mvn", "-B", "-o", "--file=bindings/java", *options, "package", JAVA_HOME=self.jdk)
        shutil.copy(built / f"{self.name}.jar", self.out)
        shutil.copy(ROOT / "bindings/java/pom.xml", self.out / f"{self.name}.pom")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("version")
    parser.add_argument("--platforms", nargs="+", choices=PLATFORMS, default=list(PLATFORMS))
    parser.add_argument(
        "--quick",
        action="store_true",
        help="for tests: optimise nothing, and write build/dist-quick",
    )
    arguments = parser.parse_args()

    release = Release(arguments.version, arguments.quick)
    for name in arguments.platforms:
        print(f"building for {name}", flush=True)
        release.build_for(name)
    release.build_for_all()
    print(*sorted(path.name for path in release.out.iterdir()), sep="\n")


if __name__ == "__main__":
    main()
