//! The classes of `secant.handshake`.

mod certificate;
mod guarded;
mod machines;
mod session;

pub use self::{
    certificate::{Certificate, Credentials},
    machines::{Device, Server},
    session::Session,
};
