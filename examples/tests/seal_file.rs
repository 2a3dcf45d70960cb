//! The format of `seal_file`, its keys and its messages.

use crate::folder::{Folder, outcome, pattern};
use quintet_vectors::reference::{lol, lol_aead::gcm};
use std::fs::{self, File};
use std::io::Write;
use std::process::Stdio;

const HEADER: usize = 33;
pub const SEGMENT: usize = 64 * 1024;
const TAG: usize = 16;

#[test]
fn files_come_back_at_every_segment_boundary() {
    for length in [0, 1, SEGMENT - 1, SEGMENT, SEGMENT + 1, 3 * SEGMENT] {
        let folder = Folder::sealed(length);
        assert_eq!(folder.read("sealed").len(), HEADER + length + (length / SEGMENT + 1) * TAG);
        folder.run("seal_file open key sealed opened").unwrap();
        assert_eq!(folder.read("opened"), pattern(1, length));
    }
}

/// Users keep sealed files, so the format is spelt out here with the reference cipher.
#[test]
fn version_1_opens() {
    let (key, prefix, plain) = (pattern(2, 32), pattern(3, 27), pattern(4, SEGMENT + 5));
    let segment = |suffix: [u8; 5], part| {
        gcm(lol::double, &key, &[&prefix[..], &suffix].concat(), b"QSEAL\x01", part)
    };
    let (first, last) =
        (segment([0; 5], &plain[..SEGMENT]), segment([0, 0, 0, 1, 1], &plain[SEGMENT..]));
    let folder = Folder::sealed(0);
    folder.write("key", format!("\u{feff}{}\r\n", hex::encode_upper(&key)).as_bytes());
    folder.write("sealed", &[&b"QSEAL\x01"[..], &prefix, &first, &last].concat());
    folder.run("seal_file open key sealed opened").unwrap();
    assert_eq!(folder.read("opened"), plain);
}

#[test]
fn the_first_release_s_file_opens() {
    let folder = Folder::new(0);
    folder.write("note.key", include_bytes!("../../compat/stored/note.key"));
    folder.write("note.sealed", include_bytes!("../../compat/stored/note.sealed"));
    folder.run("seal_file open note.key note.sealed note.txt").unwrap();
    assert_eq!(folder.read("note.txt"), include_bytes!("../../compat/stored/note.txt"));
}

#[test]
fn damaged_input_leaves_no_output() {
    let folder = Folder::sealed(2 * SEGMENT + 9);
    let (sealed, size) = (folder.read("sealed"), SEGMENT + TAG);
    let cuts = [0, 5, 20, HEADER, HEADER + size, HEADER + 2 * size, sealed.len() - 1];
    let mut damaged = cuts.map(|length| sealed[..length].to_vec()).to_vec();
    for position in [0, 5, 6, HEADER, sealed.len() - 1] {
        damaged.push(sealed.clone());
        damaged.last_mut().unwrap()[position] ^= 1;
    }
    damaged.push([&sealed[..], &[0]].concat());
    damaged.push(sealed.clone());
    damaged.last_mut().unwrap()[HEADER..][..2 * size].rotate_left(size);

    for bytes in damaged {
        folder.write("sealed", &bytes);
        let error = folder.run("seal_file open key sealed new").unwrap_err();
        assert!(error.contains("was changed") || error.contains("not a sealed file"), "{error}");
        assert_eq!(folder.count(), 3);
    }
}

#[test]
fn mistakes_are_explained_and_the_key_survives_them() {
    let folder = Folder::sealed(10);
    let key = folder.read("key");
    folder.run("seal_file keygen other").unwrap();
    for (line, words) in [
        ("keygen key", "cannot create"),
        ("seal key plain key", "it exists already"),
        ("seal key plain .", "it exists already"),
        ("seal key missing out", "cannot read"),
        ("seal key plain missing/out", "cannot create"),
        ("seal sealed plain out", "64 hexadecimal digits"),
        ("open other sealed out", "key is wrong"),
        ("seal key", "usage"),
    ] {
        folder.refuses(&format!("seal_file {line}"), words);
    }
    assert_eq!((folder.count(), folder.read("key")), (4, key));
}

#[test]
fn an_existing_file_is_never_replaced() {
    let folder = Folder::sealed(10);
    let contents = || ["key", "plain", "sealed"].map(|name| folder.read(name));
    let before = contents();
    for line in ["seal key plain", "open key sealed", "keygen"] {
        for output in ["sealed", "plain", "key"] {
            folder.refuses(&format!("seal_file {line} {output}"), "it exists already");
        }
    }
    assert_eq!((contents(), folder.count()), (before, 3));
}

#[test]
fn a_file_that_appears_meanwhile_is_not_replaced() {
    let folder = Folder::sealed(64 * SEGMENT);
    let mut command = folder.command("seal_file open key - opened");
    // Wine cannot identify an output that it has inherited from Linux.
    command.stdout(Stdio::null());
    let mut child = command.stdin(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    // This is more than a pipe holds, so the child is well under way and waits for the end.
    child.stdin.as_mut().unwrap().write_all(&folder.read("sealed")).unwrap();
    folder.write("opened", b"precious");
    let ended = child.wait_with_output().unwrap();
    assert_eq!(ended.status.code(), Some(1));
    assert!(String::from_utf8_lossy(&ended.stderr).contains("it exists already"));
    assert_eq!((folder.read("opened"), folder.count()), (b"precious".into(), 4));
}

#[test]
fn the_key_the_input_and_standard_output_must_differ() {
    let folder = Folder::sealed(10);
    let contents = || ["key", "plain"].map(|name| folder.read(name));
    let before = contents();
    fs::hard_link(folder.path("key"), folder.path("alias")).unwrap();
    for paths in ["key key", "key alias", "- key", "key -", "- -"] {
        let mut command = folder.command(&format!("seal_file seal {paths} out"));
        let error = outcome(command.stdin(File::open(folder.path("key")).unwrap())).unwrap_err();
        assert!(error.contains("is also the key"), "{paths}: {error}");
    }
    for (name, words) in [("alias", "is also the key"), ("plain", "is also the input")] {
        for output in ["-", "out"] {
            let stdout = File::options().append(true).open(folder.path(name)).unwrap();
            let mut command = folder.command(&format!("seal_file seal key plain {output}"));
            let error = outcome(command.stdout(stdout)).unwrap_err();
            assert!(error.contains(words), "{output} >> {name}: {error}");
        }
    }
    assert_eq!((contents(), folder.count()), (before, 4));
}

#[test]
fn a_key_file_is_read_to_its_end() {
    let folder = Folder::sealed(10);
    let padded = [folder.read("key"), vec![b'\n'; 5000]].concat();
    folder.write("key", &padded);
    folder.run("seal_file open key sealed opened").unwrap();
    folder.write("key", &[&padded[..], b"rubbish"].concat());
    folder.refuses("seal_file open key sealed other", "expected 64 hexadecimal digits");
}
