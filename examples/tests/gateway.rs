//! The `gateway` example.

#[path = "../gateway/replay.rs"]
mod replay;

use crate::folder::Folder;
use std::collections::HashSet;

/// The example's peers check each packet that is relayed to them.
#[test]
fn the_gateway_relays_the_good_packets_and_drops_each_kind_of_bad_one() {
    let report = Folder::new(0).run("gateway 10001").unwrap();
    let lines: Vec<&str> = report.lines().collect();
    assert_eq!(lines[0], "10001 packets received, 9001 relayed");
    assert_eq!(lines[1], "dropped: 500 rejected, 200 replayed, 300 unknown, 0 unsent");
    assert!(lines[2].contains(" packets a second"), "{report}");
}

#[test]
fn the_gateway_takes_only_a_number_of_packets() {
    for line in ["gateway 0", "gateway -5", "gateway many", "gateway 1 2"] {
        Folder::new(0).refuses(line, "usage: gateway [PACKETS]");
    }
}

#[test]
fn the_window_accepts_each_of_the_newest_128_counters_once() {
    for start in [0, 1 << 32, u64::MAX - 50_000] {
        let (mut window, mut rng) = (replay::ReplayWindow::default(), fastrand::Rng::with_seed(1));
        let (mut accepted, mut newest) = (HashSet::new(), 0);
        for _ in 0..50_000 {
            let ahead = if rng.u8(..) == 0 { 300 } else { 20 };
            let counter = newest.max(start).saturating_add_signed(rng.i64(-150..ahead));
            newest = counter.max(newest);
            assert_eq!(window.accept(counter), newest - counter < 128 && accepted.insert(counter));
        }
    }
}
