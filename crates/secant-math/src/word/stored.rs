//! Arrays of words as bytes, for tables in a buffer of any alignment.

/// A value that can be kept in bytes of this machine's order. Words past the end of the bytes are 0.
pub trait Stored {
    /// The value that [`Self::write`] left in `bytes`.
    fn read(bytes: &[u8]) -> Self;
    /// Fills `bytes` with the lowest words.
    fn write(&self, bytes: &mut [u8]);
}

macro_rules! stored {
    ($($word:ty),*) => {$(
        impl<const N: usize> Stored for [$word; N] {
            #[inline]
            fn read(bytes: &[u8]) -> Self {
                let (chunks, _) = bytes.as_chunks();
                core::array::from_fn(|at| chunks.get(at).map_or(0, |&word| <$word>::from_ne_bytes(word)))
            }

            fn write(&self, bytes: &mut [u8]) {
                for (chunk, word) in bytes.as_chunks_mut().0.iter_mut().zip(self) {
                    *chunk = word.to_ne_bytes();
                }
            }
        }
    )*};
}

stored!(u32, u64);
