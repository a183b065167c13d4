//! OpenSSH's keys: RFC 5656, RFC 4716, and its `PROTOCOL.key` and `PROTOCOL.certkeys`.

mod lines;
mod private;
mod public;
mod wire;

pub(super) use self::{lines::in_text, private::Private, public::Public};
