//! `DatagramDevice` and `DatagramListener`.

use std::{
    iter,
    sync::Arc,
    time::{Duration, Instant},
};

use getrandom::SysRng;
use pyo3::{
    prelude::*,
    types::{PyFloat, PyTuple},
};
use secant::handshake::datagram::{self, Device, Listener, Options};
use self_cell::self_cell;

use super::{
    Certificate, Credentials, DatagramSession,
    guarded::{Guarded, Slot},
    machines::time,
    trust::{Trusting, judging},
};
use crate::{
    Any, argument,
    data::Data,
    error::{general, invalid, wrong_type},
    integer,
    wiping::wiped_states,
};

/// Room for the slots of one listener is about 100 MB at this many.
const MAX_SLOTS: usize = 1 << 16;

type Started<'a> = Slot<Device<'a>>;
type Listening<'a> = Listener<'a, Vec<datagram::Slot>>;

self_cell!(
    struct DeviceCell {
        owner: Arc<Trusting>,
        #[covariant]
        dependent: Started,
    }
);

self_cell!(
    struct ListenerCell {
        owner: Arc<Trusting>,
        #[covariant]
        dependent: Listening,
    }
);

/// A device's handshake over datagrams, which may be lost, duplicated or reordered.
///
/// Send what `poll` gives, listen for `wait` seconds, pass what comes to `receive`, and repeat. No
/// datagram is longer than `mtu`, 1200 by default. A message is repeated after `first_wait` (0.5), then
/// after twice as long each time up to `longest_wait` (4), until `timeout` (120); all in seconds.
#[pyclass(module = "secant.handshake", frozen)]
pub struct DatagramDevice {
    curve: secant::Curve,
    mtu: usize,
    made: Instant,
    state: Guarded<DeviceCell>,
}

#[pymethods]
impl DatagramDevice {
    #[new]
    #[pyo3(signature = (credentials, *, mtu=None, first_wait=None, longest_wait=None, timeout=None))]
    fn new<'py>(
        py: Python<'py>,
        credentials: &Any,
        mtu: Option<&Any>,
        first_wait: Option<&Any>,
        longest_wait: Option<&Any>,
        timeout: Option<&Any>,
    ) -> PyResult<Bound<'py, Self>> {
        wiped_states(py, || {
            let Credentials { curve, inner } = argument::instance("credentials", credentials)?;
            let mut options = options(mtu, timeout)?;
            options.first_wait_ms = milliseconds("first_wait", first_wait, options.first_wait_ms)?;
            options.longest_wait_ms =
                milliseconds("longest_wait", longest_wait, options.longest_wait_ms)?;
            let cell = DeviceCell::try_new(Arc::clone(inner), |owner| {
                py.detach(|| Device::start(owner, options, &mut SysRng).map(Slot::holding))
            });
            Ok(Self {
                curve: curve.clone(),
                mtu: options.mtu,
                made: Instant::now(),
                state: Guarded::new(cell.map_err(general)?),
            })
        })
    }

    /// The datagrams that are due to be sent. Raises HandshakeError when the time is up.
    fn poll<'py>(&self, py: Python<'py>) -> PyResult<Any<'py>> {
        let (clock, mut out) = (self.clock(), vec![0; self.mtu]);
        self.step(py, |device| {
            iter::from_fn(|| {
                device
                    .poll(clock, &mut out)
                    .map(|due| due.map(<[u8]>::to_vec))
                    .transpose()
            })
            .collect::<Result<Vec<_>, _>>()
        })
    }

    /// The seconds until `poll` has something to do. It is never 0, which a socket takes for "do not block".
    fn wait<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyFloat>> {
        self.step(py, |device| {
            Ok(f64::from(device.wait(self.clock()).max(1)) / 1000.0)
        })
    }

    /// Takes any datagram, and gives the session once the server has accepted this device.
    ///
    /// One that does not belong is dropped. A certified server that is expired, revoked or of the wrong
    /// role raises HandshakeError. `now` is in Unix time, and the system's by default.
    #[pyo3(signature = (datagram, *, now=None))]
    fn receive<'py>(
        &self,
        py: Python<'py>,
        datagram: &Any,
        now: Option<&Any>,
    ) -> PyResult<Any<'py>> {
        let (datagram, now) = (Data::new("datagram", datagram)?, time(now)?);
        self.step(py, |device| {
            let session = device.receive(&datagram, now)?;
            Ok(session.map(|session| DatagramSession::new(&self.curve, session)))
        })
    }

    /// The server's certificate once it has been checked, or None. The next `poll` then sends the
    /// device's identity.
    #[getter]
    fn peer<'py>(&self, py: Python<'py>) -> PyResult<Any<'py>> {
        self.step(py, |device| {
            Ok(device
                .peer()
                .map(|peer| Certificate::new(&self.curve, peer)))
        })
    }
}

