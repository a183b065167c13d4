//! Many signatures on one curve, through the engine's columns. `docs/batches.md` explains the methods.

mod claim;
mod combination;
mod judge;
mod sign;
mod verify;

pub(crate) use self::{
    claim::Claim,
    sign::sign_all,
    verify::{Combiner, verify_all_vartime},
};
