//! The peers, which all share one socket here, and the bad packets among theirs. They use single
//! calls, since only a receiver of many packets needs batches.

use crate::gateway::Peer;
use crate::wire::{HEADER, Header, LONGEST, TAG};
use anyhow::{Context, Result, ensure};
use lol_aead::aead::{Aead, Payload};
use std::collections::VecDeque;
use std::iter;
use std::net::UdpSocket;

/// The simple Internet mix of lengths.
const IMIX: [usize; 12] = [40, 40, 40, 40, 40, 40, 40, 576, 576, 576, 576, 1500];

pub struct Traffic {
    socket: UdpSocket,
    peers: Vec<Peer>,
    counters: Vec<u64>,
    /// The last good packet.
    last: Vec<u8>,
    /// The receiver and text of each good packet that has not come back yet.
    awaited: VecDeque<(usize, Vec<u8>)>,
}

impl Traffic {
    /// `socket` is connected to the gateway.
    pub fn new(socket: UdpSocket, peers: Vec<Peer>) -> Self {
        let counters = vec![0; peers.len()];
        Self { socket, peers, counters, last: Vec::new(), awaited: VecDeque::new() }
    }

    /// Of every 100 packets, four are forged, three short, two replayed and one from a stranger.
    pub fn send(&mut self, index: u64) -> Result<()> {
        let mut packet = self.last.clone();
        match index % 100 {
            // If this counter moved the window, the peer's later packets would be lost.
            10 => packet[HEADER - 1] = 0xff,
            20 => packet[HEADER] ^= 1,
            30 => *packet.last_mut().context("no packet to forge")? ^= 1,
            40 => _ = packet.pop(),
            50 => packet.clear(),
            60 => packet.truncate(HEADER - 1),
            70 => packet.truncate(HEADER + TAG - 1),
            // The second of these is never in the same batch as the packet that it repeats.
            80 | 0 if index > 0 => {}
            90 => Header { peer: self.peers.len(), counter: 0 }.write(&mut packet),
            _ => packet = self.good_packet()?,
        }
        self.socket.send(&packet)?;
        Ok(())
    }

    fn good_packet(&mut self) -> Result<Vec<u8>> {
        let peer = fastrand::usize(..self.peers.len());
        let (header, mut aad) = (Header { peer, counter: self.counters[peer] }, [0; HEADER]);
        self.counters[peer] += 1;
        header.write(&mut aad);
        let length = IMIX[fastrand::usize(..IMIX.len())];
        let text: Vec<u8> = iter::repeat_with(|| fastrand::u8(..)).take(length).collect();
        let payload = Payload { msg: &text, aad: &aad };
        let sealed = self.peers[peer].to_gateway.encrypt(&header.nonce(), payload)?;
        self.awaited.push_back(((peer + 1) % self.peers.len(), text));
        self.last = [&aad[..], &sealed].concat();
        Ok(self.last.clone())
    }

    /// Receives each good packet as the next peer, and checks it.
    pub fn receive(&mut self) -> Result<()> {
        let mut buffer = [0; LONGEST];
        while let Some((peer, text)) = self.awaited.pop_front() {
            let length = self.socket.recv(&mut buffer).context("a good packet was not relayed")?;
            let header = Header::read(&buffer[..length]).context("a relayed packet is short")?;
            let (aad, msg) = buffer[..length].split_at(HEADER);
            let opened =
                self.peers[peer].from_gateway.decrypt(&header.nonce(), Payload { msg, aad });
            ensure!(header.peer == peer && opened == Ok(text), "a relayed packet is wrong");
        }
        Ok(())
    }
}