impl DatagramDevice {
    /// It wraps around, as the library allows.
    fn clock(&self) -> u32 {
        self.made.elapsed().as_millis() as u32
    }

    fn step<'py, T: IntoPyObject<'py> + Send>(
        &self,
        py: Python<'py>,
        step: impl FnOnce(&mut Device) -> Result<T, secant::Error> + Send,
    ) -> PyResult<Bound<'py, T::Target>> {
        judging(py, || {
            let mut cell = self.state.lock()?;
            cell.with_dependent_mut(|_, device| step(device.held()))
                .map_err(general)
        })
    }
}

/// A server's handshakes over datagrams, with up to `slots` devices at a time; 256 by default.
///
/// When all are taken, a new handshake replaces the one that has been silent longest. One that is
/// silent for `timeout` seconds (120) is forgotten. No datagram is longer than `mtu`, 1200 by default.
#[pyclass(module = "secant.handshake", frozen)]
pub struct DatagramListener {
    curve: secant::Curve,
    mtu: usize,
    state: Guarded<ListenerCell>,
}

#[pymethods]
impl DatagramListener {
    #[new]
    #[pyo3(signature = (credentials, *, mtu=None, timeout=None, slots=None))]
    fn new(
        credentials: &Any,
        mtu: Option<&Any>,
        timeout: Option<&Any>,
        slots: Option<&Any>,
    ) -> PyResult<Self> {
        let Credentials { curve, inner } = argument::instance("credentials", credentials)?;
        let options = options(mtu, timeout)?;
        let count = slots.map_or(Ok(256), |slots| integer::small("slots", slots))?;
        if !(1..=MAX_SLOTS).contains(&count) {
            return Err(invalid("slots", "it must be from 1 to 65,536"));
        }
        let slots = Vec::from_iter(iter::repeat_with(datagram::Slot::default).take(count));
        let cell = ListenerCell::try_new(Arc::clone(inner), |owner| {
            Listener::new(owner, options, slots)
        });
        Ok(Self {
            curve: curve.clone(),
            mtu: options.mtu,
            state: Guarded::new(cell.map_err(general)?),
        })
    }

    /// Takes any datagram that no session wants. Gives a session if it completes a handshake, and the
    /// datagrams to send to where it came from. `now` is in Unix time, and the system's by default.
    #[pyo3(signature = (datagram, *, now=None))]
    fn receive<'py>(
        &self,
        py: Python<'py>,
        datagram: &Any,
        now: Option<&Any>,
    ) -> PyResult<Bound<'py, PyTuple>> {
        let (datagram, now) = (Data::new("datagram", datagram)?, time(now)?);
        let (mut out, mut replies) = (vec![0; self.mtu], Vec::new());
        judging(py, || {
            let mut cell = self.state.lock()?;
            let session = cell.with_dependent_mut(|_, listener| {
                let session = listener.receive(&datagram, now, &mut SysRng)?;
                while let Some(reply) = listener.reply(&mut out)? {
                    replies.push(reply.to_vec());
                }
                Ok(session)
            });
            let session = session.map_err(general)?;
            Ok((
                session.map(|session| DatagramSession::new(&self.curve, session)),
                replies,
            ))
        })
    }

    /// Why the last `receive` refused a device's certificate, or None.
    #[getter]
    fn refusal(&self, py: Python) -> PyResult<Option<String>> {
        py.detach(|| {
            let mut cell = self.state.lock()?;
            let refusal = cell.with_dependent_mut(|_, listener| listener.refusal());
            Ok(refusal.map(|refusal| refusal.to_string()))
        })
    }
}

fn options(mtu: Option<&Any>, timeout: Option<&Any>) -> PyResult<Options> {
    let default = Options::default();
    let options = Options {
        mtu: mtu.map_or(Ok(default.mtu), |mtu| integer::small("mtu", mtu))?,
        timeout_ms: milliseconds("timeout", timeout, default.timeout_ms)?,
        ..default
    };
    options.checked().map_err(|error| invalid("mtu", error))
}

fn milliseconds(argument: &str, seconds: Option<&Any>, default: u32) -> PyResult<u32> {
    let Some(seconds) = seconds else {
        return Ok(default);
    };
    let seconds = seconds
        .extract()
        .map_err(|_| wrong_type(argument, "a number of seconds", seconds))?;
    Duration::try_from_secs_f64(seconds)
        .ok()
        .and_then(|time| u32::try_from(time.as_millis()).ok())
        .filter(|time| (1..=Options::MAX_MS).contains(time))
        .ok_or_else(|| invalid(argument, "it must be in seconds, from 0.001 to 24 days"))
}
