//! The number that a secretbox is bound to.

/// The id of a box, which must be the same for sealing and opening. It is not stored in the box.
///
/// ```
/// use gimli_lwc::hydrogen::MessageId;
///
/// // A C peer calls the box with counter 3 number 768.
/// assert_eq!(MessageId::counter(3), Some(MessageId::from_libhydrogen(768)));
/// assert_eq!(MessageId::counter(1 << 56), None);
/// ```
#[derive(Clone, Copy, Debug, Default, Eq, Hash, Ord, PartialEq, PartialOrd)]
pub struct MessageId(u64);

impl MessageId {
    /// Counter 0, for boxes that are not numbered.
    pub const ZERO: Self = Self(0);

    /// The id of message number `n`. A box opens under no other counter than its own. It stands for
    /// libhydrogen's id 256·`n`, so this gives `None` from 2⁵⁶ up.
    #[inline]
    pub const fn counter(n: u64) -> Option<Self> {
        if n >> 56 == 0 { Some(Self(n << 8)) } else { None }
    }

    /// libhydrogen's raw `msg_id`, for stored boxes and for peers that use it.
    ///
    /// **Its lowest byte is not authenticated**, here or in libhydrogen: whoever changes byte 19 of
    /// a box can make it open under another raw id in the same group of 256.
    #[inline]
    pub const fn from_libhydrogen(msg_id: u64) -> Self {
        Self(msg_id)
    }

    /// The raw `msg_id` that libhydrogen takes for this id.
    #[inline]
    pub const fn to_libhydrogen(self) -> u64 {
        self.0
    }
}
