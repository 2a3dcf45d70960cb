//! A buffer that is cut in three once, and then lends its parts with no check and no way to fail.

/// Bytes with a front, a middle and a back.
#[derive(Default)]
pub struct Sections<'a> {
    bytes: &'a mut [u8],
    /// The lengths of the front and of the middle, which together are at most that of `bytes`.
    front: usize,
    middle: usize,
}

impl<'a> Sections<'a> {
    /// Cuts `bytes`, if it has room for a front and a back of these lengths.
    #[inline(always)]
    pub fn new(bytes: &'a mut [u8], front: usize, back: usize) -> Option<Self> {
        let middle = bytes.len().checked_sub(back)?.checked_sub(front)?;
        Some(Self { bytes, front, middle })
    }

    /// The three parts.
    #[inline(always)]
    pub fn parts(&self) -> [&[u8]; 3] {
        // SAFETY: `new` has found both places to be within the bytes.
        unsafe {
            let (front, rest) = self.bytes.split_at_unchecked(self.front);
            let (middle, back) = rest.split_at_unchecked(self.middle);
            [front, middle, back]
        }
    }

    /// The same, to change.
    #[inline(always)]
    pub fn parts_mut(&mut self) -> [&mut [u8]; 3] {
        Sections { bytes: self.bytes, ..*self }.into_parts()
    }

    /// The same, for as long as the bytes live.
    #[inline(always)]
    pub fn into_parts(self) -> [&'a mut [u8]; 3] {
        // SAFETY: as in `parts`.
        unsafe {
            let (front, rest) = self.bytes.split_at_mut_unchecked(self.front);
            let (middle, back) = rest.split_at_mut_unchecked(self.middle);
            [front, middle, back]
        }
    }

    /// The bytes, whole again.
    #[inline(always)]
    pub fn into_bytes(self) -> &'a mut [u8] {
        self.bytes
    }
}

#[test]
fn no_part_reaches_past_the_bytes() {
    for (front, back) in [(3, 3), (6, 0), (0, 6), (usize::MAX, 2), (2, usize::MAX)] {
        assert!(Sections::new(&mut [0; 5], front, back).is_none());
    }
    let bytes = &mut [1, 2, 3, 4, 5];
    assert_eq!(Sections::new(bytes, 1, 2).unwrap().parts(), [&[1][..], &[2, 3], &[4, 5]]);
    assert_eq!(Sections::new(bytes, 2, 3).unwrap().parts_mut(), [&[1, 2][..], &[], &[3, 4, 5]]);
}
