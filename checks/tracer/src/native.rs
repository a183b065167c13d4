//! Has the CPU run a copy of one instruction on the traced code's registers.

use std::arch::naked_asm;
use std::mem::offset_of;

use iced_x86::{Code, Encoder, Instruction, MemoryOperand, Register};

use crate::Result;
use crate::state::State;

const CAPACITY: usize = 256 << 20;

/// Executable memory. It is never unmapped.
pub struct Stubs(&'static mut [u8]);

/// Code that loads the registers which an instruction uses, runs it, and stores them.
pub struct Stub(*const u8);

impl Stubs {
    pub fn new() -> Result<Self> {
        let access = libc::PROT_READ | libc::PROT_WRITE | libc::PROT_EXEC;
        let kind = libc::MAP_PRIVATE | libc::MAP_ANONYMOUS | libc::MAP_NORESERVE;
        // SAFETY: a new mapping overlaps nothing, and has `CAPACITY` bytes if it succeeds.
        unsafe {
            let start = libc::mmap(std::ptr::null_mut(), CAPACITY, access, kind, -1, 0);
            if start == libc::MAP_FAILED {
                return Err("cannot map executable memory".into());
            }
            Ok(Self(std::slice::from_raw_parts_mut(start.cast(), CAPACITY)))
        }
    }

    /// `used` lists every register that `instruction` reads or writes, each in full.
    ///
    /// Three registers that it does not use serve the stub: one points to the state, one keeps our
    /// own stack pointer, and one stands in for the instruction pointer in an address.
    pub fn add(&mut self, instruction: &Instruction, used: &[Register]) -> Result<Stub> {
        use Register::*;
        let mut spare = [R8, R9, R10, R11, R12, R13, R14, R15]
            .into_iter()
            .filter(|register| !used.contains(register));
        let mut spare = || spare.next().ok_or("no spare register");
        let (state, stack, pointer) = (spare()?, spare()?, spare()?);

        let mut before = vec![
            Instruction::with2(Code::Mov_r64_rm64, state, RDI)?,
            Instruction::with2(Code::Mov_r64_rm64, stack, RSP)?,
        ];
        let mut after = Vec::new();
        for &register in used {
            let number = register.number();
            let (register, offset, load, store) = if register.is_gpr() {
                let offset = offset_of!(State, generals) + 8 * number;
                (register, offset, Code::Mov_r64_rm64, Code::Mov_rm64_r64)
            } else if register.is_zmm() {
                let offset = offset_of!(State, vectors) + 64 * number;
                let (load, store) = (Code::VEX_Vmovdqu_ymm_ymmm256, Code::VEX_Vmovdqu_ymmm256_ymm);
                (YMM0 + number as u32, offset, load, store)
            } else {
                continue;
            };
            let place = MemoryOperand::with_base_displ(state, offset as i64);
            before.push(Instruction::with2(load, register, place)?);
            after.push(Instruction::with2(store, place, register)?);
        }
        after.push(Instruction::with2(Code::Mov_r64_rm64, RSP, stack)?);
        after.push(Instruction::with(Code::Retnq));

        let mut copy = *instruction;
        if copy.is_ip_rel_memory_operand() {
            let address = copy.ip_rel_memory_address();
            before.push(Instruction::with2(Code::Mov_r64_imm64, pointer, address)?);
            copy.set_memory_base(pointer);
            copy.set_memory_displacement64(0);
            copy.set_memory_displ_size(1);
        }
        let mut encoder = Encoder::new(64);
        for instruction in before.iter().chain([&copy]).chain(&after) {
            encoder.encode(instruction, 0)?;
        }
        let code = encoder.take_buffer();
        let place = self.0.split_off_mut(..code.len()).ok_or("too much code")?;
        place.copy_from_slice(&code);
        Ok(Stub(place.as_ptr()))
    }
}

impl Stub {
    pub fn run(&self, state: &mut State) {
        // SAFETY: the stub does what the traced code would, and `enter` restores our registers.
        unsafe { enter(state, self.0) }
    }
}

/// Calls a stub with the traced code's flags, and keeps the registers that a callee must keep.
#[unsafe(naked)]
unsafe extern "C" fn enter(state: &mut State, stub: *const u8) {
    naked_asm!(
        "push rbx", "push rbp", "push r12", "push r13", "push r14", "push r15", "push rdi",
        "push qword ptr [rdi + {flags}]", "popfq",
        "call rsi",
        "mov rdi, [rsp]", "pushfq", "pop qword ptr [rdi + {flags}]",
        "vzeroupper",
        "pop rdi", "pop r15", "pop r14", "pop r13", "pop r12", "pop rbp", "pop rbx",
        "ret",
        flags = const offset_of!(State, flags),
    )
}
