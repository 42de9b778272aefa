//! `attest`, `check`, and verifying with several keys.

use std::io::Write;

use base64ct::{Base64, Encoding};
use serde_json::{Value, json};
use tercel::{Form, Options, keyfile};

use crate::Folder;

const SHA256_OF_ABC: &str = "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad";

/// `dist` holds `a` and `sub/b`, and the envelope `r.json`, signed by `k`. `j` is a second key.
fn release() -> Folder {
    let folder = Folder::new();
    folder.ok("mkdir -p dist/sub; printf abc > dist/a; echo b > dist/sub/b");
    folder.ok("tercel keygen --no-passphrase --scheme fn-dsa-pre1-512 -o j");
    folder.ok("SOURCE_DATE_EPOCH=86400 tercel attest -k k.key -m 'v1 é' -o dist/r.json dist");
    folder
}

fn envelope(folder: &Folder) -> Value {
    serde_json::from_slice(&folder.read("dist/r.json")).unwrap()
}

fn statement(folder: &Folder) -> Value {
    let payload = Base64::decode_vec(envelope(folder)["payload"].as_str().unwrap()).unwrap();
    serde_json::from_slice(&payload).unwrap()
}

/// Writes `dist/x.json`, with a valid signature by `k`.
fn sign_statement(folder: &Folder, statement: &Value) {
    let key = keyfile::read_private(&folder.read("k.key"), None, None).unwrap().key;
    let (kind, payload) = ("application/vnd.in-toto+json", statement.to_string());
    let signed = format!("DSSEv1 28 {kind} {} {payload}", payload.len());
    let signature = key.sign_with(signed.as_bytes(), &Options::new(Form::Compressed)).unwrap();
    let envelope = json!({
        "payloadType": kind,
        "payload": Base64::encode_string(payload.as_bytes()),
        "signatures": [{"sig": Base64::encode_string(&signature).replace('+', "-").replace('/', "_")}],
    });
    folder.write("dist/x.json", envelope.to_string().as_bytes());
}

#[test]
fn the_statement_has_names_digests_time_and_comment() {
    let folder = release();
    let first = statement(&folder);
    assert_eq!(first["_type"], "https://in-toto.io/Statement/v1");
    assert_eq!(first["subject"][0], json!({"name": "a", "digest": {"sha256": SHA256_OF_ABC}}));
    assert_eq!(
        (&first["subject"][1]["name"], &first["subject"][2]),
        (&json!("sub/b"), &Value::Null)
    );
    let predicate = json!({"time": "1970-01-02T00:00:00Z", "comment": "v1 é", "folders": ["."], "recordsLinks": true});
    assert_eq!(first["predicate"], predicate);

    folder.fails("tercel attest -k k.key -o dist/r.json dist", 2, "--add signs it too");
    folder.ok("tercel attest -k k.key -f -o dist/r.json dist/* ./dist/a");
    assert_eq!(statement(&folder)["subject"], first["subject"]);
    folder.ok("mv dist moved && tercel check -p k.pub moved/r.json");
    folder.ok("tercel attest -k k.key -o - m | tercel check -p k.pub -");
    folder
        .ok("tercel attest -k k.key -C moved -o out moved/a && tercel check -p k.pub -C moved out");
    folder.fails("tercel attest -k k.key -o moved/x m", 2, "-C names another folder");
    folder.fails("mkdir none; tercel attest -k k.key -o x none", 2, "no file to attest");
    folder.fails("tercel verify -p k.pub -s out m", 1, "`tercel check` verifies");
}

