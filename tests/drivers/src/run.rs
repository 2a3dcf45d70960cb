//! One run of a driver: where its secrets and buffers come from, and who watches its calls.

use aead::array::{Array, ArraySize};
use core::hint::black_box;
use core::mem::needs_drop;
use quintet_probes::stack_pointer;
use quintet_simd::{Backend, UsesBackend};

/// The lengths of a run's inputs.
#[derive(Clone, Copy, Debug)]
pub struct Shape {
    /// The bytes of associated data.
    pub header: usize,
    /// The bytes of a message.
    pub length: usize,
    /// The messages in a batch.
    pub count: usize,
    /// Whether some of those are shorter.
    pub mixed: bool,
}

impl Shape {
    /// An ordinary packet, or a batch of them that fills the widest registers.
    pub const fn packet(length: usize) -> Self {
        Self { header: 13, length, count: 16, mixed: false }
    }

    /// The memory that a run needs.
    pub const fn room(&self) -> usize {
        8192 + (6 + 5 * self.count) * (self.header + self.length + 128)
    }
}

/// What a driver is about to do.
#[derive(Clone, Copy)]
pub struct Call {
    /// Its name within the subject.
    pub name: &'static str,
    /// Whether it makes or copies a value, and so may leave secrets on the stack.
    pub constructs: bool,
    /// Whether it takes a value with a secret by `self`, which an unoptimised caller does by copying.
    pub consumes: bool,
    /// Whether it is a whole job, which is worth a budget and may be repeated.
    pub typical: bool,
}

/// A check that drivers show their calls to.
pub trait Watcher {
    /// Makes `call` once, or as often as it likes if that is typical. `make` returns the lower end
    /// of the frame that counts as the caller's.
    fn watch(&mut self, call: Call, make: &mut dyn FnMut() -> usize);

    /// What to do as soon as a call has returned, before its result is moved.
    fn probe(&self) -> fn() {
        || {}
    }

    /// Chooses a secret.
    fn fill(&mut self, secret: &mut [u8]) {
        secret.fill(1);
    }

    /// Turns a valid tag into a wrong one.
    fn forge(&mut self, tag: &mut [u8]) {
        tag.fill(0);
    }

    /// Sees a value's storage after its drop.
    fn dropped(&mut self, _name: &'static str, _storage: &[u8]) {}

    /// Learns of a result of the last call, or a tag that it was given, of which copies may remain.
    fn returned(&mut self, _bytes: &[u8]) {}

    /// Learns of plaintext or a valid tag that the last call, a rejection, has computed.
    fn withheld(&mut self, _bytes: &[u8]) {}
}

/// A driver takes its buffers from `room`, where their addresses are the same in every run. Only
/// the secrets then differ between runs.
pub struct Run<'a> {
    /// The backend to force.
    pub backend: Backend,
    /// The backend that the subject then says that it uses.
    pub claimed: Backend,
    /// The lengths to use.
    pub shape: Shape,
    /// Who sees the calls.
    pub watcher: &'a mut dyn Watcher,
    room: &'a mut [u8],
}

#[inline(never)]
fn below<R>(call: impl FnOnce() -> R) -> R {
    call()
}

impl<'a> Run<'a> {
    /// `room` must have [`Shape::room`] bytes.
    pub fn new(
        backend: Backend,
        shape: Shape,
        watcher: &'a mut dyn Watcher,
        room: &'a mut [u8],
    ) -> Self {
        Self { backend, claimed: backend.for_words(), shape, watcher, room }
    }

