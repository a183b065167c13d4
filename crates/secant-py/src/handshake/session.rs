//! `Session`.

use pyo3::{prelude::*, types::PyBytes};
use secant::handshake::{self, Receiver, Sender};
use zeroize::Zeroizing;

use super::{Certificate, guarded::Guarded};
use crate::{
    Any,
    data::Data,
    error::{blame, general},
};

const MAX_DATA_LEN: usize = handshake::Session::MAX_DATA_LEN;
const RECORD_OVERHEAD: usize = handshake::Session::RECORD_OVERHEAD;

/// A finished handshake: who the peer is, and a stream of records in each direction.
///
/// Carry each record whole and in order. One thread may send while another receives. In the child
/// of a fork, `seal` and `close` raise HandshakeError: both copies would use the same nonces.
#[pyclass(module = "secant.handshake", frozen)]
pub struct Session {
    curve: secant::Curve,
    peer: handshake::Certificate,
    sender: Guarded<Sender>,
    receiver: Guarded<Receiver>,
}

impl Session {
    pub fn new(curve: &secant::Curve, session: handshake::Session) -> Self {
        let peer = session.peer().clone();
        let (sender, receiver) = session.split();
        Self {
            curve: curve.clone(),
            peer,
            sender: Guarded::new(sender),
            receiver: Guarded::new(receiver),
        }
    }
}

#[pymethods]
impl Session {
    /// The peer's certificate, which has been checked.
    #[getter]
    fn peer(&self) -> Certificate {
        Certificate::new(&self.curve, &self.peer)
    }

    /// The next record to send. `data` has 1 to 65,519 bytes, and the record 16 more.
    fn seal(&self, py: Python, data: &Any) -> PyResult<Vec<u8>> {
        let data = Data::new("data", data)?;
        py.detach(|| {
            let mut record = vec![0; data.len().min(MAX_DATA_LEN) + RECORD_OVERHEAD];
            let sealed = self.sender.lock()?.seal(&data, &mut record);
            sealed.map_err(|error| blame("data", error))?;
            Ok(record)
        })
    }

    /// The last record to send, which tells the peer that it has the whole stream.
    fn close(&self) -> PyResult<Vec<u8>> {
        Ok(self.sender.lock()?.end().map_err(general)?.to_vec())
    }

    /// The data of the next record received, or None for the peer's close.
    ///
    /// A record that fails raises HandshakeError, and ends the stream for good.
    fn open<'py>(&self, record: &Any<'py>) -> PyResult<Option<Bound<'py, PyBytes>>> {
        let (py, record) = (record.py(), Data::new("record", record)?);
        let mut out = Zeroizing::new(vec![0; record.len()]);
        let data = py.detach(|| {
            let opened = self.receiver.lock()?.open(&record, &mut out);
            opened
                .map(|data| data.map(<[u8]>::len))
                .map_err(|error| blame("record", error))
        })?;
        Ok(data.map(|len| PyBytes::new(py, &out[..len])))
    }

    /// Call this when no more records will come. Raises HandshakeError unless the peer closed.
    fn finish(&self) -> PyResult<()> {
        self.receiver.lock()?.end().map_err(general)
    }
}
