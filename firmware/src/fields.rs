//! Byte strings in a row, each after its length in two bytes, lowest first.

/// What is left to read.
#[derive(Clone, Copy)]
pub struct Fields(pub &'static [u8]);

impl Fields {
    /// The next string, or an empty one at the end.
    pub fn next_field(&mut self) -> &'static [u8] {
        let [low, high, rest @ ..] = self.0 else {
            return &[];
        };
        let len = usize::from(u16::from_le_bytes([*low, *high]));
        let field;
        (field, self.0) = rest.split_at_checked(len).unwrap_or_default();
        field
    }

    /// The next `N` strings.
    pub fn take<const N: usize>(&mut self) -> [&'static [u8]; N] {
        core::array::from_fn(|_| self.next_field())
    }
}
