//! Accepting each counter once, though packets may arrive out of order.

/// Remembers the newest 128 counters, and refuses all older ones. If the key outlives the
/// program, both fields must be stored before a packet is acted on, as in the `collector` example.
#[derive(Clone, Default)]
pub struct ReplayWindow {
    pub newest: u64,
    /// Bit i is set once `newest - i` has been accepted.
    pub seen: u128,
}

impl ReplayWindow {
    /// Whether `counter` is new. Call this only for a verified packet: a forged counter could move
    /// the window past all the real ones.
    pub fn accept(&mut self, counter: u64) -> bool {
        let shifted = |bits: u128, by: u64| if by < 128 { bits << by } else { 0 };
        if counter > self.newest {
            self.seen = shifted(self.seen, counter - self.newest);
            self.newest = counter;
        }
        let unseen = shifted(1, self.newest - counter) & !self.seen;
        self.seen |= unseen;
        unseen != 0
    }
}
