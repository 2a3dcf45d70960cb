//! What `seal_file` leaves behind when a system call fails, or the process dies in one.

use crate::folder::Folder;
use libc::{EIO, EPERM, SYS_fsync, SYS_linkat, SYS_rename, SYS_renameat, SYS_renameat2};
use seccompiler::SeccompAction::{self, Allow, Errno, KillProcess};
use seccompiler::{BpfProgram, SeccompCmpArgLen, SeccompCmpOp, SeccompCondition};
use seccompiler::{SeccompFilter, SeccompRule, TargetArch};
use std::{fs, thread};

/// Some system calls, the descriptor that they must be given if it matters, and what they do.
type Fault = (&'static [i64], Option<u64>, SeccompAction);

/// As on FAT, and on systems other than Linux.
const NO_LINKS: Fault = (&[SYS_linkat], None, Errno(EPERM as u32));
const RENAMES: &[i64] = &[SYS_rename, SYS_renameat, SYS_renameat2];

/// Whether `open` succeeds under `faults`, and the names of the files that it leaves.
fn open_with(faults: &[Fault]) -> (bool, Vec<String>) {
    let folder = Folder::sealed(10);
    fs::create_dir(folder.path("new")).unwrap();
    let mut command = folder.limited("ulimit -c 0", "seal_file open key sealed new/opened");
    // A filter binds only the thread that applies it, and that thread's children.
    let run = || {
        faults.iter().for_each(apply);
        command.output().unwrap().status.success()
    };
    let succeeded = thread::scope(|scope| scope.spawn(run).join().unwrap());
    if succeeded {
        assert_eq!(folder.read("new/opened"), folder.read("plain"));
    }
    let entries = fs::read_dir(folder.path("new")).unwrap();
    (succeeded, entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect())
}

fn apply((calls, descriptor, action): &Fault) {
    let rules = Vec::from_iter(descriptor.map(|number| {
        let condition = SeccompCondition::new(0, SeccompCmpArgLen::Dword, SeccompCmpOp::Eq, number);
        SeccompRule::new(vec![condition.unwrap()]).unwrap()
    }));
    let rules = calls.iter().map(|&call| (call, rules.clone())).collect();
    let filter = SeccompFilter::new(rules, Allow, action.clone(), TargetArch::x86_64).unwrap();
    seccompiler::apply_filter(&BpfProgram::try_from(filter).unwrap()).unwrap();
}

#[test]
fn success_needs_both_the_file_and_its_directory_on_disk() {
    for links in [None, Some(NO_LINKS)] {
        let failures = (3..32).filter(|&descriptor| {
            let mut faults = Vec::from_iter(links.clone());
            faults.push((&[SYS_fsync], Some(descriptor), Errno(EIO as u32)));
            let (succeeded, left) = open_with(&faults);
            assert_eq!(left, Vec::from_iter(succeeded.then_some("opened")));
            !succeeded
        });
        // Without links there is also the copy.
        assert_eq!(failures.count(), 2 + usize::from(links.is_some()));
    }
}

#[test]
fn a_run_that_dies_at_the_last_moment_leaves_nothing_hidden() {
    assert_eq!(open_with(&[(&[SYS_linkat], None, KillProcess)]), (false, vec![]));
    let (succeeded, left) = open_with(&[NO_LINKS, (RENAMES, None, KillProcess)]);
    assert!(
        !succeeded && matches!(&left[..], [name] if name.starts_with("unfinished-")),
        "{left:?}"
    );
}

#[test]
fn a_copy_that_cannot_be_renamed_is_removed() {
    assert_eq!(open_with(&[NO_LINKS, (RENAMES, None, Errno(EIO as u32))]), (false, vec![]));
}
