//! Runs a closure's machine code one instruction at a time, in the caller's own process on x86-64
//! Linux, and records what an observer of its timing could learn.
//!
//! Jumps are followed here, AVX-512 is interpreted, and the CPU runs a copy of every other
//! instruction.
#![allow(unsafe_code)]

mod code;
mod interpreter;
mod machine;
mod native;
mod semantics;
mod state;
#[cfg(test)]
mod tests;
mod trace;
mod vector;

use std::collections::HashMap;
use std::collections::hash_map::Entry;

use iced_x86::Register;

use code::Decoded;
use machine::Machine;
use native::Stubs;
use state::State;
pub use trace::{Difference, Kind, Mode, Trace};

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

const STACK_BYTES: usize = 16 << 20;
/// The closure returns to this address, which holds no code.
const END: u64 = 0;

/// Keeps decoded code and the closures' stack, whose address is the same in every run.
pub struct Tracer {
    blocks: HashMap<u64, Vec<Decoded>>,
    stubs: Stubs,
    stack: Vec<u128>,
}

impl Tracer {
    /// Fails on a CPU without AVX2 and PCLMULQDQ.
    pub fn new() -> Result<Self> {
        if !(is_x86_feature_detected!("avx2") && is_x86_feature_detected!("pclmulqdq")) {
            return Err("the tracer needs AVX2 and PCLMULQDQ".into());
        }
        Ok(Self {
            blocks: HashMap::new(),
            stubs: Stubs::new()?,
            stack: vec![0; STACK_BYTES / 16],
        })
    }

    /// Runs `body`, which may use AVX-512 on any CPU and must not panic. Only traces from the same
    /// depth of the caller's stack can be equal.
    pub fn run<T>(&mut self, mode: Mode, body: impl FnOnce() -> T) -> Result<(T, Trace)> {
        let (mut body, mut output) = (Some(body), None);
        let trace = self.follow(mode, &mut || output = body.take().map(|body| body()))?;
        Ok((output.ok_or("the closure did not finish")?, trace))
    }

    fn follow(&mut self, mode: Mode, mut body: &mut dyn FnMut()) -> Result<Trace> {
        extern "C" fn start(body: &mut &mut dyn FnMut()) {
            body();
        }
        let mut machine = Machine::new(State::default(), mode);
        let state = &mut machine.state;
        *state.general(Register::RDI) = (&raw mut body).expose_provenance() as u64;
        *state.general(Register::RSP) =
            self.stack.as_mut_ptr_range().end.expose_provenance() as u64;
        state.push(END);
        let mut address = (start as *const ()).addr() as u64;
        while address != END {
            let block = match self.blocks.entry(address) {
                Entry::Occupied(known) => known.into_mut(),
                Entry::Vacant(slot) => slot.insert(code::decode_block(address, &mut self.stubs)?),
            };
            for decoded in block.iter() {
                address = machine.step(decoded).map_err(|error| {
                    format!("{error} at {}", code::describe(decoded.instruction.ip()))
                })?;
            }
        }
        Ok(machine.trace)
    }
}
