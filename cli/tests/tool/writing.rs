//! Nothing is lost, and nothing partial is left.

use std::fs;
use std::io::Write;
use std::os::unix::fs::PermissionsExt;

use crate::Folder;

#[test]
fn a_private_key_is_for_its_owner_only() {
    let folder = Folder::new();
    folder.write("old", b"");
    folder.ok("umask 0; chmod 666 old; tercel keygen --no-passphrase -o n");
    folder.ok("umask 0; tercel convert key n.key --no-passphrase --force -o old");
    let mode = |name| fs::metadata(folder.path(name)).unwrap().permissions().mode() & 0o777;
    assert_eq!([mode("n.key"), mode("old"), mode("n.pub")], [0o600, 0o600, 0o666]);
}

#[test]
fn no_command_overwrites_a_key_without_force() {
    let folder = Folder::new();
    folder.ok("tercel sign -k k.key m && cp k.pub lone.pub && cp k.key lone.pub.sig");
    let before = (folder.read("k.key"), folder.read("k.pub"), folder.names());
    for line in [
        "keygen --no-passphrase -o k",
        "keygen --no-passphrase -o lone",
        "sign -k k.key -o k.pub m",
        "sign -k k.key lone.pub",
        "convert key k.pub -o k.key",
        "convert signature m.sig --format ct -o k.pub",
        "convert to-signed-message m -o k.key",
    ] {
        folder.fails(&format!("tercel {line}"), 2, "--force replaces it");
    }
    folder.fails(
        "tercel convert key k.key --public --force -o ./k.key",
        2,
        "would replace the private key",
    );
    assert_eq!((folder.read("k.key"), folder.read("k.pub"), folder.names()), before);

    folder.ok("tercel keygen --no-passphrase --force -o k");
    assert_ne!(folder.read("k.key"), before.0);
    assert_eq!(folder.ok("tercel pubkey k.key").stdout, folder.read("k.pub"));
}

#[test]
fn not_even_force_puts_a_signature_over_a_private_key() {
    let folder = Folder::new();
    folder.ok("tercel keygen --no-passphrase --scheme fn-dsa-pre1-512 -o n");
    folder.ok("tercel convert key n.key --encoding raw --no-passphrase -o raw");
    folder.ok("cat k.key n.key > two; sed 's/PRIVATE/EC PRIVATE/' k.key > foreign");
    for name in ["n.key", "raw", "two", "foreign"] {
        folder.fails(&format!("tercel sign -k k.key --force -o {name} m"), 2, "is a private key");
    }
    folder.ok("tercel sign -k k.key --force -o n.pub m");
}

#[test]
fn a_signature_replaces_an_old_one_but_never_a_file_being_signed() {
    let folder = Folder::new();
    folder.ok("tercel sign -k k.key m && echo more >> m && tercel sign -k k.key m m");
    folder.fails("tercel sign -k k.key --force -o m m", 2, "a signature would be written over it");
    folder.fails("cp m n; cp m n.sig; tercel sign -f -k k.key n n.sig", 2, "written over it");
    folder.ok("tercel verify -p k.pub m");
}

/// The file-size limit fails a write halfway, as a full disk does: by an error, or by a kill.
#[test]
fn a_failed_write_leaves_every_file_as_it_was() {
    let folder = Folder::new();
    let before = (folder.read("k.key"), folder.read("k.pub"), folder.names());
    for line in
        ["keygen --no-passphrase -o n", "keygen --no-passphrase --force -o k", "sign -k k.key m"]
    {
        folder.fails(&format!("trap '' XFSZ; ulimit -f 1; tercel {line}"), 2, "File too large");
        assert_eq!((folder.read("k.key"), folder.read("k.pub"), folder.names()), before);
    }
    folder.fails("tercel sign -k k.key -o missing/s m", 2, "its directory does not exist");
}

#[test]
#[cfg(target_os = "linux")]
fn a_kill_leaves_no_file() {
    let folder = Folder::new();
    folder.ok("tercel sign -k k.key m");
    let before = folder.names();
    let mut child =
        folder.shell("exec tercel convert to-signed-message - -s m.sig -o out").spawn().unwrap();
    // This is more than a pipe holds, so the tool is writing by the time it returns.
    child.stdin.as_mut().unwrap().write_all(&vec![0; 4 << 20]).unwrap();
    child.kill().unwrap();
    child.wait().unwrap();
    assert_eq!(folder.names(), before);
    folder.fails("tercel pubkey k.key > /dev/full", 2, "No space left");
}