#[test]
fn a_renamed_missing_or_changed_file_fails() {
    for (change, words) in [
        ("mv a c", "a: FAILED: missing"),
        ("rm -r sub", "sub/b: FAILED: missing"),
        ("echo >> a", "a: FAILED: changed"),
        ("mv a t; mv sub/b a; mv t sub/b", "files that do not match: 2"),
        ("rm a; mkfifo a", "a: FAILED: not a regular file"),
        ("mv a ..; ln -s ../a a", "a: FAILED: is now a link to ../a"),
        ("touch sub/new", "sub/new: FAILED: not in the envelope"),
        ("ln r.json copy", "copy: FAILED: not in the envelope"),
        ("mv r.json real; ln -s real r.json", "real: FAILED: not in the envelope"),
        ("mkdir .git; touch .git/hook", ".git/hook: FAILED: not in the envelope"),
        ("mv sub ..; ln -s ../sub sub", "sub/b: FAILED: the name leads outside"),
    ] {
        let folder = release();
        let before = folder.read("dist/r.json");
        folder.fails(&format!("(cd dist; {change}); tercel check -p k.pub dist/r.json"), 1, words);
        folder.fails("tercel attest -k j.key --add dist/r.json", 1, "not signed");
        assert_eq!(folder.read("dist/r.json"), before);
    }
    let folder = release();
    let run = folder.ok("tercel check -q --exact -p k.pub dist/r.json");
    assert_eq!(run.text() + &run.stderr, "");
    folder.ok("touch dist/sub/new; tercel check --allow-added -p k.pub dist/r.json");
    folder.ok("tercel attest -k k.key -f -o dist/r.json dist/*; touch dist/new");
    folder.ok("tercel check -p k.pub dist/r.json");
    folder.fails("tercel check --exact -p k.pub dist/r.json", 1, "new: FAILED");
}

#[test]
fn only_the_named_files_are_checked() {
    let folder = release();
    folder.ok("ln -s a dist/latest; tercel attest -k k.key -f -o dist/r.json dist");
    let check = "tercel check -p k.pub dist/r.json";
    folder.ok(&format!("rm -r dist/sub; touch dist/other; {check} dist/a dist/latest"));
    folder.fails(&format!("{check} dist/a dist/other"), 1, "other: FAILED: not in the envelope");
    folder.fails(&format!("{check} dist/sub/b"), 1, "missing");
    folder.ok(&format!("{check} dist/a dist/r.json"));
    folder.fails(&format!("{check} dist/r.json"), 1, "not in the envelope");
    folder.fails(&format!("{check} dist"), 2, "is a folder");
    folder.fails(&format!("{check} m"), 2, "is outside");
    folder.fails(&format!("echo >> dist/a; {check} dist/latest"), 1, "changed");
}

#[test]
fn exclusions_are_recorded_and_secrets_left_out() {
    let folder = release();
    folder.ok("cd dist; mkdir .git build sub/build; touch .git/x build/x sub/build/x sub/c.log");
    folder.ok("echo phrase > dist/phrase; mv k.key dist");
    let options = "--passphrase-file dist/phrase --exclude '*.log' --exclude /build";
    folder.fails(
        &format!("tercel attest -k dist/k.key {options} -fo dist/r.json dist"),
        0,
        "left out",
    );
    let found = statement(&folder);
    let names = found["subject"].as_array().unwrap().iter().map(|it| it["name"].clone());
    assert_eq!(Vec::from_iter(names), ["a", "sub/b", "sub/build/x"]);
    assert_eq!(found["predicate"]["exclude"], json!(["*.log", "/build", "/.git"]));
    folder.fails("tercel check -p k.pub dist/r.json", 1, "k.key: FAILED");
    folder.ok(
        "cd dist; rm k.key phrase; touch new.log .git/y; tercel check --exact -p ../k.pub r.json",
    );
}

#[test]
fn a_copy_of_the_key_is_left_out() {
    let folder = release();
    for attest in ["tercel attest -k k.key", "K=$(cat k.key) tercel attest --key-env K"] {
        folder.fails(&format!("cp k.key dist/c; {attest} -fo dist/r.json dist"), 0, "left out");
        assert_eq!(statement(&folder)["subject"].as_array().unwrap().len(), 2);
    }
}

#[test]
fn only_a_pattern_that_matches_nothing_is_named() {
    let folder = release();
    let run =
        folder.ok("tercel attest -k k.key --exclude dist/sub --exclude a -fo dist/r.json dist");
    assert!(run.stderr.contains("--exclude dist/sub matches nothing"), "{}", run.stderr);
    assert!(!run.stderr.contains("--exclude a"), "{}", run.stderr);
}

