//! `secant-tracer PROGRAM [ARGUMENT…]` runs a program on x86-64 Linux and traces the regions that
//! it marks. Where the CPU lacks AVX-512, those instructions are interpreted inside the regions.
//!
//! `int3` opens a region. With rax = 0 its trace becomes the reference; otherwise it is compared
//! with the reference. The next `int3` closes it, and returns
//! - in rax, the first difference: 0 none, 1 an instruction, 2 an address, 3 an opmask;
//! - in rcx, the number of instructions;
//! - in rdx, the number of 512-bit multiplications (IFMA or carry-less) among them.

mod code;
mod interpreter;
mod process;
mod region;
mod semantics;
mod trace;
mod vector;

use std::process::ExitCode;

use process::{Process, Stop};
use region::Stepper;
use trace::Trace;

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

fn main() -> ExitCode {
    run().unwrap_or_else(|error| {
        eprintln!("secant-tracer: {error}");
        ExitCode::FAILURE
    })
}

fn run() -> Result<ExitCode> {
    let arguments: Vec<_> = std::env::args_os().skip(1).collect();
    let (program, arguments) = arguments
        .split_first()
        .ok_or("usage: secant-tracer PROGRAM [ARGUMENT…]")?;
    let process = Process::spawn(program, arguments)?;
    let mut stepper = Stepper::new(&process);
    let mut reference = Trace::default();
    loop {
        if let Stop::Exited(status) = process.resume()? {
            return Ok(ExitCode::from(status));
        }
        let mut registers = process.registers()?;
        let is_reference = registers.rax == 0;
        let trace = stepper.run(&mut registers)?;
        (registers.rax, registers.rcx, registers.rdx) =
            (0, trace.instructions, trace.multiplications);
        if is_reference {
            reference = trace;
        } else if let Some((kind, address)) = trace.first_difference(&reference) {
            println!("    traces part at {}", stepper.describe(address)?);
            registers.rax = kind as u64;
        }
        process.set_registers(&registers)?;
    }
}
