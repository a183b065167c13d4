//! `Device` and `Server`. Rust's types for each state become one class with steps in order.

use std::{
    mem,
    sync::Arc,
    time::{SystemTime, UNIX_EPOCH},
};

use getrandom::SysRng;
use pyo3::{prelude::*, types::PyTuple};
use secant::handshake;
use self_cell::self_cell;

use super::{
    Certificate, Credentials, Session,
    guarded::{Guarded, Slot},
    trust::{Trusting, judging},
};
use crate::{
    Any, argument,
    data::Data,
    error::{Error, HandshakeError, blame, general},
    integer,
};

// Each step takes the whole state and leaves the default, which is that of an ended handshake. These
// are no enums: a variant's unused bytes are copied from the stack, where keys have been.
#[derive(Default)]
struct DeviceState<'a> {
    is_new: bool,
    started: Slot<handshake::Device<'a>>,
    answered: Slot<handshake::PendingDevice>,
}

#[derive(Default)]
struct ServerState<'a> {
    is_new: bool,
    responded: Slot<handshake::Server<'a>>,
}

self_cell!(
    struct DeviceCell {
        owner: Arc<Trusting>,
        #[covariant]
        dependent: DeviceState,
    }
);

self_cell!(
    struct ServerCell {
        owner: Arc<Trusting>,
        #[covariant]
        dependent: ServerState,
    }
);

/// The side that begins a handshake: call `start`, `answer` and `finish`, once each.
///
/// A step that fails or is out of order raises HandshakeError, and ends the handshake. So does
/// one in the child of a fork that would send on a handshake which the parent began.
#[pyclass(module = "secant.handshake", frozen)]
pub struct Device {
    curve: secant::Curve,
    state: Guarded<DeviceCell>,
}

#[pymethods]
impl Device {
    #[new]
    fn new(credentials: &Any) -> PyResult<Self> {
        let Credentials { curve, inner } = argument::instance("credentials", credentials)?;
        Ok(Self {
            curve: curve.clone(),
            state: Guarded::new(DeviceCell::new(Arc::clone(inner), |_| DeviceState {
                is_new: true,
                ..DeviceState::default()
            })),
        })
    }

    /// Gives the first message.
    fn start<'py>(&self, py: Python<'py>) -> PyResult<Any<'py>> {
        self.step(py, |credentials, state| {
            if !mem::take(state).is_new {
                return Err(out_of_order("start"));
            }
            let (device, first) =
                handshake::Device::start(credentials, &mut SysRng).map_err(general)?;
            state.started = Slot::holding(device);
            Ok(first.to_vec())
        })
    }

    /// Checks the second message and the server's certificate, and gives the third message.
    ///
    /// That holds the device's identity: to accept only some servers, look at `peer` before you send
    /// it. `now` is in Unix time, and the system's by default.
    #[pyo3(signature = (second, *, now=None))]
    fn answer<'py>(&self, py: Python<'py>, second: &Any, now: Option<&Any>) -> PyResult<Any<'py>> {
        let (second, now) = (Data::new("second", second)?, time(now)?);
        self.step(py, |_, state| {
            let Some(device) = mem::take(state).started.into_inner() else {
                return Err(out_of_order("answer"));
            };
            let (device, third) = device
                .answer(&second, now)
                .map_err(|error| blame("second", error))?;
            state.answered = Slot::holding(device);
            Ok(third.to_vec())
        })
    }

    /// The server's certificate, which has been checked. It is there between `answer` and `finish`.
    #[getter]
    fn peer<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, Certificate>> {
        self.step(py, |_, state| match state.answered.get() {
            Some(device) => Ok(Certificate::new(&self.curve, device.peer())),
            None => Err(HandshakeError::new_err(
                "peer is known only between answer() and finish()",
            )),
        })
    }

    /// Checks the server's welcome, and gives the session.
    fn finish<'py>(&self, py: Python<'py>, welcome: &Any) -> PyResult<Bound<'py, Session>> {
        let welcome = Data::new("welcome", welcome)?;
        self.step(py, |_, state| {
            let Some(device) = mem::take(state).answered.into_inner() else {
                return Err(out_of_order("finish"));
            };
            let session = device
                .finish(&welcome)
                .map_err(|error| blame("welcome", error))?;
            Ok(Session::new(&self.curve, session))
        })
    }
}

