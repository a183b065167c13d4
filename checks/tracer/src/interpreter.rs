//! What all AVX-512 instructions share: operands, broadcasts and masking.

use iced_x86::{EncodingKind, Instruction, Mnemonic, OpKind};

use crate::Result;
use crate::semantics::{Effect, Inputs, Semantics};
use crate::state::{self, State};
use crate::vector::Vector;

const CARRY: u64 = 1 << 0;
const ZERO: u64 = 1 << 6;
/// Carry, parity, adjust, zero, sign and overflow.
const STATUS_FLAGS: u64 = 0x8d5;

pub struct Interpreter<'a> {
    pub state: &'a mut State,
    pub instruction: &'a Instruction,
}

impl Interpreter<'_> {
    pub fn run(&mut self, semantics: &Semantics) -> Result<()> {
        let mut inputs = Inputs::default();
        self.fill(&mut inputs, semantics.width)?;
        match semantics.effect {
            Effect::Lanes(lane) => self.store(&inputs, &inputs.old, lane),
            Effect::Blend => self.store(&inputs, &inputs.a, |x, i| x.b(i)),
            Effect::Flags(test) => {
                let (zero, carry) = test(&inputs);
                self.state.flags &= !STATUS_FLAGS;
                self.state.flags |= (u64::from(zero) * ZERO) | (u64::from(carry) * CARRY);
                Ok(())
            }
        }
    }

    /// In place, since copying vectors would be most of the tracer's work.
    fn fill(&mut self, inputs: &mut Inputs, width: usize) -> Result<()> {
        (inputs.width, inputs.lanes, inputs.enabled) = (width, self.lanes(width), self.enabled());
        if self.instruction.op0_kind() == OpKind::Register {
            self.read(0, width, &mut inputs.old)?;
        }
        for operand in 1..self.instruction.op_count() {
            let (vector, len) = match (operand, self.instruction.op_kind(operand)) {
                (_, OpKind::Immediate8) => {
                    inputs.immediate = Some(self.instruction.immediate8());
                    continue;
                }
                (1, _) => (&mut inputs.a, &mut inputs.a_len),
                _ => (&mut inputs.b, &mut inputs.b_len),
            };
            *len = self.len(operand);
            self.read(operand, width, vector)?;
        }
        Ok(())
    }

    /// An operand's size in bytes.
    fn len(&self, operand: u32) -> usize {
        match self.instruction.op_kind(operand) {
            OpKind::Register => self.instruction.op_register(operand).size(),
            _ => self.instruction.memory_size().size(),
        }
    }

    /// Whether the result is an opmask with one bit for each lane of the sources.
    fn is_predicate(&self) -> bool {
        self.instruction.op0_register().is_k() && self.instruction.encoding() == EncodingKind::EVEX
    }

    fn lanes(&self, width: usize) -> usize {
        let destination = self.instruction.op0_register();
        if self.is_predicate() {
            self.len(1) / width
        } else if destination.is_k() || destination.is_gpr() {
            1
        } else {
            self.len(0) / width
        }
    }

    fn enabled(&self) -> u64 {
        match self.instruction.op_mask() {
            opmask if opmask.is_k() => self.state.opmasks[opmask.number()],
            _ => u64::MAX,
        }
    }

    fn is_enabled(&self, lane: usize) -> bool {
        (self.enabled() >> lane) & 1 == 1
    }

    fn is_masked_move(&self) -> bool {
        use Mnemonic::{Vmovdqu8, Vmovdqu16, Vmovdqu32, Vmovdqu64};
        let mnemonic = self.instruction.mnemonic();
        self.instruction.has_op_mask()
            && matches!(mnemonic, Vmovdqu8 | Vmovdqu16 | Vmovdqu32 | Vmovdqu64)
    }

    /// `vector` is zero before.
    fn read(&mut self, operand: u32, width: usize, vector: &mut Vector) -> Result<()> {
        if self.instruction.op_kind(operand) == OpKind::Memory {
            return self.load(operand, width, vector);
        }
        let register = self.instruction.op_register(operand);
        if register.is_gpr() {
            vector.set(8, 0, *self.state.general(register));
        } else if register.is_k() {
            vector.set(8, 0, self.state.opmasks[register.number()]);
        } else {
            *vector = self.state.vectors[register.number()];
        }
        Ok(())
    }

    fn load(&mut self, operand: u32, width: usize, vector: &mut Vector) -> Result<()> {
        let (address, len) = (
            self.state.address(self.instruction, operand)?,
            self.len(operand),
        );
        if self.is_masked_move() {
            // A lane that is masked off may lie outside mapped memory.
            for lane in (0..len / width).filter(|&lane| self.is_enabled(lane)) {
                let offset = lane * width;
                state::read(address + offset as u64, &mut vector.0[offset..][..width]);
            }
        } else {
            state::read(address, &mut vector.0[..len]);
        }
        if self.instruction.is_broadcast() {
            let element = vector.get(len, 0);
            (0..64 / len).for_each(|lane| vector.set(len, lane, element));
        }
        Ok(())
    }

    /// Writes `lane` of each enabled lane to the destination. The others take `merge`, or zero.
    fn store(
        &mut self,
        inputs: &Inputs,
        merge: &Vector,
        lane: fn(&Inputs, usize) -> u64,
    ) -> Result<()> {
        let (width, destination) = (inputs.width, self.instruction.op0_register());
        let mut result = Vector::default();
        for i in 0..inputs.lanes {
            if (inputs.enabled >> i) & 1 == 1 {
                result.set(width, i, lane(inputs, i));
            } else if !self.instruction.zeroing_masking() && !self.is_predicate() {
                result.set(width, i, merge.get(width, i));
            }
        }
        if self.instruction.op0_kind() == OpKind::Memory {
            return self.store_memory(&result, width, inputs.lanes);
        }
        if self.is_predicate() {
            let bits = (0..inputs.lanes).map(|i| u64::from(result.get(width, i) != 0) << i);
            self.state.opmasks[destination.number()] = bits.sum();
        } else if destination.is_k() {
            self.state.opmasks[destination.number()] = result.get(8, 0);
        } else if destination.is_gpr() {
            *self.state.general(destination) = result.get(8, 0);
        } else {
            self.state.vectors[destination.number()] = result;
        }
        Ok(())
    }

    fn store_memory(&mut self, result: &Vector, width: usize, lanes: usize) -> Result<()> {
        let address = self.state.address(self.instruction, 0)?;
        if !self.instruction.has_op_mask() {
            state::write(address, &result.0[..lanes * width]);
            return Ok(());
        }
        for offset in (0..lanes)
            .filter(|&lane| self.is_enabled(lane))
            .map(|lane| lane * width)
        {
            state::write(address + offset as u64, &result.0[offset..][..width]);
        }
        Ok(())
    }
}
