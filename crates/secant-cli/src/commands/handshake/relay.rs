//! Carries standard input to the peer, and the peer's stream to standard output.
//!
//! The server holds its close back until it has written out the device's whole stream. A device that
//! falls silent gets the close too, as it may be waiting for it.

use std::{
    io::{self, ErrorKind, Read},
    sync::{
        Arc, Mutex,
        atomic::{AtomicBool, Ordering::SeqCst},
        mpsc::{self, RecvTimeoutError},
    },
    time::{Duration, Instant},
};

use secant::{
    handshake::{Receiver, Role, Sender, Session},
    text::escaped,
};

use super::link::{Link, is_hang_up, is_timeout};
use crate::{
    failure::Failure,
    input::Input,
    output::{Output, Sink},
    threads,
};

/// How long a device must be silent to get the server's close before it has sent its own.
const PATIENCE: Duration = Duration::from_secs(1);

pub const INCOMPLETE: &str = "the output is incomplete, and the peer may not have all of the input";

/// Ends when both streams have been closed, or as soon as either fails.
pub fn run(link: Link, session: Session, idle_timeout: Option<Duration>) -> Result<(), Failure> {
    let is_server = session.peer().role() == Role::Device;
    let (sender, receiver) = session.split();
    // The keys stay in one place. Moved to a thread, they would be left in frames that nothing wipes.
    let (mut sender, mut receiver) = (Box::new(sender), Box::new(receiver));
    let (report, outcomes) = mpsc::channel();
    let (report_delivery, delivery) = mpsc::channel();
    let idle = Arc::new(Idle {
        timeout: idle_timeout,
        since: Mutex::new(Instant::now()),
        is_writing: AtomicBool::new(false),
    });
    // The threads are never joined: after a failure, one may be waiting on standard input.
    threads::spawn({
        let (link, report, idle) = (link.clone(), report.clone(), Arc::clone(&idle));
        move || {
            let _ = report.send(if is_server {
                send(&link, &mut sender, || {}, || may_close(&delivery, &idle))
            } else {
                // The server may have nothing more to say until this side has finished.
                send(&link, &mut sender, || idle.restart(), || true)
            });
        }
    })?;
    let peer = link.peer;
    threads::spawn(move || {
        let received = receive(&link, &mut receiver, &idle);
        let is_delivered = received.is_ok();
        // A failure must come first, as it names the cause. Either listener may have left.
        let _ = report.send(received.map(|()| Outcome::Done));
        if is_delivered {
            let _ = report_delivery.send(());
        }
    })?;

    let mut streams_done = 0;
    for outcome in outcomes {
        // What the peer sent before it hung up is still to be delivered, and may name the cause.
        if let Outcome::Done = outcome? {
            streams_done += 1;
        }
    }
    if streams_done < 2 {
        let cause =
            "the stream was cut short: the peer hung up before this side had sent everything";
        return Err(Failure::invalid(cause).about(peer));
    }
    Ok(())
}

/// Waits for the server's turn to close. It never comes if the device's stream fails.
fn may_close(delivery: &mpsc::Receiver<()>, idle: &Idle) -> bool {
    loop {
        match delivery.recv_timeout(PATIENCE / 4) {
            Err(RecvTimeoutError::Timeout) if !idle.is_silent_for(PATIENCE) => {}
            Ok(()) | Err(RecvTimeoutError::Timeout) => return true,
            Err(RecvTimeoutError::Disconnected) => return false,
        }
    }
}

enum Outcome {
    Done,
    PeerGone,
}

/// The clock of `--idle-timeout`.
struct Idle {
    timeout: Option<Duration>,
    since: Mutex<Instant>,
    /// While the output is slow, the peer is not being listened to.
    is_writing: AtomicBool,
}

impl Idle {
    fn restart(&self) {
        *self.since.lock().expect("no holder panics") = Instant::now();
    }

    fn is_silent_for(&self, time: Duration) -> bool {
        !self.is_writing.load(SeqCst)
            && self.since.lock().expect("no holder panics").elapsed() >= time
    }

    fn deadline(&self) -> Option<Instant> {
        Some(*self.since.lock().expect("no holder panics") + self.timeout?)
    }
}

fn send(
    link: &Link,
    sender: &mut Sender,
    on_record: impl Fn(),
    may_close: impl Fn() -> bool,
) -> Result<Outcome, Failure> {
    let mut data = vec![0; Session::MAX_DATA_LEN];
    let mut record = vec![0; data.len() + Session::RECORD_OVERHEAD];
    let sent = loop {
        match io::stdin().read(&mut data) {
            Ok(0) if !may_close() => return Ok(Outcome::PeerGone),
            Ok(0) => break link.send(&sender.end()?).inspect(|()| on_record()),
            Ok(len) => match link.send(sender.seal(&data[..len], &mut record)?) {
                Ok(()) => on_record(),
                Err(error) => break Err(error),
            },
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

fn receive(link: &Link, receiver: &mut Receiver, idle: &Idle) -> Result<(), Failure> {
    let blame = |failure: Failure| failure.about(link.peer);
    let incomplete = |error| blame(Failure::from(error)).advise(INCOMPLETE);
    let mut output = PeerOutput::new()?;
    let mut data = vec![0; Session::MAX_DATA_LEN];
    loop {
        idle.restart();
        idle.is_writing.store(false, SeqCst);
        let record = match link.receive(|| idle.deadline()) {
            Ok(record) => record,
            Err(error) if is_hang_up(&error) => break,
            Err(error) if is_timeout(&error) => {
                let failure = Failure::error("the session timed out: the peer is silent");
                return Err(blame(failure).advise(INCOMPLETE));
            }
            Err(error) => return Err(blame(error.into())),
        };
        idle.is_writing.store(true, SeqCst);
        match receiver.open(&record, &mut data).map_err(incomplete)? {
            Some(data) => output.write(data)?,
            None => break,
        }
    }
    receiver.end().map_err(incomplete)
}

/// Standard output, for what the peer sends.
pub struct PeerOutput(Sink);

impl PeerOutput {
    pub fn new() -> Result<Self, Failure> {
        Ok(Self(Output::default().text()?.secret()))
    }

    pub fn write(&mut self, data: &[u8]) -> Result<(), Failure> {
        match self.0.is_terminal() {
            true => self.0.write(as_text(data).as_bytes()),
            false => self.0.write(data),
        }
    }
}

/// Keeps a peer from sending commands to the terminal.
fn as_text(data: &[u8]) -> String {
    const LAYOUT: [char; 2] = ['\n', '\t'];
    let mut text = String::new();
    for piece in String::from_utf8_lossy(data).split_inclusive(LAYOUT) {
        let words = piece.trim_end_matches(LAYOUT);
        text += &escaped(words);
        text += &piece[words.len()..];
    }
    text
}

#[test]
fn a_terminal_gets_text_alone() {
    assert_eq!(as_text(b"\x1b[2J\xff\ta\r\n"), "\\u{1b}[2J\u{fffd}\ta\\r\n");
    assert_eq!(as_text("\n\n\u{202e}42".as_bytes()), "\n\n\\u{202e}42");
}
