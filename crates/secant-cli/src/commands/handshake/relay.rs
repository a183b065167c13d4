//! Carries standard input to the peer, and the peer's stream to standard output.

use std::{
    io::{self, ErrorKind, Read},
    sync::mpsc,
    thread,
    time::{Duration, Instant},
};

use secant::handshake::{Receiver, Sender, Session};

use super::link::{Link, is_hang_up, is_timeout};
use crate::{failure::Failure, input::Input, output::Output};

/// Ends when both streams have been closed, or as soon as either fails.
pub fn run(link: Link, session: Session, idle_timeout: Option<Duration>) -> Result<(), Failure> {
    let (sender, receiver) = session.split();
    let (report, outcomes) = mpsc::channel();
    // The threads are never joined: after a failure, one may be waiting on standard input.
    thread::Builder::new().spawn({
        let (link, report) = (link.clone(), report.clone());
        move || report.send(send(&link, sender))
    })?;
    let peer = link.peer;
    thread::Builder::new().spawn(move || {
        report.send(receive(&link, receiver, idle_timeout).map(|()| Outcome::Done))
    })?;

    let mut ending = Ok(());
    for outcome in outcomes {
        // What the peer sent before it hung up is still to be delivered, and may name the cause.
        if let Outcome::PeerGone = outcome? {
            let cause =
                "the stream was cut short: the peer hung up before this side had sent everything";
            ending = Err(Failure::invalid(cause).about(peer));
        }
    }
    ending
}

enum Outcome {
    Done,
    PeerGone,
}

fn send(link: &Link, mut sender: Sender) -> Result<Outcome, Failure> {
    let mut data = vec![0; Session::MAX_DATA_LEN];
    let mut record = vec![0; data.len() + Session::RECORD_OVERHEAD];
    let sent = loop {
        match io::stdin().read(&mut data) {
            Ok(0) => break link.send(&sender.close()),
            Ok(len) => {
                if let Err(error) = link.send(sender.seal(&data[..len], &mut record)?) {
                    break Err(error);
                }
            }
            Err(error) if error.kind() == ErrorKind::Interrupted => {}
            Err(error) => return Err(Input::Stdin.blame(error)),
        }
    };
    match sent {
        Ok(()) => Ok(Outcome::Done),
        Err(error) if is_hang_up(&error) => Ok(Outcome::PeerGone),
        Err(error) => Err(Failure::from(error).about(link.peer)),
    }
}

fn receive(
    link: &Link,
    mut receiver: Receiver,
    idle_timeout: Option<Duration>,
) -> Result<(), Failure> {
    let blame = |failure: Failure| failure.about(link.peer);
    let incomplete = |error| blame(Failure::from(error)).advise("the output is incomplete");
    let mut sink = Output::default().text()?;
    let mut data = vec![0; Session::MAX_DATA_LEN];
    loop {
        let record = match link.receive(idle_timeout.map(|timeout| Instant::now() + timeout)) {
            Ok(record) => record,
            Err(error) if is_hang_up(&error) => break,
            Err(error) if is_timeout(&error) => {
                let failure = Failure::error("the session timed out: the peer is silent");
                return Err(blame(failure).advise("the output is incomplete"));
            }
            Err(error) => return Err(blame(error.into())),
        };
        match receiver.open(&record, &mut data).map_err(incomplete)? {
            Some(data) if sink.is_terminal() => sink.write(as_text(data).as_bytes())?,
            Some(data) => sink.write(data)?,
            None => break,
        }
    }
    receiver.finish().map_err(incomplete)
}

/// Keeps a peer from sending commands to the terminal.
fn as_text(data: &[u8]) -> String {
    let mut text = String::new();
    for character in String::from_utf8_lossy(data).chars() {
        if character.is_control() && !matches!(character, '\n' | '\t') {
            text.extend(character.escape_default());
        } else {
            text.push(character);
        }
    }
    text
}

#[test]
fn a_terminal_gets_text_alone() {
    assert_eq!(as_text(b"\x1b[2J\xff\ta\r\n"), "\\u{1b}[2J\u{fffd}\ta\\r\n");
}
