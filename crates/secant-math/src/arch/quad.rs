//! Four 64-bit lanes: the operations that code for narrow vectors is written over.

/// A token for vectors of four lanes. Arithmetic wraps. A mask is all ones or all zeros in each lane.
pub trait Quad: Copy + Send + Sync + 'static {
    /// Four 64-bit values.
    type Vector: Copy + Send + Sync;

    /// Zeros.
    const ZERO: Self::Vector;

    /// Runs `body`, which must be `#[inline(always)]`, as one function that can use the vectors.
    fn run<R>(self, body: impl FnOnce() -> R) -> R;
    /// The same for a body that fills `out`, and captures nothing that has a size. It is compiled once,
    /// and every argument comes in a register.
    fn run_kernel<T, A, C>(
        self,
        out: &mut T,
        inputs: ([&A; 4], &C),
        body: impl FnOnce(&mut T, [&A; 4], &C),
    );

    /// The vector of four values.
    fn load(self, values: &[u64; 4]) -> Self::Vector;
    /// The four values of a vector.
    fn store(self, a: Self::Vector) -> [u64; 4];
    /// Reads a vector just here. Otherwise the compiler reads every limb of a product at its start, runs
    /// out of registers, and copies them all to the stack.
    fn fetch(self, a: &Self::Vector) -> Self::Vector;
    /// Returns `a` while hiding it from the optimiser.
    fn opaque(self, a: Self::Vector) -> Self::Vector;
    /// The same, and has `a` computed by here. Otherwise the compiler may put off all the arithmetic on
    /// what was fetched, and keep its operands on the stack.
    fn pin(self, a: Self::Vector) -> Self::Vector;
    /// One value in every lane.
    fn splat(self, value: i64) -> Self::Vector;
    /// Each of the first four bytes, or of the last four if `half` is 1, in the top bits of its lane.
    fn bytes_at_top(self, bytes: [u8; 8], half: usize) -> Self::Vector;

    /// a + b.
    fn add(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    /// a − b.
    fn sub(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    /// The product of the low halves of a and b, each read as 32 bits with a sign.
    fn mul(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    /// a & b.
    fn and(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    /// a | b.
    fn or(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    /// a ^ b.
    fn xor(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    /// Each lane shifted left.
    fn shl(self, a: Self::Vector, count: u32) -> Self::Vector;
    /// Each lane shifted right, with zeros coming in.
    fn shr(self, a: Self::Vector, count: u32) -> Self::Vector;

    /// a + b in each half of each lane, with no carry between the halves.
    fn add_halves(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    /// a − b in the same way.
    fn sub_halves(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    /// The low halves of `low` and `high`, as the two halves of each lane.
    fn join_halves(self, low: Self::Vector, high: Self::Vector) -> Self::Vector;

    /// The mask of the lanes in which a = b.
    fn equal(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    /// The mask of the lanes whose top bit is set.
    fn is_negative(self, a: Self::Vector) -> Self::Vector;
    /// One of two values in each lane, by a mask.
    fn select(
        self,
        mask: Self::Vector,
        if_set: Self::Vector,
        if_clear: Self::Vector,
    ) -> Self::Vector;

    /// Lane i takes lane `from[i]` of `a` or, from 4 up, of `b`. `from` must be a constant.
    fn shuffle(self, a: Self::Vector, b: Self::Vector, from: [usize; 4]) -> Self::Vector;
    /// Each lane takes the lane of `a` that the lowest two bits of its own lane of `from` name.
    fn permute_by(self, a: Self::Vector, from: Self::Vector) -> Self::Vector;
}

/// Four lanes that also hold floating-point numbers, of double precision. Each operation rounds once, to
/// the nearest. **Public values only**: some processors take longer over some numbers.
pub trait FloatQuad: Quad {
    /// Runs `body` with rounding to the nearest and no traps, whatever the thread had chosen.
    fn with_default_rounding(self, body: &mut dyn FnMut());
    /// a + b.
    fn float_add(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    /// a − b.
    fn float_sub(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    /// a·b.
    fn float_mul(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    /// a·b + c.
    fn float_mul_add(self, a: Self::Vector, b: Self::Vector, c: Self::Vector) -> Self::Vector;
}
