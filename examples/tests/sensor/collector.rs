//! The collector accepts each genuine frame once, whatever happens to it or to its files.

use super::*;
use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Stdio};

/// A fleet with device 7, and some of its frames.
fn with_frames(count: u32) -> (Folder, Vec<Vec<u8>>) {
    let folder = new_fleet();
    let frames = send(&mut provisioned(&issue(&folder, 7)), count);
    (folder, frames)
}

fn start(folder: &Folder) -> Child {
    let mut command = folder.command("collector collect fleet");
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
}

fn feed(collector: &mut Child, frames: &[Vec<u8>]) {
    collector.stdin.as_mut().unwrap().write_all(lines(frames).as_bytes()).unwrap();
}

/// Gives a running collector one frame, and waits for its reading.
fn exchange(collector: &mut Child, frame: &[Vec<u8>]) {
    feed(collector, frame);
    let mut line = String::new();
    BufReader::new(collector.stdout.as_mut().unwrap()).read_line(&mut line).unwrap();
    assert_eq!(line, readings(frame));
}

#[test]
fn a_mixed_batch_gives_each_genuine_reading_once() {
    let (folder, one) = with_frames(50);
    let other = send(&mut provisioned(&issue(&folder, u32::MAX)), 50);
    let (mut batch, mut genuine) = (Vec::new(), Vec::new());
    for (one, other) in one.iter().zip(other.iter().rev()) {
        let forged = [&one[..], &[0]].concat();
        batch.extend([one[..15].into(), forged, one.clone(), other.clone(), other.clone()]);
        genuine.extend([one.clone(), other.clone()]);
    }
    let mut collector = start(&folder);
    feed(&mut collector, &batch);
    let output = collector.wait_with_output().unwrap();
    assert_eq!(output.stdout, readings(&genuine).as_bytes());
    assert_eq!(output.stderr, b"100 accepted; dropped: 50 rejected, 50 replayed, 50 unknown\n");
}

#[test]
fn forged_frames_change_nothing() {
    let (folder, frames) = with_frames(1);
    issue(&folder, 6);
    let (before, frame) = (folder.read("fleet/devices"), &frames[0]);
    let mut forged = Vec::from_iter((0..frame.len()).map(|length| frame[..length].to_vec()));
    for bit in 0..8 * frame.len() {
        forged.push(frame.clone());
        forged.last_mut().unwrap()[bit / 8] ^= 1 << (bit % 8);
    }
    assert_eq!(collect(&folder, &lines(&forged)).unwrap(), "");
    assert_eq!(folder.read("fleet/devices"), before);
    assert_eq!(collect(&folder, &lines(&frames)).unwrap(), readings(&frames));
}

#[test]
fn noise_and_an_editors_habits_cost_no_frame() {
    let (folder, frames) = with_frames(3);
    let [a, b, c] = [0, 1, 2].map(|index| hex::encode_upper(&frames[index]));
    let text = format!("\u{feff}{a}\r\n\r\nnoise\n{}\n {b} \n{c}", "0".repeat(100_000));
    assert_eq!(collect(&folder, &text).unwrap(), readings(&frames));
}

#[test]
fn a_killed_collector_remembers_what_it_printed_and_what_is_still_missing() {
    let (folder, frames) = with_frames(2);
    let mut collector = start(&folder);
    exchange(&mut collector, &frames[1..]);
    collector.kill().unwrap();
    collector.wait().unwrap();
    folder.write("fleet/devices.new", b"what a crash left");
    assert_eq!(collect(&folder, &lines(&frames)).unwrap(), readings(&frames[..1]));
}

#[test]
fn nothing_is_printed_that_could_not_be_stored() {
    let (folder, frames) = with_frames(1);
    fs::create_dir(folder.path("fleet/devices.new")).unwrap();
    let mut collector = start(&folder);
    feed(&mut collector, &frames);
    let output = collector.wait_with_output().unwrap();
    assert!(!output.status.success() && output.stdout.is_empty());
    assert!(String::from_utf8_lossy(&output.stderr).contains("cannot write"));
}

#[test]
fn collectors_side_by_side_accept_a_frame_once_between_them() {
    let (folder, frames) = with_frames(20);
    let mut collectors = [(); 4].map(|()| start(&folder));
    for frame in frames.chunks(1) {
        collectors.iter_mut().for_each(|collector| feed(collector, frame));
    }
    let outputs = collectors.map(|collector| collector.wait_with_output().unwrap());
    assert!(outputs.iter().all(|output| output.status.success()));
    assert_eq!(outputs.map(|output| output.stdout).concat().len(), readings(&frames).len());
}

#[test]
fn missing_or_damaged_state_is_an_error() {
    let (folder, frames) = with_frames(1);
    let refuses = |words| {
        assert!(collect(&folder, &lines(&frames)).unwrap_err().contains(words));
        folder.refuses("collector provision fleet 8 identity", words);
    };
    let good = folder.read("fleet/devices");
    let flipped = |index: usize| [&good[..index], &[!good[index]], &good[index + 1..]].concat();
    let foreign = new_fleet().read("fleet/devices");
    for bad in [vec![], good[..36].into(), good[36..].into(), flipped(12), flipped(51), foreign] {
        folder.write("fleet/devices", &bad);
        refuses("is damaged, or belongs to another master key");
    }
    fs::remove_file(folder.path("fleet/devices")).unwrap();
    refuses("cannot read");
    folder.refuses("collector init fleet", "cannot create");
    assert!(!folder.path("fleet/devices").exists() && !folder.path("identity").exists());
}

#[test]
fn no_key_is_issued_twice() {
    let folder = new_fleet();
    let backup = folder.read("fleet/devices");
    let first = issue(&folder, 7);
    folder.refuses("collector provision fleet 7 identity", "device 7 exists");
    folder.run("collector retire fleet 7").unwrap();
    let second = issue(&folder, 7);
    folder.write("fleet/devices", &backup);
    let third = issue(&folder, 7);
    assert!(first != second && second != third && third != first);
}

#[test]
fn devices_come_and_go_while_the_collector_runs() {
    let (folder, old) = with_frames(2);
    let mut collector = start(&folder);
    exchange(&mut collector, &old[..1]);
    folder.run("collector retire fleet 7").unwrap();
    let new = send(&mut provisioned(&issue(&folder, 7)), 1);
    feed(&mut collector, &old[1..]);
    exchange(&mut collector, &new);
    assert!(collector.wait().unwrap().success());
}

#[test]
fn mistakes_are_explained_and_change_nothing() {
    let (folder, _) = with_frames(0);
    let before = folder.read("fleet/devices");
    for (line, words) in [
        ("provision fleet 8 plain", "it exists already"),
        ("provision fleet 4294967296 identity", "an id is a number"),
        ("retire fleet 8", "there is no device 8"),
        ("collect elsewhere", "cannot read elsewhere"),
        ("collect", "usage"),
    ] {
        folder.refuses(&format!("collector {line}"), words);
    }
    assert_eq!(folder.read("fleet/devices"), before);
}
