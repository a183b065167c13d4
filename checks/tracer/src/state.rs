//! The registers and memory of the traced code.
//!
//! Memory is read and written at the addresses that the code computes, which is as sound as
//! letting the CPU run it.

use iced_x86::{Instruction, OpKind, Register};

use crate::Result;
use crate::vector::Vector;

#[derive(Default)]
#[repr(C)]
pub struct State {
    /// In the order of their encoding: rax, rcx, rdx, rbx, rsp, rbp, rsi, rdi, r8 to r15.
    pub generals: [u64; 16],
    pub flags: u64,
    pub vectors: [Vector; 32],
    pub opmasks: [u64; 8],
}

impl State {
    /// The 64-bit register of which `register` is a part.
    pub fn general(&mut self, register: Register) -> &mut u64 {
        &mut self.generals[register.full_register() as usize - Register::RAX as usize]
    }

    /// What `register` adds to an address. Segments do not change within a thread, and count as 0.
    pub fn address_part(&mut self, register: Register) -> Option<u64> {
        if register.is_segment_register() {
            return Some(0);
        }
        register.is_gpr().then(|| *self.general(register))
    }

    pub fn address(&mut self, instruction: &Instruction, operand: u32) -> Result<u64> {
        if matches!(instruction.memory_segment(), Register::FS | Register::GS) {
            return Err("cannot interpret an access to thread-local memory".into());
        }
        let part = |register, _, _| self.address_part(register);
        Ok(instruction
            .virtual_address(operand, 0, part)
            .ok_or("no address")?)
    }

    /// The first operand, which is a general register, an integer in memory or a jump's target.
    pub fn first_operand(&mut self, instruction: &Instruction) -> Result<u64> {
        let (value, len) = match instruction.op0_kind() {
            OpKind::Register => {
                let register = instruction.op0_register();
                (*self.general(register), register.size())
            }
            OpKind::Memory => {
                let (mut bytes, len) = ([0; 8], instruction.memory_size().size());
                read(self.address(instruction, 0)?, &mut bytes[..len]);
                (u64::from_le_bytes(bytes), len)
            }
            _ => (instruction.near_branch_target(), 8),
        };
        Ok(value & (u64::MAX >> (64 - 8 * len)))
    }

    pub fn push(&mut self, value: u64) {
        let top = self.general(Register::RSP);
        *top -= 8;
        write(*top, &value.to_le_bytes());
    }

    pub fn pop(&mut self) -> u64 {
        let top = self.general(Register::RSP);
        *top += 8;
        read_word(*top - 8)
    }
}

pub fn read(address: u64, bytes: &mut [u8]) {
    let source = std::ptr::with_exposed_provenance::<u8>(address as usize);
    // SAFETY: the traced code reads these bytes.
    unsafe { source.copy_to(bytes.as_mut_ptr(), bytes.len()) }
}

pub fn read_word(address: u64) -> u64 {
    let mut bytes = [0; 8];
    read(address, &mut bytes);
    u64::from_le_bytes(bytes)
}

pub fn write(address: u64, bytes: &[u8]) {
    let target = std::ptr::with_exposed_provenance_mut::<u8>(address as usize);
    // SAFETY: the traced code writes these bytes.
    unsafe { target.copy_from(bytes.as_ptr(), bytes.len()) }
}