impl Device {
    fn step<'py, T: IntoPyObject<'py> + Send>(
        &self,
        py: Python<'py>,
        step: impl for<'a> FnOnce(&'a Trusting, &mut DeviceState<'a>) -> PyResult<T> + Send,
    ) -> PyResult<Bound<'py, T::Target>> {
        judging(py, || {
            self.state
                .lock()?
                .with_dependent_mut(|owner, state| step(owner, state))
        })
    }
}

/// The side that answers a handshake: call `respond` and `finish`, once each.
///
/// A step that fails or is out of order raises HandshakeError, and ends the handshake. So does
/// one in the child of a fork that would send on a handshake which the parent began.
#[pyclass(module = "secant.handshake", frozen)]
pub struct Server {
    curve: secant::Curve,
    state: Guarded<ServerCell>,
}

#[pymethods]
impl Server {
    #[new]
    fn new(credentials: &Any) -> PyResult<Self> {
        let Credentials { curve, inner } = argument::instance("credentials", credentials)?;
        Ok(Self {
            curve: curve.clone(),
            state: Guarded::new(ServerCell::new(Arc::clone(inner), |_| ServerState {
                is_new: true,
                ..ServerState::default()
            })),
        })
    }

    /// Takes a device's first message, and gives the second.
    fn respond<'py>(&self, py: Python<'py>, first: &Any) -> PyResult<Any<'py>> {
        let first = Data::new("first", first)?;
        self.step(py, |credentials, state| {
            if !mem::take(state).is_new {
                return Err(out_of_order("respond"));
            }
            let responded = handshake::Server::respond(credentials, &first, &mut SysRng);
            let (server, second) = responded.map_err(|error| blame("first", error))?;
            state.responded = Slot::holding(server);
            Ok(second.to_vec())
        })
    }

    /// Checks the third message and the device's certificate, and gives the session and a welcome.
    ///
    /// The welcome tells the device that it is accepted: to accept only some devices, look at the
    /// session's `peer` before you send it. `now` is in Unix time, and the system's by default.
    #[pyo3(signature = (third, *, now=None))]
    fn finish<'py>(
        &self,
        py: Python<'py>,
        third: &Any,
        now: Option<&Any>,
    ) -> PyResult<Bound<'py, PyTuple>> {
        let (third, now) = (Data::new("third", third)?, time(now)?);
        self.step(py, |_, state| {
            let Some(server) = mem::take(state).responded.into_inner() else {
                return Err(out_of_order("finish"));
            };
            let (session, welcome) = server
                .finish(&third, now)
                .map_err(|error| blame("third", error))?;
            Ok((Session::new(&self.curve, session), welcome.to_vec()))
        })
    }
}

impl Server {
    fn step<'py, T: IntoPyObject<'py> + Send>(
        &self,
        py: Python<'py>,
        step: impl for<'a> FnOnce(&'a Trusting, &mut ServerState<'a>) -> PyResult<T> + Send,
    ) -> PyResult<Bound<'py, T::Target>> {
        judging(py, || {
            self.state
                .lock()?
                .with_dependent_mut(|owner, state| step(owner, state))
        })
    }
}

fn out_of_order(step: &str) -> PyErr {
    HandshakeError::new_err(format!(
        "{step}() is out of order, or the handshake has ended"
    ))
}

pub fn time(now: Option<&Any>) -> PyResult<u64> {
    match now {
        Some(now) => integer::small("now", now),
        None => match SystemTime::now().duration_since(UNIX_EPOCH) {
            Ok(elapsed) => Ok(elapsed.as_secs()),
            Err(_) => Err(Error::new_err("the system's clock is before 1970")),
        },
    }
}
