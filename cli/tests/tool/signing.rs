//! `sign`, `verify` and `mu`.

use std::ffi::OsStr;
use std::os::unix::ffi::OsStrExt;

use tercel::{Form, Options, PreHash, Scheme, keyfile};

use crate::Folder;

#[test]
fn every_scheme_and_form_signs_short_and_streamed_files() {
    for &scheme in Scheme::ALL {
        let folder = Folder::with_scheme(scheme.name());
        let public = keyfile::read_public(&folder.read("k.pub"), None).unwrap().key;
        let lengths = [0, 16384, 16385, 300_000];
        let message = |len: usize| (0..len).map(|at| (at % 251) as u8).collect::<Vec<_>>();
        lengths.iter().for_each(|len| folder.write(&format!("f{len}"), &message(*len)));
        for &form in Form::ALL {
            let sign = format!("tercel sign -k k.key --format {form} f*[0-9]");
            if scheme.max_signature_len(form).is_none() {
                folder.fails(&sign, 2, &format!("{scheme} has no {form} signatures"));
                continue;
            }
            folder.ok(&sign);
            folder.ok(&format!("tercel verify -p k.pub --format {form} f*[0-9]"));
            for len in lengths {
                let signature = folder.read(&format!("f{len}.sig"));
                assert_eq!(
                    public.verify_with(&message(len), &signature, &Options::new(form)),
                    Ok(())
                );
                folder.fails(
                    &format!("(cat f{len}; echo) | tercel verify -p k.pub -s f{len}.sig -"),
                    1,
                    "FAILED",
                );
            }
        }
    }
}

#[test]
fn pipes_carry_messages_signatures_and_keys() {
    let folder = Folder::new();
    folder.ok("tercel sign -k k.key - < m | tercel verify -p k.pub -s - m");
    folder.ok("tercel sign -k - -o - m < k.key > s && tercel verify -p k.pub -s s - < m");
    folder.ok("tercel sign --json -k k.key -o /dev/stdout m | tercel verify -p k.pub -s - m");
    folder.fails("tercel sign -k - - < k.key", 2, "standard input can be read only once");
    folder.fails("tercel verify -p k.pub - < m", 2, "name one with -s");
    folder.fails("tercel sign -k k.key -o s m k.pub", 2, "-o takes a single FILE");
}

#[test]
fn a_wrong_signature_file_is_explained() {
    let folder = Folder::new();
    folder.ok("tercel sign -k k.key --format ct m && head -c 100 m.sig > cut");
    folder.ok("tercel convert to-signed-message m -o sm");
    folder.ok("tercel keygen --no-passphrase --scheme falcon-1024 -o big");
    for (options, words) in [
        ("-p k.pub --format padded", "the form is ct, not padded"),
        ("-p k.pub -s cut", "cut has 100 bytes"),
        ("-p k.pub -s sm", "sm is a NIST signed message"),
        ("-p k.pub -s k.pub", "k.pub is a key"),
        ("-p big.pub", "is a falcon-512 signature, not falcon-1024"),
    ] {
        folder.fails(&format!("tercel verify {options} m"), 1, words);
    }
    folder.fails("tercel verify -p k.pub -s absent m", 2, "absent: No such file");
    folder.ok("od -An -v -tx1 m.sig > hex && tercel verify -p k.pub -s hex m");
}

#[test]
fn many_files_get_a_line_each_and_a_bad_one_stops_no_other() {
    let folder = Folder::new();
    let names: Vec<_> = (0..600).map(|index| format!("f{index}")).collect();
    for (index, name) in names.iter().enumerate().filter(|(index, _)| *index != 5) {
        folder.write(name, name.repeat(if index % 50 == 0 { 9000 } else { index }).as_bytes());
    }
    let all = names.join(" ");
    let run = folder.run(&format!("tercel sign -k k.key --threads 3 {all}")).exits(2);
    assert_eq!(run.text().lines().count(), 599);
    assert!(run.stderr.starts_with("tercel: f5: No such file"), "{}", run.stderr);

    folder.write("f299", b"changed");
    folder.write("f598.sig", b"\x39\x80");
    let lines = folder.run(&format!("tercel verify --json -p k.pub {all}")).exits(2).json();
    assert_eq!(lines.len(), 600);
    for (name, line) in names.iter().zip(lines) {
        let status = match name.as_str() {
            "f5" => "error",
            "f299" => "invalid",
            "f598" => "malformed",
            _ => "valid",
        };
        assert_eq!([&line["file"], &line["status"]], [name, status]);
    }
    let quiet = folder.run("tercel verify -q -p k.pub f298 f299 f300").exits(1).text();
    assert!(quiet.starts_with("f299: FAILED") && quiet.lines().count() == 1, "{quiet}");
}

