//! The stack that the calls take in a release build.

use crate::residue::{Event, Recorder};
use crate::{Faults, warm_up};
use quintet_drivers::{Shape, Subject};
use quintet_simd::Backend;

/// The most that LOL may take for one message, a batch of slices, and a batch of datagrams. The last
/// is a batch below a window of 64 datagrams.
const LOL_LIMITS: [usize; 3] = [4096, 8192, 16_384];

/// The depth of each job of a subject, with its column.
fn depths(subject: Subject, backend: Backend) -> impl Iterator<Item = (usize, usize)> {
    let shape = Shape::packet(if subject.is_batch() { 1024 } else { 16 * 1024 });
    warm_up(subject, backend, shape);
    let records = Recorder::new().record(subject, backend, shape);
    let jobs = records.into_iter().filter(|record| record.typical && record.event != Event::Drop);
    jobs.map(move |job| {
        let column = if job.name.ends_with("_all") { 2 } else { usize::from(subject.is_batch()) };
        (column, job.bytes.len())
    })
}

/// Prints a table with a row for each design, and holds LOL to its limits.
pub fn check(subjects: &[Subject], backends: &[Backend]) -> Faults {
    let mut faults = Faults::new();
    println!("| Bytes of stack | One message | A batch | Datagrams |\n|---|---|---|---|");
    for design in ["Lol", "Gimli", "Ace", "Chaskey", "Koala128Mac", "Koala128Stream"] {
        let mut deepest = [0; 3];
        for &subject in subjects.iter().filter(|one| one.featured && one.name.starts_with(design)) {
            for &backend in backends {
                for (column, bytes) in depths(subject, backend) {
                    if subject.is_lol() && bytes > LOL_LIMITS[column] {
                        let Subject { name, ability, .. } = subject;
                        faults
                            .push(format!("{name} {ability} takes {bytes} on {}", backend.name()));
                    }
                    deepest[column] = deepest[column].max(bytes);
                }
            }
        }
        let cells = deepest.map(|n| if n == 0 { String::new() } else { n.to_string() });
        let more = if design.contains("128") { "" } else { "…" };
        println!("| `{design}{more}` | {} |", cells.join(" | "));
    }
    faults
}
