//! No input is written over, no stream is misread, and no secret is printed.

use std::fs;
use std::os::unix::fs::MetadataExt;

use crate::Folder;

#[test]
fn no_spelling_of_an_input_is_written_over() {
    let folder = Folder::new();
    folder.ok("ln -s k.key linked.sig; ln k.key hard; cp k.key copy; echo x > linked; echo phrase > p.key");
    folder.ok("tercel sign -k k.key m && tercel convert to-signed-message m -o sm; ln -s . here");
    let contents =
        || folder.names().iter().map(|it| fs::read(folder.path(it)).ok()).collect::<Vec<_>>();
    let before = contents();
    for (line, words) in [
        ("sign -k k.key -f -o k.key m", "this is the private key"),
        ("sign -k k.key -f -o here/k.key m", "this is the private key"),
        ("sign -k k.key -f -o hard m", "this is the private key"),
        ("sign -k k.key -f m linked", "linked.sig: this is the private key"),
        ("sign -k - -f -o k.key m < k.key", "this is the private key"),
        ("sign -k k.key -o - m >> k.key", "this is the private key"),
        ("sign -k k.key -f -o copy m", "is a private key"),
        ("sign -k k.key -f -o m - < m", "this is a file being signed"),
        ("sign -k k.key --passphrase-file p.key -f -o p.key m", "this is the passphrase file"),
        ("attest -k k.key -f -o k.key m", "this is the private key"),
        ("attest -k k.key -f -o m m", "this is a file being attested"),
        ("attest -k k.key -f -o m .", "this is a file being attested"),
        ("keygen --passphrase-file p.key -f -o p", "this is the passphrase file"),
        ("keygen --no-passphrase --seed-file k.pub -f -o k", "this is the seed"),
        ("convert key k.key --new-passphrase-file p.key -f -o p.key", "new passphrase's file"),
        ("convert key - --public -f -o k.key < k.key", "would replace the private key"),
        ("convert to-signed-message m -f -o m.sig", "this is the signature"),
        ("convert from-signed-message sm -f -o x -s sm", "this is the input"),
        ("convert from-signed-message sm -o x -s here/x", "need a file each"),
        ("convert from-signed-message sm -o - -s /dev/stdout", "need a file each"),
    ] {
        folder.fails(&format!("tercel {line}"), 2, words);
    }
    assert_eq!(contents(), before);
    folder.fails("ln -s m.sig k.pub.sig; tercel sign -k k.key m k.pub", 2, "need a file each");
    folder.fails(
        "cp m n.key; ln -s n.key n.pub; tercel keygen -f --no-passphrase -o n",
        2,
        "a file each",
    );
    assert_eq!(folder.ok("tercel sign -k k.key m ./m here/m").text().lines().count(), 1);
}

#[test]
fn standard_input_has_one_reader_under_any_name() {
    let folder = Folder::new();
    folder.ok("TERCEL_PASSPHRASE=message tercel keygen -o e; ln -s /dev/stdin in");
    for name in ["-", "/dev/stdin", "/dev/fd/0", "in"] {
        let line = format!("tercel sign -k e.key --passphrase-file {name} -o s -");
        folder.fails(&format!("cat m | {line}"), 2, "standard input can be read only once");
        folder.fails(&format!("{line} < m"), 2, "standard input can be read only once");
        folder.fails(&format!("cat k.pub | tercel verify -p {name} -s s -"), 2, "only once");
    }
    assert!(!folder.path("s").exists());
    folder.ok("tercel sign -k k.key k.pub && tercel verify -p k.pub -s k.pub.sig - < k.pub");
}

#[test]
fn a_signature_has_standard_output_to_itself() {
    let folder = Folder::new();
    for name in ["/dev/fd/1", "/dev/stdout", "out"] {
        let sign = format!("ln -sf /dev/stdout out; tercel sign -k k.key --format ct -o {name} m");
        assert_eq!(folder.ok(&sign).stdout.len(), 809);
        folder.ok(&format!("{sign} --json > s"));
        assert_eq!(folder.read("s").len(), 809);
    }
}

#[test]
fn closed_streams_are_not_empty_ones() {
    let folder = Folder::new();
    folder.fails("tercel sign -k k.key -o s - <&-", 2, "standard input is closed");
    folder.fails("tercel sign -k k.key -o s /dev/stdin <&-", 2, "standard input is closed");
    folder.fails("tercel sign -k k.key -o - m >&-", 2, "standard output is closed");
    folder.fails("tercel pubkey k.key >&-", 2, "standard output is closed");
    folder.ok("tercel sign -k k.key -o s - <> /dev/null 1<> /dev/null");
    folder.ok("tercel verify -p k.pub -s s /dev/null <&- >&-");
}