#[test]
fn what_a_link_leads_to_is_signed_too() {
    for (target, change) in [
        ("sub/b", "echo other > sub/b"),
        ("sub", "echo other > sub/b"),
        ("sub", "touch sub/added"),
        ("via/b", "ln -sfn other via"),
        ("via", "ln -sfn other via"),
        ("..//dist/via/", "ln -sfn other via"),
    ] {
        let folder = release();
        folder.ok("cd dist; mkdir other; echo other > other/b; ln -s sub via; ln -s loop sub/loop");
        folder.ok(&format!("ln -s {target} dist/l; tercel attest -k k.key -fo dist/r.json dist/l"));
        let check = "tercel check -p ../k.pub r.json";
        folder.ok(&format!("cd dist; echo unlisted > a; {check}"));
        folder.fails(&format!("cd dist; {change}; {check}"), 1, "FAILED");
    }
    let line = "ln -s a dist/l; tercel attest -k k.key --exclude a -fo dist/r.json dist";
    release().fails(line, 0, "not what it leads to");
}

#[test]
fn a_link_is_recorded_with_its_target() {
    let folder = release();
    folder.ok("ln -s sub dist/to-folder; ln -s nothing dist/dangling; ln -s ../m dist/out");
    folder.fails("tercel attest -k k.key -f -o dist/r.json dist/*", 0, "not what it leads to");
    assert_eq!(statement(&folder)["subject"][1]["annotations"], json!({"link": "nothing"}));
    let check = "tercel check -p k.pub dist/r.json";
    folder.ok(check);
    folder.fails(&format!("{check} dist/out"), 1, "leads outside");
    folder.fails(&format!("ln -sfn . dist/to-folder; {check}"), 1, "is now a link to .");
    let same_digest = "rm dist/dangling; printf nothing > dist/dangling";
    folder.fails(&format!("{same_digest}; {check}"), 1, "is no longer a link");
}

#[test]
fn a_statement_that_records_no_links_follows_them() {
    let folder = release();
    let mut older = statement(&folder);
    older["predicate"].as_object_mut().unwrap().remove("recordsLinks");
    older["subject"][0]["name"] = json!("alias");
    older["subject"].as_array_mut().unwrap().push(statement(&folder)["subject"][0].clone());
    sign_statement(&folder, &older);
    folder.ok("rm dist/r.json; ln -s a dist/alias; tercel check -p k.pub dist/x.json");
}

#[test]
fn no_output_replaces_an_attested_file() {
    let folder = release();
    for line in [
        "tercel attest -k j.key --add dist/r.json -f -o dist/a",
        "ln -s dist/a link; tercel attest -k k.key -f -o link dist",
        "tercel attest -k k.key -f -o dist/a dist",
    ] {
        folder.fails(line, 2, "would be written over it");
        assert_eq!(folder.read("dist/a"), b"abc");
    }
}

#[test]
fn adding_keeps_unknown_fields_and_takes_keyids_as_hints() {
    let folder = release();
    let hint = &folder.ok("tercel inspect --json j.pub").json()[0]["fingerprint"];
    let mut edited = envelope(&folder);
    edited["log"] = json!({"index": [1, 2]});
    edited["signatures"][0]["keyid"] = hint.clone();
    edited["signatures"][0]["note"] = json!([true]);
    folder.write("dist/r.json", edited.to_string().as_bytes());
    folder.ok("tercel attest -k j.key --add dist/r.json");
    let added = envelope(&folder);
    assert_eq!(
        (&added["log"], &added["signatures"][0]),
        (&edited["log"], &edited["signatures"][0])
    );
    folder.ok("tercel check -p k.pub -p j.pub -t 2 dist/r.json");
}

#[test]
fn another_account_can_add() {
    let folder = release();
    let as_other = "setpriv --reuid=65534 --regid=65534 --clear-groups";
    if folder.run(&format!("{as_other} true")).status != Some(0) {
        let _ = writeln!(std::io::stderr(), "skipped a second account: it needs root and setpriv");
        return;
    }
    folder.ok("cp $(which tercel) .; chmod 755 .; chown 65534 j.key; chgrp -R 65534 dist; chmod -R g+w dist");
    folder.ok(&format!("{as_other} ./tercel attest -k j.key --add dist/r.json"));
    assert_eq!(folder.ok("stat -c '%g %a' dist/r.json").text(), "65534 664\n");
}

