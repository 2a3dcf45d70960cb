//! Choosing a backend has an effect.
//!
//! Equal bytes from every backend would prove nothing if all of them ran the same code. So the
//! start of each subject's first job is followed instruction by instruction.

use crate::{Faults, drive, warm_up};
use quintet_drivers::{Call, Shape, Subject, Watcher};
use quintet_probes::steps::executed_first;
use quintet_registry::{Stream, types::LolMini};
use quintet_simd::Backend;
use std::collections::HashSet;

struct Follower {
    limit: usize,
    addresses: Vec<usize>,
}

impl Watcher for Follower {
    fn watch(&mut self, call: Call, make: &mut dyn FnMut() -> usize) {
        match call.typical && self.addresses.is_empty() {
            true => self.addresses = executed_first(self.limit, &mut || _ = make()),
            false => _ = make(),
        }
    }
}

/// Whether `one` spends more than dispatch could at addresses which `other` never reaches.
fn has_own_code(one: &[usize], other: &[usize]) -> bool {
    let shared: HashSet<&usize> = other.iter().collect();
    one.iter().filter(|address| !shared.contains(address)).count() > 200
}

/// Names each pair of backends that claim to differ and yet run the same code, or the reverse.
/// Steps are slow, so the traces grow only while they leave such a pair.
fn faults(subject: Subject, backends: &[Backend]) -> Faults {
    // GCM keeps a shorter message out of the widest registers.
    let length = if subject.is_batch() { 128 } else { 640 };
    let (mut faults, shape) = (Faults::new(), Shape { count: 32, ..Shape::packet(length) });
    for limit in [600, 2_400, 9_600, 38_400] {
        let trace = |&backend: &Backend| {
            let mut follower = Follower { limit, addresses: Vec::new() };
            warm_up(subject, backend, shape);
            (drive(subject, backend, shape, &mut follower), follower.addresses)
        };
        let traces = Vec::from_iter(backends.iter().map(trace));
        faults.clear();
        for (i, (first, one)) in traces.iter().enumerate() {
            for (second, other) in &traces[..i] {
                if (first != second) != (has_own_code(one, other) || has_own_code(other, one)) {
                    let [first, second] = [first, second].map(|backend| backend.name());
                    faults.push(format!("{} {}: {first}, {second}", subject.name, subject.ability));
                }
            }
        }
        if faults.is_empty() {
            break;
        }
    }
    faults
}

const IGNORES_ITS_BACKEND: Subject = Subject::unlisted("the control", |run| {
    run.job("control", || LolMini::make(&[0; 32], &[], &[0; 16]).skip(20));
});

pub fn check(subjects: &[Subject], backends: &[Backend]) -> Faults {
    assert_eq!(faults(IGNORES_ITS_BACKEND, backends).is_empty(), backends.len() == 1);
    let listed = subjects.iter().filter(|subject| subject.ability != "unlisted");
    println!("{} subjects are moved between {} backends", listed.clone().count(), backends.len());
    listed.flat_map(|&subject| faults(subject, backends)).collect()
}
