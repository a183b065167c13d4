//! Records: Noise's transport messages. Data is never empty, so an empty record can be the
//! server's welcome, and after that either side's close.

use core::fmt;

use super::{
    Certificate, Message, Refusal,
    noise::{CipherState, TAG_LEN},
};
use crate::{Error, bytes::room};

/// A finished handshake: who the peer is, and a stream of records in each direction.
#[derive(Debug)]
pub struct Session {
    peer: Certificate,
    sender: Sender,
    receiver: Receiver,
}

/// The stream to the peer.
pub struct Sender(CipherState);

/// The stream from the peer.
pub struct Receiver(Reception);

enum Reception {
    Open(CipherState),
    Closed,
    Failed,
}

impl Session {
    /// How much longer a record is than its data.
    pub const RECORD_OVERHEAD: usize = TAG_LEN;
    /// The most data in one record, which then has 65,535 bytes.
    pub const MAX_DATA_LEN: usize = u16::MAX as usize - TAG_LEN;

    pub(super) fn new(peer: Certificate, sending: CipherState, receiving: CipherState) -> Self {
        Self {
            peer,
            sender: Sender(sending),
            receiver: Receiver(Reception::Open(receiving)),
        }
    }

    pub(super) fn write_welcome(&mut self) -> Message {
        let mut welcome = Message::new();
        self.sender.0.seal(&[], &[], welcome.grow(TAG_LEN));
        welcome
    }

    pub(super) fn read_welcome(&mut self, welcome: &[u8]) -> Result<(), Refusal> {
        self.receiver.cipher()?.open(&[], welcome, &mut [])
    }

    /// The peer's certificate, which has been checked.
    pub fn peer(&self) -> &Certificate {
        &self.peer
    }

    /// The two streams, which are independent and may go to different threads.
    pub fn split(self) -> (Sender, Receiver) {
        (self.sender, self.receiver)
    }
}

impl Sender {
    /// Writes the next record to the start of `out`, and returns that part. `data` has 1 to
    /// [`Session::MAX_DATA_LEN`] bytes. An error changes nothing.
    pub fn seal<'out>(&mut self, data: &[u8], out: &'out mut [u8]) -> Result<&'out [u8], Error> {
        let limit = Session::MAX_DATA_LEN;
        match data.len() {
            0 => Err(Error::Empty),
            len if len > limit => Err(Error::MessageTooLong { limit }),
            len => {
                let record = room(out, len + TAG_LEN)?;
                self.0.seal(&[], data, record);
                Ok(record)
            }
        }
    }

    /// The last record, which tells the peer that it has the whole stream.
    #[must_use = "the peer takes the stream as cut unless it gets this record"]
    pub fn close(mut self) -> [u8; Session::RECORD_OVERHEAD] {
        let mut record = [0; TAG_LEN];
        self.0.seal(&[], &[], &mut record);
        record
    }
}

impl Receiver {
    /// Writes the data of the next record to the start of `out`, and returns that part; or `None`
    /// for the peer's close. A record that fails ends the stream for good. If `out` is too small,
    /// nothing changes.
    pub fn open<'out>(
        &mut self,
        record: &[u8],
        out: &'out mut [u8],
    ) -> Result<Option<&'out [u8]>, Error> {
        let cipher = self.cipher()?;
        let data = room(out, record.len().saturating_sub(TAG_LEN))?;
        if let Err(refusal) = cipher.open(&[], record, data) {
            self.0 = Reception::Failed;
            return Err(refusal.into());
        }
        if data.is_empty() {
            self.0 = Reception::Closed;
            return Ok(None);
        }
        Ok(Some(data))
    }

    /// Call this when no more records will come. It fails unless the peer closed the stream.
    pub fn finish(self) -> Result<(), Error> {
        match self.0 {
            Reception::Closed => Ok(()),
            Reception::Open(_) | Reception::Failed => Err(Refusal::StreamCut.into()),
        }
    }

    fn cipher(&mut self) -> Result<&mut CipherState, Refusal> {
        match &mut self.0 {
            Reception::Open(cipher) => Ok(cipher),
            Reception::Closed | Reception::Failed => Err(Refusal::StreamEnded),
        }
    }
}

impl fmt::Debug for Sender {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Sender").finish_non_exhaustive()
    }
}

impl fmt::Debug for Receiver {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Receiver").finish_non_exhaustive()
    }
}