    /// Zeros, at the start of a cache line.
    pub fn buffer(&mut self, length: usize) -> &'a mut [u8] {
        _ = self.room.split_off_mut(..self.room.as_ptr().align_offset(64));
        let buffer = self.room.split_off_mut(..length).expect("enough room");
        buffer.fill(0);
        buffer
    }

    /// A buffer with the same bytes.
    pub fn copy(&mut self, bytes: &[u8]) -> &'a mut [u8] {
        let buffer = self.buffer(bytes.len());
        buffer.copy_from_slice(bytes);
        buffer
    }

    /// Secret bytes.
    pub fn secret(&mut self, length: usize) -> &'a mut [u8] {
        let buffer = self.buffer(length);
        self.watcher.fill(buffer);
        buffer
    }

    /// A secret message.
    pub fn message(&mut self) -> &'a mut [u8] {
        self.secret(self.shape.length)
    }

    /// Secret associated data.
    pub fn header(&mut self) -> &'a [u8] {
        self.secret(self.shape.header)
    }

    /// A secret key.
    pub fn key<N: ArraySize>(&mut self) -> Array<u8, N> {
        let mut key = Array::default();
        self.watcher.fill(&mut key);
        key
    }

    /// A wrong tag in the place of `valid`.
    pub fn forged<T: AsMut<[u8]> + Clone>(&mut self, valid: &T) -> T {
        let mut tag = valid.clone();
        self.watcher.forge(tag.as_mut());
        tag
    }

    /// Moves a value to the backend.
    pub fn place<T: UsesBackend>(&mut self, value: T) -> T {
        let value = value.on_backend(self.backend);
        self.claimed = value.backend();
        value
    }

    /// What `call` captures and returns is moved in a frame that counts as the caller's; all that
    /// `call` does is below it.
    #[inline(always)]
    fn once<R>(&mut self, about: Call, call: impl FnOnce() -> R) -> R {
        let (mut call, mut result, probe) = (Some(call), None, self.watcher.probe());
        self.watcher.watch(about, &mut || {
            // On a path that makes no call, the frame might be gone before its end is read.
            let Some(call) = call.take() else { return 0 };
            let value = black_box(below as fn(_) -> R)(call);
            probe();
            result = Some(value);
            stack_pointer()
        });
        result.expect("the call was made")
    }

    #[inline(always)]
    fn repeatable<R>(&mut self, about: Call, mut call: impl FnMut() -> R) -> R {
        let (mut result, probe) = (None, self.watcher.probe());
        self.watcher.watch(about, &mut || {
            let value = below(&mut call);
            probe();
            result = Some(value);
            stack_pointer()
        });
        result.expect("the call was made")
    }

    /// Makes a call on an existing value.
    #[inline(always)]
    pub fn call<R, F: FnOnce() -> R>(&mut self, name: &'static str, call: F) -> R {
        self.once(
            Call { name, constructs: false, consumes: needs_drop::<F>(), typical: false },
            call,
        )
    }

    /// Makes a call that creates or copies a value.
    #[inline(always)]
    pub fn make<R>(&mut self, name: &'static str, call: impl FnOnce() -> R) -> R {
        self.once(Call { name, constructs: true, consumes: false, typical: false }, call)
    }

    /// Does a whole job with an existing value.
    #[inline(always)]
    pub fn job<R>(&mut self, name: &'static str, call: impl FnMut() -> R) -> R {
        self.repeatable(Call { name, constructs: false, consumes: false, typical: true }, call)
    }

    /// Does a whole job with a value of its own.
    #[inline(always)]
    pub fn job_anew<R>(&mut self, name: &'static str, call: impl FnMut() -> R) -> R {
        self.repeatable(Call { name, constructs: true, consumes: false, typical: true }, call)
    }

    /// Drops a value in place.
    pub fn drop<T>(&mut self, name: &'static str, value: T) {
        let (before, rest) = self.room.split_at_mut(size_of::<T>());
        let after = &mut rest[..size_of::<T>()];
        quintet_probes::watch_drop(value, before, after);
        self.watcher.dropped(name, after);
    }

    /// See [`Watcher::returned`].
    pub fn returned(&mut self, bytes: &[u8]) {
        self.watcher.returned(bytes);
    }

    /// See [`Watcher::withheld`].
    pub fn withheld(&mut self, parts: &[&[u8]]) {
        parts.iter().for_each(|bytes| self.watcher.withheld(bytes));
    }
}

/// Three parts that end within blocks.
pub fn ragged(message: &mut [u8]) -> [&mut [u8]; 3] {
    let (first, rest) = message.split_at_mut(message.len().min(3));
    let (second, third) = rest.split_at_mut(rest.len() * 4 / 7);
    [first, second, third]
}