#[test]
fn contexts_prehashes_and_mu() {
    let folder = Folder::with_scheme("fn-dsa-pre1-512");
    folder.ok("tercel sign -k k.key --context hi --parallel-generator m");
    folder.ok("tercel verify -p k.pub --context-hex '68 69' m");
    folder.fails("tercel verify -p k.pub m", 1, "FAILED");
    for mode in ["--context hi", "--prehash shake128 --context hi"] {
        folder.ok(&format!("tercel mu -p k.pub {mode} m | tercel sign -k k.key --mu -o m.sig -"));
        folder.ok(&format!("tercel verify -p k.pub {mode} m"));
    }
    folder.fails("tercel sign -k k.key --mu m", 2, "mu has 64 bytes, not 7");
    folder.fails("tercel sign -k k.key --context-hex 6 m", 2, "pairs of hex digits");
    folder.fails(&format!("tercel sign -k k.key --context {} m", "c".repeat(256)), 2, "255");

    let falcon = Folder::new();
    for option in ["--context ''", "--prehash sha-256", "--mu", "--parallel-generator"] {
        falcon.fails(&format!("tercel sign -k k.key {option} m"), 2, "is for FN-DSA keys");
    }
}

#[test]
fn every_command_that_signs_takes_one_engine() {
    let (folder, deterministic) = (Folder::new(), Folder::with_scheme("falcon-det-512"));
    for (sign, check) in [
        ("tercel sign -k k.key m", "tercel verify -p k.pub m"),
        ("tercel attest -k k.key -f -o release.json m", "tercel check -p k.pub release.json"),
    ] {
        for engine in ["--rounding", "--reference", "--fixed-point"] {
            folder.ok(&format!("{sign} {engine}"));
            folder.ok(check);
        }
        folder.fails(&format!("{sign} --rounding --reference"), 2, "cannot be used with");
        deterministic.ok(&format!("{sign} --reference"));
        for engine in ["--rounding", "--fixed-point"] {
            deterministic.fails(&format!("{sign} {engine}"), 2, "not for deterministic keys");
        }
    }
}

#[test]
fn each_prehash_is_the_function_that_it_names() {
    let folder = Folder::with_scheme("fn-dsa-pre1-512");
    let public = keyfile::read_public(&folder.read("k.pub"), None).unwrap().key;
    let digests: Vec<_> =
        include_str!("digests.txt").lines().filter_map(|it| it.split_once('\t')).collect();
    assert_eq!(digests.len(), PreHash::ALL.len());
    for (name, digest) in digests {
        folder.ok(&format!("tercel sign -k k.key --prehash {name} m"));
        let options = Options::new(Form::Padded).prehashed(name.parse().unwrap());
        let digest = base16ct::lower::decode_vec(digest).unwrap();
        assert_eq!(public.verify_with(&digest, &folder.read("m.sig"), &options), Ok(()), "{name}");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn names_and_arguments_are_escaped() {
    let folder = Folder::new();
    let name = OsStr::from_bytes(b"x\x1b[2J\nm: OK\xe2\x80\xae\xc2\x9b\xff'\xc3\xa9");
    std::fs::write(folder.0.path().join(name), b"").unwrap();
    let escaped = r"x\u{1b}[2J\nm: OK\u{202e}\u{9b}\xff'é";
    assert_eq!(
        folder.ok("tercel sign -k k.key x*").text(),
        format!("{escaped}: signed, {escaped}.sig\n")
    );
    assert_eq!(folder.ok("tercel verify -p k.pub x*[!g]").text(), format!("{escaped}: OK\n"));
    assert!(folder.ok("tercel verify --json -p k.pub x*[!g]").stdout.is_ascii());
    folder.fails("tercel inspect x*[!g]", 2, escaped);
    folder.fails("tercel backends \"$(printf '\\033[2J')\"", 2, r"\u{1b}[2J");
}

#[test]
fn only_a_terminal_gets_a_progress_bar() {
    let folder = Folder::new();
    std::fs::File::create(folder.path("large")).unwrap().set_len(33 << 20).unwrap();
    assert_eq!(folder.ok("tercel sign -k k.key large").stderr, "");
    let Some((valid, screen)) = folder.on_terminal("tercel verify -p k.pub large", "") else {
        return;
    };
    assert!(valid && screen.contains("/33.00 MiB"), "{screen}");
}

#[test]
fn pqclean_s_set_is_compressed_or_padded() {
    let folder = Folder::new();
    let verify = "tercel verify -p k.pub --format compressed-or-padded m";
    for form in ["compressed", "padded"] {
        folder.ok(&format!("tercel sign -k k.key --format {form} m"));
        folder.ok(verify);
    }
    folder.ok("tercel sign -k k.key --format ct m");
    folder.fails(verify, 1, "the form is ct, not compressed-or-padded");
}