#[test]
fn no_error_repeats_a_secret() {
    let folder = Folder::new();
    folder.ok("tercel convert key k.key --no-passphrase --encoding hex -o hex");
    let secrets = [
        "\"$(cat k.key)\"",
        "$(cat k.key)",
        "\"$(cat hex)\"",
        "$(sed '1d;$d' k.key)",
        "$(head -c 64 hex)",
    ];
    let texts = [folder.read("k.key"), folder.read("hex")].concat();
    for secret in secrets {
        for line in [
            "sign -k {} m",
            "sign --json --key={} m",
            "sign --key-env={} m",
            "sign -k k.key -- {}",
            "sign -k k.key --format={} m",
            "verify --json -p k.pub -- {}",
            "verify -p k.pub --signature={} m",
            "keygen --no-passphrase --seed-file={} -o n",
            "pubkey --c-array={} k.pub",
            "inspect {}",
            "{}",
        ] {
            let run = folder.run(&format!("tercel {}", line.replace("{}", secret))).exits(2);
            let printed = run.text() + &run.stderr;
            let leak =
                printed.as_bytes().windows(28).find(|it| texts.windows(28).any(|key| key == *it));
            assert!(
                leak.is_none() && printed.lines().all(|it| it.len() < 400),
                "{}: {printed}",
                run.line
            );
        }
    }
    let run = folder.run("tercel keygen --passphrase-file hunter2 -o n").exits(2);
    assert!(run.stderr.starts_with("tercel: the passphrase file: No such file"), "{}", run.stderr);
    let name = "dist/project-1.2.3-x86_64-unknown-linux-gnu/share/documentation.tar.gz";
    folder.fails(&format!("tercel verify -p k.pub {name}"), 2, name);
}

#[test]
fn a_key_may_come_from_a_variable() {
    let folder = Folder::new();
    for value in ["$(cat k.key)", "$(base64 < k.key)"] {
        folder.ok(&format!("K=\"{value}\" tercel sign --key-env K m && tercel verify -p k.pub m"));
    }
    folder.fails("K= tercel sign --key-env K m", 2, "the key's variable: the file is empty");
    folder.fails("tercel sign --key \"$(sed 1d k.key)\" m", 2, "--key-env");
}

/// The lock is held here, so that all the runs reach their writing together.
#[test]
fn keys_made_at_once_stay_a_pair() {
    let folder = Folder::new();
    let lock = fs::File::open(folder.path(".")).unwrap();
    rustix::fs::flock(&lock, rustix::fs::FlockOperation::LockExclusive).unwrap();
    let start = |_| folder.shell("tercel keygen --no-passphrase -f -o n").spawn().unwrap();
    let runs: Vec<_> = (0..8).map(start).collect();
    std::thread::sleep(std::time::Duration::from_millis(300));
    assert!(!folder.path("n.key").exists());
    drop(lock);
    runs.into_iter().for_each(|mut run| assert!(run.wait().unwrap().success()));
    assert_eq!(folder.ok("tercel pubkey n.key").stdout, folder.read("n.pub"));
}

#[test]
fn converting_in_place_keeps_the_bundle_its_mode_and_its_owner() {
    let folder = Folder::new();
    folder.ok("(echo above; cat k.pub k.key; echo below) > b; chmod 640 b; chown 12:34 b || true");
    let access =
        || fs::metadata(folder.path("b")).map(|it| (it.mode(), it.uid(), it.gid())).unwrap();
    let before = (folder.read("b"), access());
    folder.fails("tercel convert key b --no-passphrase --encoding der -f -o b", 2, "would be lost");
    folder.ok("TERCEL_PASSPHRASE=x tercel convert key b -f -o ./b");
    folder.ok("grep -q 'BEGIN ENCRYPTED' b && ! grep -q 'BEGIN PRIVATE' b");
    folder.ok("TERCEL_PASSPHRASE=x tercel convert key b --no-passphrase -f -o b");
    assert_eq!((folder.read("b"), access()), before);

    folder.ok(
        "(cat k.key; echo 'priv: 59:00') > t; TERCEL_PASSPHRASE=x tercel convert key t -f -o t",
    );
    folder.ok("! grep -q priv: t");
}

#[test]
fn exposed_keys_and_displaced_signatures_get_a_warning() {
    let folder = Folder::new();
    folder.ok("tercel keygen --no-passphrase -o other; head -c 100000 /dev/zero > long");
    for file in ["m", "long"] {
        let sign = |key| folder.ok(&format!("tercel sign -q -k {key}.key {file}")).stderr;
        assert_eq!([sign("k"), sign("k")], ["", ""]);
        assert!(
            sign("other").contains(&format!("{file}.sig: replaced a signature by another key"))
        );
    }
    for mode in ["640", "604"] {
        folder.fails(&format!("chmod {mode} k.key; tercel pubkey k.key"), 0, "others can read");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn too_little_memory_is_an_error() {
    let folder = Folder::new();
    folder.ok("TERCEL_PASSPHRASE=x tercel keygen -o e");
    let limited = "ulimit -v 16000; TERCEL_PASSPHRASE=x tercel";
    folder.fails(&format!("{limited} keygen -o n"), 2, "not enough memory");
    folder.fails(
        &format!("{limited} sign --json -k e.key m"),
        2,
        "{\"error\":\"e.key: not enough memory\"}",
    );
}
