//! The values that the releases wrote down, as lines of `name = value`.

use std::collections::BTreeMap;

const FILES: [&str; 3] = [
    include_str!("../stored/371b88c.txt"),
    include_str!("../stored/490a7fb.txt"),
    include_str!("../stored/beebdb6.txt"),
];

/// How the names begin of the values that need a Cargo feature.
const OPTIONAL: [&str; 5] = ["hydrogen", "ChaskeyEvenMansour", "GimliRng", "LolRng", "Protocol"];

pub struct Stored {
    unread: BTreeMap<&'static str, &'static str>,
    new: Vec<String>,
}

/// 64-bit FNV-1a, so that the checksum does not depend on the code that it checks.
fn checksum(bytes: &[u8]) -> u64 {
    let step = |sum: u64, &byte| (sum ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
    bytes.iter().fold(0xcbf2_9ce4_8422_2325, step)
}

impl Stored {
    pub fn read() -> Self {
        let mut unread = BTreeMap::new();
        for line in FILES.iter().flat_map(|file| file.lines()) {
            let (name, value) = line.split_once(" = ").expect("`name = value` on each line");
            assert_eq!(unread.insert(name, value), None, "{name} is stored twice");
        }
        Self { unread, new: Vec::new() }
    }

    /// Today's `value` must be the one stored under `name`.
    pub fn text(&mut self, name: &str, value: &str) {
        match self.unread.remove(name) {
            Some(stored) => assert_eq!(value, stored, "{name}: today's value (left) has changed"),
            None => self.new.push(format!("{name} = {value}")),
        }
    }

    /// As [`Self::text`]. A long value is stored as its checksum and its end, where a tag lies.
    pub fn bytes(&mut self, name: &str, value: &[u8]) {
        let text = match value.len() {
            ..=96 => hex::encode(value),
            length => format!("{:016x} ..{}", checksum(value), hex::encode(&value[length - 32..])),
        };
        self.text(name, &text);
    }

    /// No stored value may go unread. Returns the lines of those that are new.
    pub fn finish(mut self) -> Vec<String> {
        if !cfg!(feature = "full") {
            self.unread.retain(|name, _| !OPTIONAL.iter().any(|start| name.starts_with(start)));
        }
        assert!(self.unread.is_empty(), "nothing has checked {:?}", self.unread.keys());
        self.new
    }
}
