//! 512-bit values, and the AVX-512 registers that the CPU lacks.

use crate::Result;
use crate::process::Process;

#[derive(Clone, Copy)]
pub struct Vector(pub [u8; 64]);

impl Default for Vector {
    fn default() -> Self {
        Self([0; 64])
    }
}

impl From<u64> for Vector {
    fn from(value: u64) -> Self {
        let mut vector = Self::default();
        vector.set(8, 0, value);
        vector
    }
}

impl Vector {
    /// Lane `index`, where lanes have `width` bytes.
    pub fn get(&self, width: usize, index: usize) -> u64 {
        let mut bytes = [0; 8];
        bytes[..width].copy_from_slice(&self.0[index * width..][..width]);
        u64::from_le_bytes(bytes)
    }

    pub fn set(&mut self, width: usize, index: usize, value: u64) {
        self.0[index * width..][..width].copy_from_slice(&value.to_le_bytes()[..width]);
    }
}

/// Offsets in the XSAVE area: of xmm0–15, of the upper halves of ymm0–15, and of the bits that
/// say which parts are in use (Intel's Software Developer's Manual, volume 1, chapter 13).
const XMM: usize = 160;
const YMM_UPPER: usize = 576;
const IN_USE: usize = 512;
const SSE_AND_AVX: u8 = 0b110;

/// zmm0–31 and k0–7. The CPU also has ymm0–15, and they move only when the other side needs them.
#[derive(Default)]
pub struct Shadow {
    pub vectors: [Vector; 32],
    pub opmasks: [u64; 8],
    /// The child's XSAVE area, for as long as ymm0–15 are current here.
    borrowed: Option<Vec<u8>>,
}

impl Shadow {
    pub fn take_from_cpu(&mut self, process: &Process) -> Result<()> {
        if self.borrowed.is_none() {
            let area = process.xsave_area()?;
            for (number, vector) in self.vectors[..16].iter_mut().enumerate() {
                vector.0[..16].copy_from_slice(&area[XMM + 16 * number..][..16]);
                vector.0[16..32].copy_from_slice(&area[YMM_UPPER + 16 * number..][..16]);
            }
            self.borrowed = Some(area);
        }
        Ok(())
    }

    pub fn hand_to_cpu(&mut self, process: &Process) -> Result<()> {
        let Some(mut area) = self.borrowed.take() else {
            return Ok(());
        };
        for (number, vector) in self.vectors[..16].iter().enumerate() {
            area[XMM + 16 * number..][..16].copy_from_slice(&vector.0[..16]);
            area[YMM_UPPER + 16 * number..][..16].copy_from_slice(&vector.0[16..32]);
        }
        area[IN_USE] |= SSE_AND_AVX;
        process.set_xsave_area(&mut area)
    }
}
