//! The `gateway` example.

#[path = "../gateway/gateway.rs"]
mod relay;
#[path = "../gateway/replay.rs"]
mod replay;
#[path = "../gateway/wire.rs"]
mod wire;

use crate::folder::Folder;
use lol_aead::aead::{Aead, Payload};
use relay::{Gateway, Peer};
use std::collections::HashSet;
use std::net::UdpSocket;
use std::time::Duration;
use wire::{Cipher, HEADER, Header, LONGEST, TAG};

/// The example's peers check each packet that is relayed to them.
#[test]
fn the_gateway_relays_the_good_packets_and_drops_each_kind_of_bad_one() {
    let report = Folder::new(0).run("gateway 10001").unwrap();
    let lines: Vec<&str> = report.lines().collect();
    assert_eq!(lines[0], "10001 packets received, 9001 relayed");
    assert_eq!(lines[1], "dropped: 500 rejected, 200 replayed, 300 unknown, 0 unsent");
    assert!(lines[2].contains(" packets a second"), "{report}");
}

/// A gateway and its one peer, connected both ways. Wine and Linux, unlike Windows, tell only a
/// connected socket that its peer has gone.
fn gateway_and_peer() -> (Gateway, UdpSocket) {
    let [socket, peer] = [(); 2].map(|()| UdpSocket::bind("127.0.0.1:0").unwrap());
    let (address, key) = (peer.local_addr().unwrap(), |byte| Cipher::new(&[byte; 32].into()));
    socket.set_read_timeout(Some(Duration::from_secs(5))).unwrap();
    socket.connect(address).unwrap();
    peer.connect(socket.local_addr().unwrap()).unwrap();
    (Gateway::new(socket, vec![Peer { address, to_gateway: key(1), from_gateway: key(2) }]), peer)
}

/// An authentic packet of `length` bytes from that peer.
fn packet(counter: u64, length: usize) -> Vec<u8> {
    let (header, mut aad) = (Header { peer: 0, counter }, [0; HEADER]);
    header.write(&mut aad);
    let payload = Payload { msg: &vec![7; length - HEADER - TAG], aad: &aad };
    let sealed = Cipher::new(&[1; 32].into()).encrypt(&header.nonce(), payload).unwrap();
    [&aad[..], &sealed].concat()
}

#[test]
fn the_gateway_counts_and_drops_an_oversized_packet() {
    let (mut gateway, peer) = gateway_and_peer();
    for (counter, length) in (0..).zip([LONGEST + 1, 100, 9000, 100]) {
        peer.send(&packet(counter, length)).unwrap();
    }
    while gateway.counts.received < 4 {
        gateway.relay_batch().unwrap();
    }
    assert_eq!((gateway.counts.rejected, gateway.counts.relayed), (2, 2));
}

#[test]
fn the_gateway_outlives_a_peer_that_has_gone_away() {
    let (mut gateway, peer) = gateway_and_peer();
    let address = peer.peer_addr().unwrap();
    for counter in 0..3 {
        peer.connect(address).unwrap();
        peer.send(&packet(counter, 100)).unwrap();
        // The peer keeps its port, but the system now refuses the gateway's packets.
        peer.connect(peer.local_addr().unwrap()).unwrap();
        gateway.relay_batch().unwrap();
    }
    assert_eq!(gateway.counts.received, 3);
}

#[test]
fn the_gateway_takes_only_a_number_of_packets() {
    for line in ["gateway 0", "gateway -5", "gateway many", "gateway 1 2"] {
        Folder::new(0).refuses(line, "usage: gateway [PACKETS]");
    }
}

#[test]
fn the_window_accepts_each_of_the_newest_128_counters_once() {
    for start in [0, 1 << 32, u64::MAX - 50_000] {
        let (mut window, mut rng) = (replay::ReplayWindow::default(), fastrand::Rng::with_seed(1));
        let (mut accepted, mut newest) = (HashSet::new(), 0);
        for _ in 0..50_000 {
            let ahead = if rng.u8(..) == 0 { 300 } else { 20 };
            let counter = newest.max(start).saturating_add_signed(rng.i64(-150..ahead));
            newest = counter.max(newest);
            assert_eq!(window.accept(counter), newest - counter < 128 && accepted.insert(counter));
        }
    }
}
