//! The files that each version wrote, which every later version must open.

use std::fs;
use std::path::Path;

use crate::Folder;

#[test]
fn files_of_every_version_still_open() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../tests/fixtures");
    assert!(root.join(env!("CARGO_PKG_VERSION")).is_dir(), "run tests/fixtures/write.sh");
    let folder = Folder::new();
    for version in fs::read_dir(root).unwrap().map(|it| it.unwrap().path()).filter(|it| it.is_dir())
    {
        let run = |line: String| {
            folder.ok(&format!(
                "cd '{}' && TERCEL_PASSPHRASE=fixture tercel {line}",
                version.display()
            ))
        };
        let index = fs::read_to_string(version.join("index.tsv")).unwrap();
        assert_eq!(index.lines().count(), fs::read_dir(&version).unwrap().count() - 2);
        for line in index.lines() {
            match line.split('\t').collect::<Vec<_>>()[..] {
                [file, "key", scheme, fingerprint] => {
                    let facts = &run(format!("inspect --json {file}")).json()[0];
                    assert_eq!(
                        [&facts["scheme"], &facts["fingerprint"]],
                        [scheme, fingerprint],
                        "{file}"
                    );
                }
                [file, "signature", scheme, options] => {
                    run(format!("verify -p {scheme}.pub -s {file} {options} message"));
                    if scheme.starts_with("falcon-det-") {
                        let again = run(format!("sign -k {scheme}.key -o - {options} message"));
                        assert_eq!(again.stdout, fs::read(version.join(file)).unwrap());
                    }
                }
                [file, "envelope", scheme, _] => drop(run(format!("check -p {scheme}.pub {file}"))),
                _ => panic!("{line}"),
            }
        }
    }
}

/// The folder of fixtures of 0.2.0 has no envelope, so this one is kept apart. That release wrote it.
#[test]
fn an_envelope_of_0_2_0_still_checks() {
    let cli = env!("CARGO_MANIFEST_DIR");
    let keys = ["falcon-512", "fn-dsa-pre1-1024"]
        .map(|scheme| format!("-p '{cli}/../tests/fixtures/0.2.0/{scheme}.pub'"));
    let envelope = format!("'{cli}/tests/envelopes/0.2.0/release.json'");
    Folder::new().ok(&format!("tercel check --exact --threshold 2 {} {envelope}", keys.join(" ")));
}
