//! Running the drivers.

use quintet_drivers::{Run, Shape, Subject, Watcher};
use quintet_simd::Backend;
use std::cell::RefCell;
use std::process::ExitCode;

/// What is wrong, with a line for each fault.
pub type Faults = Vec<String>;

/// Runs a driver, and returns the backend that it claims. Its buffers are always at one address.
#[inline(never)]
pub fn drive(
    subject: Subject,
    backend: Backend,
    shape: Shape,
    watcher: &mut dyn Watcher,
) -> Backend {
    thread_local!(static ROOM: RefCell<Vec<u8>> = RefCell::new(vec![0; 4 << 20]));
    ROOM.with_borrow_mut(|room| {
        let mut run = Run::new(backend, shape, watcher, room);
        (subject.drive)(&mut run);
        run.claimed
    })
}

/// Makes the calls unwatched. The first call of a kind detects the processor, and binds the C
/// library's functions, so it differs from the later ones.
pub fn warm_up(subject: Subject, backend: Backend, shape: Shape) {
    struct Blind;

    impl Watcher for Blind {
        fn watch(&mut self, _: quintet_drivers::Call, make: &mut dyn FnMut() -> usize) {
            make();
        }
    }
    drive(subject, backend, shape, &mut Blind);
}

/// The subjects and backends that `names` select. With no name of a kind, that is all of it.
pub fn select(mut subjects: Vec<Subject>, mut names: Vec<String>) -> (Vec<Subject>, Vec<Backend>) {
    let is_type = |name: &mut String| subjects.iter().any(|subject| subject.name == name);
    let types: Vec<String> = names.extract_if(.., is_type).collect();
    subjects.retain(|subject| types.is_empty() || types.iter().any(|name| name == subject.name));
    let named = |name: &String| Backend::all().find(|backend| backend.name() == name);
    let backends: Vec<Backend> = match names[..] {
        [] => Backend::all().collect(),
        _ => names.iter().map(|name| named(name).expect("a type, or a backend here")).collect(),
    };
    (subjects, backends)
}

pub fn report(faults: &Faults) -> ExitCode {
    faults.iter().for_each(|fault| eprintln!("{fault}"));
    ExitCode::from(u8::from(!faults.is_empty()))
}
