//! A UDP gateway between 1,000 peers, on 127.0.0.1: `cargo run --release --example gateway [PACKETS]`
//!
//! `gateway.rs`, `wire.rs` and `replay.rs` are the parts to copy. This file and `traffic.rs` play the
//! peers, in turns with the gateway so that no socket overflows.

#[path = "../exit.rs"]
mod exit;
mod gateway;
mod replay;
mod traffic;
mod wire;

use anyhow::{Context, Result, bail};
use gateway::{Counts, Gateway, Peer};
use lol_aead::aead::{Generate, Key};
use std::io::{self, Write};
use std::net::{Ipv4Addr, UdpSocket};
use std::process::ExitCode;
use std::time::{Duration, Instant};
use traffic::Traffic;
use wire::Cipher;

const PEERS: usize = 1000;
/// The packets that the peers send in one turn.
const TURN: u64 = 50;

fn bind() -> Result<UdpSocket> {
    let socket = UdpSocket::bind((Ipv4Addr::LOCALHOST, 0)).context("cannot use 127.0.0.1")?;
    socket.set_read_timeout(Some(Duration::from_secs(5)))?;
    Ok(socket)
}

/// The gateway's counts, and the time that it took.
fn relay(packets: u64) -> Result<(Counts, Duration)> {
    let (gateway_socket, peer_socket) = (bind()?, bind()?);
    peer_socket.connect(gateway_socket.local_addr()?)?;
    // A handshake would agree on these keys; see `examples/noise`.
    let (address, key) = (peer_socket.local_addr()?, || Cipher::new(&Key::<Cipher>::generate()));
    let peer = |_| Peer { address, to_gateway: key(), from_gateway: key() };
    let peers: Vec<Peer> = (0..PEERS).map(peer).collect();
    let mut traffic = Traffic::new(peer_socket, peers.clone());
    let (mut gateway, mut time) = (Gateway::new(gateway_socket, peers), Duration::ZERO);

    for first in (0..packets).step_by(TURN as usize) {
        let sent = packets.min(first.saturating_add(TURN));
        (first..sent).try_for_each(|index| traffic.send(index))?;
        let start = Instant::now();
        while gateway.counts.received < sent {
            gateway.relay_batch().context("the gateway cannot receive")?;
        }
        time += start.elapsed();
        traffic.receive()?;
    }
    Ok((gateway.counts, time))
}

fn packets() -> Result<u64> {
    let arguments: Vec<_> = std::env::args_os().skip(1).collect();
    match Vec::from_iter(arguments.iter().map(|text| text.to_str()?.parse().ok()))[..] {
        [] => Ok(100_000),
        [Some(packets @ 1..)] => Ok(packets),
        _ => bail!("usage: gateway [PACKETS], where PACKETS is a number from 1"),
    }
}

fn run(out: &mut impl Write) -> exit::Outcome {
    let (counts, time) = packets().and_then(relay).map_err(|error| format!("{error:#}"))?;
    let Counts { received, relayed, unknown, rejected, replayed, unsent, refused } = counts;
    writeln!(out, "{received} packets received, {relayed} relayed")?;
    writeln!(
        out,
        "dropped: {rejected} rejected, {replayed} replayed, {unknown} unknown, {} unsent",
        unsent + refused
    )?;
    let rate = received as f64 / time.as_secs_f64();
    writeln!(out, "{rate:.0} packets a second, with system calls, on {}", lol_aead::backend())?;
    Ok(())
}

fn main() -> ExitCode {
    exit::with("gateway", run(&mut io::stdout()))
}
