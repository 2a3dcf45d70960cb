//! What `seal_file` does to links, pipes, devices and descriptors, and what it leaves behind.

use crate::folder::{Folder, outcome};
use crate::seal_file::SEGMENT;
use std::io::Write;
use std::os::unix::fs::{PermissionsExt, symlink};
use std::process::{Command, Stdio};

#[test]
fn a_link_a_pipe_or_a_device_is_no_output() {
    let folder = Folder::sealed(10);
    for (link, target) in [("dangling", "missing"), ("loop", "loop"), ("alias", "plain")] {
        symlink(target, folder.path(link)).unwrap();
    }
    assert!(Command::new("mkfifo").arg(folder.path("pipe")).status().unwrap().success());
    for output in ["dangling", "loop", "alias", "pipe", "/dev/null", "/dev/stdout"] {
        folder.refuses(&format!("seal_file open key sealed {output}"), "it exists already");
    }
    assert_eq!(folder.count(), 7);
}

/// `/dev/null` stands in for a disk, which only root could make.
#[test]
fn one_device_cannot_be_named_twice() {
    Folder::sealed(0).refuses("seal_file seal key /dev/null /dev/null", "it exists already");
}

#[test]
fn a_reader_that_leaves_early_is_an_error() {
    let folder = Folder::sealed(64 * SEGMENT);
    let mut command = folder.command("seal_file open key sealed -");
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    std::io::Read::read_exact(&mut child.stdout.take().unwrap(), &mut [0]).unwrap();
    let ended = child.wait_with_output().unwrap();
    assert_eq!(ended.status.code(), Some(1));
    assert!(String::from_utf8_lossy(&ended.stderr).contains("cannot write the output"));
}

#[test]
fn only_the_owner_can_read_an_output() {
    let folder = Folder::sealed(10);
    shell(&folder, "umask 0 && $0 keygen other && $0 open key sealed opened").unwrap();
    for secret in ["other", "opened"] {
        assert_eq!(folder.path(secret).metadata().unwrap().permissions().mode() & 0o777, 0o600);
    }
}

#[test]
fn a_killed_open_leaves_no_plaintext() {
    let folder = Folder::sealed(64 * SEGMENT);
    let mut command = folder.command("seal_file open key /dev/stdin opened");
    let mut child = command.stdin(Stdio::piped()).spawn().unwrap();
    // This is more than a pipe holds, so the child has decrypted most of it and waits for the end.
    child.stdin.as_mut().unwrap().write_all(&folder.read("sealed")).unwrap();
    child.kill().unwrap();
    child.wait().unwrap();
    assert_eq!(folder.count(), 3);
}

#[test]
fn a_failed_keygen_leaves_no_key() {
    let folder = Folder::new(0);
    let mut no_room = folder.limited("trap '' XFSZ && ulimit -f 0", "seal_file keygen key");
    assert!(outcome(&mut no_room).unwrap_err().contains("cannot write the key"));
    assert_eq!(folder.count(), 1);
}

/// Runs a line of shell in the folder, with `$0` as `seal_file`.
fn shell(folder: &Folder, line: &str) -> Result<String, String> {
    let mut command = Command::new("sh");
    command.args(["-c", line]).arg(folder.command("seal_file").get_program());
    outcome(command.current_dir(folder.path("")))
}

#[test]
fn standard_output_keeps_its_position() {
    let folder = Folder::sealed(10);
    let (plain, open) = (&folder.read("plain")[..], "$0 open key sealed -");
    folder.write("log", b"older lines");
    shell(&folder, &format!("{open} >> log && ({open}; {open}) > two")).unwrap();
    assert_eq!(folder.read("log"), [b"older lines", plain].concat());
    assert_eq!(folder.read("two"), plain.repeat(2));
}

/// The program's own files take the lowest free numbers, and must not pass for the input.
#[test]
fn a_closed_descriptor_is_no_input() {
    let folder = Folder::sealed(10);
    for (key, number) in ["key", "-"].into_iter().flat_map(|key| (3..7).map(move |n| (key, n))) {
        let line = format!("$0 seal {key} /dev/fd/{number} out < key 3<&- 4<&- 5<&- 6<&-");
        assert!(shell(&folder, &line).unwrap_err().contains("/dev/fd/"), "{line}");
    }
    assert_eq!(folder.count(), 3);
    shell(&folder, "$0 seal key /dev/fd/3 out 3< plain && $0 open key out - | cmp - plain")
        .unwrap();
}

#[test]
fn one_pipe_cannot_serve_twice() {
    let folder = Folder::sealed(10);
    for paths in ["- -", "- /dev/stdin", "/dev/stdin -"] {
        let error = shell(&folder, &format!("cat key | $0 seal {paths} out")).unwrap_err();
        assert!(error.contains("is also the key"), "{paths}: {error}");
    }
    assert_eq!(folder.count(), 3);
}

#[test]
fn an_unlinked_file_and_a_socket_serve_as_standard_streams() {
    use std::io::{Read, Seek};
    use std::os::{fd::OwnedFd, unix::net::UnixStream};
    let folder = Folder::sealed(10);
    let (mut file, mut text) = (tempfile::tempfile_in(folder.path("")).unwrap(), Vec::new());
    let mut command = folder.command("seal_file open key sealed -");
    outcome(command.stdout(file.try_clone().unwrap())).unwrap();
    file.rewind().unwrap();
    file.read_to_end(&mut text).unwrap();
    assert_eq!((&text, folder.count()), (&folder.read("plain"), 3));

    let (mut ours, theirs) = UnixStream::pair().unwrap();
    ours.write_all(&folder.read("sealed")).unwrap();
    ours.shutdown(std::net::Shutdown::Write).unwrap();
    let [input, output] = [theirs.try_clone().unwrap(), theirs].map(OwnedFd::from);
    outcome(folder.command("seal_file open key - -").stdin(input).stdout(output)).unwrap();
    text.clear();
    ours.read_to_end(&mut text).unwrap();
    assert_eq!(text, folder.read("plain"));
}