#[test]
#[cfg(target_os = "linux")]
fn an_unsigned_envelope_costs_little() {
    let folder = release();
    let text = String::from_utf8(folder.read("dist/r.json")).unwrap();
    let check = "ulimit -v 65536; tercel check -p j.pub dist/r.json";
    let filler = r#"{"":0},"#.repeat(600_000);
    for (old, new, words) in [
        (r#""sig":"#, format!(r#""x":[{filler}0],"sig":"#), "signed by 0"),
        (r#""payload":"#, format!(r#""x":[{filler}0],"payload":"#), "signed by 0"),
        ("[", format!("[{filler}"), "at most 64"),
    ] {
        folder.write("dist/r.json", text.replace(old, &new).as_bytes());
        folder.fails(check, 1, words);
    }

    // Repeats are tried once, and distinct signatures only up to a limit.
    let mut large: Value = serde_json::from_str(&text).unwrap();
    large["payload"] = json!("A".repeat(6 << 20));
    let mut signature =
        Base64::decode_vec(large["signatures"][0]["sig"].as_str().unwrap()).unwrap();
    for step in [0, 1] {
        large["signatures"] = Value::from_iter((0..64).map(|_| {
            signature[1] = signature[1].wrapping_add(step);
            json!({"sig": Base64::encode_string(&signature)})
        }));
        folder.write("dist/r.json", large.to_string().as_bytes());
        let run = folder.run("tercel check -p k.pub dist/r.json").exits(1);
        assert_eq!(run.stderr.contains("too large to try"), step == 1);
    }
}

#[test]
fn even_a_signed_statement_cannot_leave_the_folder_or_say_nothing() {
    let folder = release();
    folder.write("outside", b"abc");
    let with = |pointer: &str, value: Value| {
        let mut changed = statement(&folder);
        *changed.pointer_mut(pointer).unwrap() = value;
        sign_statement(&folder, &changed);
    };
    let check = "tercel check --allow-added -p j.pub -p k.pub dist/x.json";
    with("/predicate/comment", json!("\x1b[2J\nx: OK"));
    folder.fails(check, 0, r"comment: \u{1b}[2J\nx: OK");
    for name in ["../outside", "sub/../../outside", folder.path("outside").to_str().unwrap()] {
        with("/subject/0/name", json!(name));
        folder.fails(check, 1, "the name leads outside the folder");
    }
    for (pointer, value, words) in [
        ("/subject", json!([]), "lists no file"),
        ("/subject/0/digest", json!({"md5": ""}), "with SHA-256 digests"),
        ("/predicateType", json!("urn:example:audit"), "not of the type"),
    ] {
        with(pointer, value);
        folder.fails(check, 1, words);
    }
}

#[test]
fn a_threshold_counts_distinct_keys() {
    let folder = release();
    let both = "tercel check -p k.pub -p j.pub --threshold 2";
    folder.fails(&format!("{both} dist/r.json"), 1, "signed by 1 of the keys, and 2 must");
    folder.fails("tercel check -p j.pub dist/r.json", 1, "signed by 0 of the keys");
    folder.ok("tercel convert key k.pub --encoding der -o same");
    folder.fails("tercel check -p k.pub -p same -t 2 dist/r.json", 2, "more distinct keys than 1");

    let mut twice = envelope(&folder);
    folder.ok("tercel attest -k k.key --add dist/r.json");
    let again = envelope(&folder)["signatures"].clone();
    assert_eq!(again.as_array().unwrap().len(), 1);
    twice["signatures"].as_array_mut().unwrap().push(json!({"sig": again[0]["sig"]}));
    folder.write("dist/x.json", twice.to_string().as_bytes());
    folder.fails(&format!("{both} -p same dist/x.json"), 1, "signed by 1 of the keys");

    folder.ok("rm dist/x.json; tercel attest -k j.key --add dist/r.json");
    let lines = folder.ok(&format!("{both} --json dist/r.json")).json();
    assert_eq!(lines[0], json!({"file": "a", "status": "valid"}));
    assert_eq!(
        [&lines[2]["signers"][0]["key"], &lines[2]["signers"][1]["key"]],
        ["k.pub", "j.pub"]
    );
    assert_eq!([&lines[2]["status"], &lines[2]["comment"]], ["valid", "v1 é"]);

    let mut forged = envelope(&folder);
    let payload = statement(&folder).to_string().replace("v1 é", "v2");
    forged["payload"] = json!(Base64::encode_string(payload.as_bytes()));
    folder.write("dist/x.json", forged.to_string().as_bytes());
    folder.fails("tercel check -p k.pub -p j.pub dist/x.json", 1, "signed by 0 of the keys");
}

#[test]
fn signers_at_once_all_stay() {
    let folder = release();
    folder
        .ok("mkdir keys; for n in 1 2 3 4 5 6; do tercel keygen --no-passphrase -o keys/$n; done");
    folder
        .ok("for n in 1 2 3 4 5 6; do tercel attest -k keys/$n.key --add dist/r.json & done; wait");
    folder.ok("tercel check -p keys -p k.pub -t 7 dist/r.json");
}

#[test]
fn an_envelope_as_windows_saves_it_or_cut_short() {
    let folder = release();
    let text = String::from_utf8(folder.read("dist/r.json")).unwrap();
    let text = format!("\u{FEFF}{}", text.replace('\n', "\r\n"));
    for file in [text.encode_utf16().flat_map(u16::to_le_bytes).collect(), text.into_bytes()] {
        folder.write("dist/r.json", &file);
        folder.ok("tercel check -p k.pub dist/r.json");
    }
    folder.fails("head -c 99 dist/r.json | tercel check -p k.pub -", 1, "it is cut short");
    folder.fails("tercel check -p k.pub /dev/zero", 2, "over 128 MiB");
}

#[test]
fn verify_takes_several_keys_and_names_the_signer() {
    let folder = release();
    folder.ok("tercel keygen --no-passphrase -o i; head -c 99999 /dev/zero > long");
    folder.ok("mkdir keys; cp ?.pub k.key m keys; cat i.pub j.pub k.pub > bundle");
    for signer in ["k", "j"] {
        folder.ok(&format!("tercel sign -k {signer}.key m long"));
        let facts = &folder.ok(&format!("tercel inspect --json {signer}.pub")).json()[0];
        for keys in ["-p i.pub -p j.pub -p k.pub", "-p bundle", "-p keys"] {
            for line in folder.ok(&format!("tercel verify --json {keys} m long")).json() {
                assert_eq!(line["fingerprint"], facts["fingerprint"]);
            }
        }
        folder.fails("tercel verify -p keys m", 0, &format!("m: OK, signed by keys/{signer}.pub"));
        folder.fails(
            &format!("mv keys/{signer}.pub keys/{signer}.pub.old; tercel verify -p keys long"),
            1,
            "FAILED",
        );
    }
    folder.ok("tercel sign -k j.key --context c m && tercel verify -p bundle --context c m");
    folder.fails("tercel verify -p dist m", 2, "no public key is in a file named *.pub");
}

#[test]
fn a_glob_may_name_the_signatures_too() {
    let folder = Folder::new();
    folder.ok("mkdir dist; echo a > dist/a; echo b > dist/b; tercel sign -k k.key dist/*");
    assert_eq!(
        folder.ok("tercel sign -k k.key --encoding base64 dist/*").text().lines().count(),
        2
    );
    assert_eq!(folder.ok("tercel verify -p k.pub dist/*").text(), "dist/a: OK\ndist/b: OK\n");
    let raw = folder.ok("tercel convert signature dist/a.sig -o -").stdout;
    assert_eq!(folder.read("dist/a.sig"), format!("{}\n", Base64::encode_string(&raw)).as_bytes());
    folder.fails("rm dist/b; tercel verify -p k.pub dist/*", 2, "dist/b.sig");
}
