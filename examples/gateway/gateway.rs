//! The gateway: it opens each batch, drops what it must, and seals the rest for the next peer.

use super::replay::ReplayWindow;
use super::wire::{Cipher, HEADER, Header, LONGEST};
use lol_aead::{Datagram, open_all, seal_all};
use std::io;
use std::io::ErrorKind::{ConnectionRefused, ConnectionReset, WouldBlock};
use std::net::{SocketAddr, UdpSocket};
use std::ops::Range;

/// The most packets in a batch.
pub const BATCH: usize = 64;
/// The most packets that one key may seal, from `docs/protocols.md`.
const CONFIDENTIALITY_LIMIT: u64 = 1 << 52;

/// The counters start at zero, so the keys must be new each time that a gateway starts.
#[derive(Clone)]
pub struct Peer {
    pub address: SocketAddr,
    pub to_gateway: Cipher,
    pub from_gateway: Cipher,
}

/// What has become of the packets.
#[derive(Default)]
pub struct Counts {
    pub received: u64,
    pub relayed: u64,
    /// It names no peer.
    pub unknown: u64,
    /// It is forged, damaged or too short for a tag.
    pub rejected: u64,
    pub replayed: u64,
    /// The next peer's key is used up.
    pub unsent: u64,
    /// The socket did not take it.
    pub refused: u64,
}

pub struct Gateway {
    socket: UdpSocket,
    peers: Vec<Peer>,
    // These two are apart from `peers`, because they change while datagrams borrow the keys.
    windows: Vec<ReplayWindow>,
    unused_counters: Vec<Range<u64>>,
    buffers: Vec<Vec<u8>>,
    pub counts: Counts,
}

impl Gateway {
    pub fn new(socket: UdpSocket, peers: Vec<Peer>) -> Self {
        Self {
            socket,
            windows: vec![ReplayWindow::default(); peers.len()],
            unused_counters: vec![0..CONFIDENTIALITY_LIMIT; peers.len()],
            peers,
            buffers: vec![vec![0; LONGEST]; BATCH],
            counts: Counts::default(),
        }
    }

    /// Waits for one packet, takes those that are behind it, and relays them.
    pub fn relay_batch(&mut self) -> io::Result<()> {
        let Self { socket, peers, windows, unused_counters, buffers, counts } = self;
        let batch = receive(socket, buffers)?;
        counts.received += batch.len() as u64;

        let incoming = batch.filter_map(|bytes| {
            let from = Header::read(bytes).filter(|from| from.peer < peers.len());
            let from = or_count(from, &mut counts.unknown)?;
            Some((from, Datagram::new(&peers[from.peer].to_gateway, from.nonce(), bytes, HEADER)))
        });
        let outgoing = open_all(incoming).filter_map(|result| {
            let (from, opened) = or_count(result.ok(), &mut counts.rejected)?;
            or_count(windows[from.peer].accept(from.counter).then_some(()), &mut counts.replayed)?;

            // A real gateway would choose the peer from `opened.plaintext()`.
            let peer = (from.peer + 1) % peers.len();
            let counter = or_count(unused_counters[peer].next(), &mut counts.unsent)?;
            let (to, bytes) = (Header { peer, counter }, opened.into_bytes());
            to.write(bytes);
            let Peer { address, from_gateway, .. } = &peers[peer];
            Some((address, Datagram::new(from_gateway, to.nonce(), bytes, HEADER)))
        });
        seal_all(outgoing, |result| match result.map(|(to, bytes)| socket.send_to(bytes, to)) {
            Ok(Ok(_)) => counts.relayed += 1,
            _ => counts.refused += 1,
        });
        Ok(())
    }
}

/// Counts a packet that goes no further.
fn or_count<T>(value: Option<T>, dropped: &mut u64) -> Option<T> {
    *dropped += u64::from(value.is_none());
    value
}

/// On Linux, one `recvmmsg` would replace all these system calls.
fn receive<'b>(
    socket: &UdpSocket,
    buffers: &'b mut [Vec<u8>],
) -> io::Result<impl ExactSizeIterator<Item = &'b mut [u8]> + use<'b>> {
    let (mut lengths, mut count) = ([0; BATCH], 1);
    lengths[0] = receive_one(socket, &mut buffers[0])?;
    socket.set_nonblocking(true)?;
    while count < BATCH {
        match receive_one(socket, &mut buffers[count]) {
            Ok(length) => (lengths[count], count) = (length, count + 1),
            Err(error) if error.kind() == WouldBlock => break,
            Err(error) => return socket.set_nonblocking(false).and(Err(error)),
        }
    }
    socket.set_nonblocking(false)?;
    Ok(buffers[..count].iter_mut().zip(lengths).map(|(buffer, length)| &mut buffer[..length]))
}

/// Fails only if the socket does, never because of what a peer has done.
fn receive_one(socket: &UdpSocket, buffer: &mut [u8]) -> io::Result<usize> {
    /// Windows cuts off a long packet as other systems do, but calls that an error.
    const WSAEMSGSIZE: i32 = 10040;
    loop {
        match socket.recv(buffer) {
            Err(error) if error.raw_os_error() == Some(WSAEMSGSIZE) => return Ok(buffer.len()),
            // An earlier packet went to a peer that has gone away.
            Err(error) if matches!(error.kind(), ConnectionReset | ConnectionRefused) => {}
            result => return result,
        }
    }
}
