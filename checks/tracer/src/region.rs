//! Steps through one marked region and records its trace.

use std::arch::x86_64::__cpuid_count;
use std::collections::HashMap;
use std::collections::hash_map::Entry;

use iced_x86::{FastFormatter, Mnemonic, Register};

use crate::Result;
use crate::code::{self, Decoded, Runner};
use crate::interpreter::Interpreter;
use crate::process::{Process, Registers, address_part};
use crate::trace::{Kind, Trace};
use crate::vector::Shadow;

pub struct Stepper<'a> {
    blocks: HashMap<u64, Vec<Decoded>>,
    machine: Machine<'a>,
}

struct Machine<'a> {
    process: &'a Process,
    /// `None` where the CPU runs AVX-512 itself.
    shadow: Option<Shadow>,
    /// Our copy of the general registers has changed since the child had them.
    child_is_behind: bool,
}

impl<'a> Stepper<'a> {
    pub fn new(process: &'a Process) -> Self {
        let is_native = is_x86_feature_detected!("avx512ifma")
            && is_x86_feature_detected!("avx512vbmi2")
            && is_x86_feature_detected!("vpclmulqdq")
            && is_x86_feature_detected!("gfni");
        println!(
            "AVX-512 instructions run on the {}",
            if is_native { "CPU" } else { "interpreter" }
        );
        let shadow = (!is_native).then(Shadow::default);
        Self {
            blocks: HashMap::new(),
            machine: Machine {
                process,
                shadow,
                child_is_behind: false,
            },
        }
    }

    /// Runs to the closing marker and leaves `registers` just after it, for the caller to store.
    pub fn run(&mut self, registers: &mut Registers) -> Result<Trace> {
        let mut trace = Trace::default();
        loop {
            let address = registers.rip;
            match self.advance(registers, &mut trace) {
                Ok(true) => {}
                Ok(false) => return Ok(trace),
                Err(error) => {
                    return Err(format!("{error}\n  at {}", self.describe(address)?).into());
                }
            }
        }
    }

    /// Runs one block. Returns false if it was the marker.
    fn advance(&mut self, registers: &mut Registers, trace: &mut Trace) -> Result<bool> {
        let machine = &mut self.machine;
        let block = match self.blocks.entry(registers.rip) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(slot) => slot.insert(code::decode_block(
                machine.process,
                registers.rip,
                machine.shadow.is_some(),
            )?),
        };
        for decoded in block.iter() {
            machine.record(decoded, registers, trace)?;
        }
        let Decoded {
            instruction,
            runner,
            ..
        } = &block[0];
        let process = machine.process;
        if instruction.mnemonic() == Mnemonic::Int3 {
            registers.rip = instruction.next_ip();
            machine
                .shadow
                .iter_mut()
                .try_for_each(|shadow| shadow.hand_to_cpu(process))?;
            return Ok(false);
        }
        if let (Runner::Interpreter(semantics), Some(shadow)) = (runner, &mut machine.shadow) {
            shadow.take_from_cpu(process)?;
            Interpreter {
                process,
                registers,
                shadow,
                instruction,
            }
            .run(semantics)?;
            registers.rip = instruction.next_ip();
            machine.child_is_behind = true;
        } else {
            machine.run_on_cpu(block, registers)?;
        }
        Ok(true)
    }

    pub fn describe(&self, address: u64) -> Result<String> {
        let mut text = String::new();
        FastFormatter::new().format(&code::fetch(self.machine.process, address)?, &mut text);
        Ok(format!(
            "`{text}` in {}",
            self.machine.process.locate(address)
        ))
    }
}

impl Machine<'_> {
    fn record(
        &self,
        decoded: &Decoded,
        registers: &mut Registers,
        trace: &mut Trace,
    ) -> Result<()> {
        trace.record(Kind::Instruction, decoded.instruction.ip());
        trace.multiplications += u64::from(decoded.is_lane_multiplication);
        let mut part = |register, _, _| address_part(registers, register);
        for access in &decoded.accesses {
            trace.record(
                Kind::Address,
                access.virtual_address(0, &mut part).ok_or("no address")?,
            );
        }
        if decoded.is_prefetch {
            let address = decoded.instruction.virtual_address(0, 0, &mut part);
            trace.record(Kind::Address, address.ok_or("no address")?);
        }
        if let Some(opmask) = code::memory_opmask(&decoded.instruction) {
            trace.record(Kind::Opmask, self.opmask(opmask)?);
        }
        Ok(())
    }

    fn opmask(&self, register: Register) -> Result<u64> {
        if let Some(shadow) = &self.shadow {
            return Ok(shadow.opmasks[register.number()]);
        }
        // The opmasks are component 5 of the XSAVE area, and leaf 13 gives its offset.
        let offset = __cpuid_count(13, 5).ebx as usize + 8 * register.number();
        Ok(u64::from_le_bytes(
            self.process.xsave_area()?[offset..][..8].try_into()?,
        ))
    }

    fn run_on_cpu(&mut self, block: &[Decoded], registers: &mut Registers) -> Result<()> {
        for decoded in block {
            if let Runner::Cpu {
                uses_vectors: true,
                clears_upper,
            } = &decoded.runner
                && let Some(shadow) = &mut self.shadow
            {
                shadow.hand_to_cpu(self.process)?;
                clears_upper
                    .iter()
                    .for_each(|&number| shadow.vectors[number].0[32..].fill(0));
            }
        }
        if self.child_is_behind {
            self.process.set_registers(registers)?;
        }
        self.child_is_behind = block.len() > 1;
        *registers = match block {
            [_, .., last] => self.process.run_to(last.instruction.next_ip())?,
            _ => self.process.step()?,
        };
        Ok(())
    }
}
