//! 512-bit values.

/// Aligned, since each unaligned copy would stall the load that follows it.
#[derive(Clone, Copy)]
#[repr(C, align(16))]
pub struct Vector(pub [u8; 64]);

impl Default for Vector {
    fn default() -> Self {
        Self([0; 64])
    }
}

impl Vector {
    /// Lane `index`, where lanes have `width` bytes.
    #[inline]
    pub fn get(&self, width: usize, index: usize) -> u64 {
        match width {
            1 => self.0[index].into(),
            2 => u16::from_le_bytes(self.0.as_chunks().0[index]).into(),
            4 => u32::from_le_bytes(self.0.as_chunks().0[index]).into(),
            _ => u64::from_le_bytes(self.0.as_chunks().0[index]),
        }
    }

    #[inline]
    pub fn set(&mut self, width: usize, index: usize, value: u64) {
        match width {
            1 => self.0[index] = value as u8,
            2 => self.0.as_chunks_mut().0[index] = (value as u16).to_le_bytes(),
            4 => self.0.as_chunks_mut().0[index] = (value as u32).to_le_bytes(),
            _ => self.0.as_chunks_mut().0[index] = value.to_le_bytes(),
        }
    }
}
