//! Decodes each instruction once and works out how to trace and run it.

use iced_x86::{
    Decoder, DecoderOptions, EncodingKind, FlowControl, Instruction, InstructionInfoFactory,
    Mnemonic, OpAccess, OpKind, Register, UsedMemory, UsedRegister,
};

use crate::Result;
use crate::process::Process;
use crate::semantics::{self, Semantics};

pub struct Decoded {
    pub instruction: Instruction,
    pub accesses: Vec<UsedMemory>,
    /// A prefetch touches the cache, but is not among `accesses`.
    pub is_prefetch: bool,
    pub is_lane_multiplication: bool,
    pub runner: Runner,
    /// The 64-bit registers that it may change.
    writes: Vec<Register>,
}

impl Decoded {
    /// Whether the CPU runs it once, goes on to the next instruction, and needs no state recorded
    /// but addresses.
    fn is_plain(&self) -> bool {
        let instruction = &self.instruction;
        matches!(self.runner, Runner::Cpu { .. })
            && instruction.flow_control() == FlowControl::Next
            && !instruction.is_string_instruction()
            && !self.is_prefetch
            && memory_opmask(instruction).is_none()
    }

    fn changes_an_address_of(&self, later: &Decoded) -> bool {
        let mut parts = later
            .accesses
            .iter()
            .flat_map(|access| [access.base(), access.index()]);
        parts.any(|part| self.writes.contains(&part.full_register()))
    }
}

/// The instructions from `address` on that can run without a stop, which is what costs time: a
/// single one, or a straight line whose addresses all follow from the registers at its start.
pub fn decode_block(
    process: &Process,
    address: u64,
    interpret_avx512: bool,
) -> Result<Vec<Decoded>> {
    let mut block = vec![decode(fetch(process, address)?, interpret_avx512)?];
    while let Some(last) = block.last().filter(|last| last.is_plain()) {
        // One that cannot be decoded starts the next block, and is reported at its own address.
        match decode(
            fetch(process, last.instruction.next_ip())?,
            interpret_avx512,
        ) {
            Ok(next)
                if next.is_plain() && !block.iter().any(|d| d.changes_an_address_of(&next)) =>
            {
                block.push(next)
            }
            _ => break,
        }
    }
    Ok(block)
}

pub enum Runner {
    Cpu {
        uses_vectors: bool,
        /// The vector registers whose upper 256 bits it clears, as a VEX instruction does.
        clears_upper: Vec<usize>,
    },
    Interpreter(Semantics),
}

pub fn fetch(process: &Process, address: u64) -> Result<Instruction> {
    let mut bytes = [0; 15];
    let len = process.read_some(address, &mut bytes)?;
    Ok(Decoder::with_ip(64, &bytes[..len], address, DecoderOptions::NONE).decode())
}

fn decode(instruction: Instruction, interpret_avx512: bool) -> Result<Decoded> {
    let name = format!("{:?}", instruction.mnemonic()).to_lowercase();
    if instruction.is_invalid() || instruction.is_vsib() || name.contains("maskmov") {
        return Err(
            "cannot trace an invalid instruction, or an access that a vector steers".into(),
        );
    }
    let mut factory = InstructionInfoFactory::new();
    let info = factory.info(&instruction);
    let written = || {
        info.used_registers()
            .iter()
            .filter(|used| used.access() != OpAccess::Read)
    };
    let runner = if interpret_avx512 && needs_avx512(&instruction, &name) {
        let unknown =
            || format!("the interpreter lacks {name}: add it to checks/tracer/src/semantics.rs");
        Runner::Interpreter(semantics::find(&name).ok_or_else(unknown)?)
    } else {
        let is_vector = |used: &&UsedRegister| used.register().is_vector_register();
        let is_vex = instruction.encoding() == EncodingKind::VEX;
        let cleared = written().filter(is_vector).filter(|_| is_vex);
        Runner::Cpu {
            uses_vectors: info.used_registers().iter().any(|used| is_vector(&used))
                || instruction.is_save_restore_instruction(),
            clears_upper: cleared.map(|used| used.register().number()).collect(),
        }
    };
    let multiplies = matches!(
        instruction.mnemonic(),
        Mnemonic::Vpmadd52luq | Mnemonic::Vpmadd52huq | Mnemonic::Vpclmulqdq
    );
    Ok(Decoded {
        instruction,
        accesses: info.used_memory().to_vec(),
        is_prefetch: name.starts_with("prefetch"),
        is_lane_multiplication: multiplies && instruction.op0_register().is_zmm(),
        runner,
        writes: written()
            .map(|used| used.register().full_register())
            .collect(),
    })
}

/// Also true of the VEX forms of the extensions that came with AVX-512.
fn needs_avx512(instruction: &Instruction, name: &str) -> bool {
    instruction.encoding() == EncodingKind::EVEX
        || name.starts_with('k')
        || name.starts_with("vgf2p8")
        || name == "vpclmulqdq"
}

/// The opmask that governs the instruction's memory operand, if it has both.
pub fn memory_opmask(instruction: &Instruction) -> Option<Register> {
    let has_memory = instruction.op_kinds().any(|kind| kind == OpKind::Memory);
    (has_memory && instruction.has_op_mask()).then(|| instruction.op_mask())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn decode_bytes(bytes: &[u8]) -> Result<Decoded> {
        decode(Decoder::new(64, bytes, DecoderOptions::NONE).decode(), true)
    }

    fn cleared_by(bytes: &[u8]) -> Vec<usize> {
        match decode_bytes(bytes).unwrap().runner {
            Runner::Cpu {
                uses_vectors: true,
                clears_upper,
            } => clears_upper,
            _ => panic!("not a vector instruction for the CPU"),
        }
    }

    #[test]
    fn vex_writes_clear_the_upper_half_and_sse_writes_keep_it() {
        let (vpaddq_1_2_3, paddq_1_2) = ([0xc5, 0xed, 0xd4, 0xcb], [0x66, 0x0f, 0xd4, 0xca]);
        assert_eq!(cleared_by(&vpaddq_1_2_3), [1]);
        assert_eq!(cleared_by(&paddq_1_2), []);
        let vzeroupper = [0xc5, 0xf8, 0x77];
        assert_eq!(cleared_by(&vzeroupper), Vec::from_iter(0..16));
    }

    #[test]
    fn an_unknown_instruction_is_named() {
        let error = decode_bytes(&[0x62, 0xf1, 0xfd, 0x48, 0x51, 0xc0])
            .err()
            .unwrap();
        assert!(error.to_string().contains("vsqrtpd"));
    }
}
