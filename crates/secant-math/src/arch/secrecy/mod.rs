//! The one way into and out of work on secrets.
//!
//! The compiler copies values to the stack and to registers as it likes, and no `Drop` reaches those copies. So the work
//! runs in a frame of its own, and afterwards everything that it can have touched is overwritten.
//!
//! Nothing here is shared between calls. They nest freely, on any thread or coroutine.

#[cfg(all(feature = "std", not(miri)))]
mod registers;
mod stack;

use core::marker::PhantomData;

pub use stack::Depth;

/// Runs `body` in the processor's mode for secrets. Then, even after a panic, it clears the scratch registers and
/// the stack down to `depth`.
///
/// The result is written straight to the caller's place for it. What the caller then copies is the caller's to wipe,
/// and so is a value that `body` owns: it should borrow its secrets.
#[inline(always)]
pub fn secretly<T>(depth: Depth, body: impl FnOnce() -> T) -> T {
    let _exit = Exit {
        depth,
        _mode: Mode::enter(),
    };
    beneath(body)
}

/// The same for work that has a deep step, which it runs by the given [`Wipe`]. One wipe then serves both.
#[inline(always)]
pub fn secretly_with_steps<T>(depth: Depth, body: impl FnOnce(Wipe) -> T) -> T {
    core::cfg_select! {
        feature = "std" => {
            let work = Work {
                top: stack::position(),
                depth: depth.into(),
                _mode: Mode::enter(),
            };
            beneath(|| body(Wipe(Some(&work), PhantomData)))
        }
        // A device's wipes have fixed sizes.
        _ => { secretly(depth, || body(Wipe::AT_ONCE)) }
    }
}

/// When the stack of a step is wiped: as it ends, or with the work around it.
#[derive(Clone, Copy)]
pub struct Wipe<'a>(
    #[cfg(feature = "std")] Option<&'a Work>,
    PhantomData<&'a ()>,
);

impl Wipe<'_> {
    /// As the step ends.
    pub const AT_ONCE: Self = Self(
        #[cfg(feature = "std")]
        None,
        PhantomData,
    );

    /// Runs a step as [`secretly`] does.
    #[inline(always)]
    pub fn run<T>(self, depth: Depth, step: impl FnOnce() -> T) -> T {
        #[cfg(feature = "std")]
        if let Some(work) = self.0 {
            let above = work.top.saturating_sub(stack::position());
            work.depth.update(|so_far| so_far.or_below(above, depth));
            return beneath(step);
        }
        secretly(depth, step)
    }
}

/// Work in progress, which started at `top` and has so far reached `depth`.
#[cfg(feature = "std")]
struct Work {
    top: usize,
    depth: core::cell::Cell<Depth>,
    _mode: Option<Mode>,
}

#[cfg(feature = "std")]
impl Drop for Work {
    #[inline(always)]
    fn drop(&mut self) {
        clear(self.depth.get());
    }
}

/// Inlined, the body would have its values in the caller's frame, which is still in use.
#[inline(never)]
fn beneath<T>(body: impl FnOnce() -> T) -> T {
    body()
}

struct Exit {
    depth: Depth,
    _mode: Option<Mode>,
}

impl Drop for Exit {
    #[inline(always)]
    fn drop(&mut self) {
        clear(self.depth);
    }
}

#[inline(always)]
fn clear(depth: Depth) {
    #[cfg(feature = "audit")]
    if super::audit::is_residue_kept() {
        return;
    }
    // Registers go first, as a signal would save them to the stack.
    #[cfg(all(feature = "std", not(miri)))]
    registers::clear();
    depth.wipe();
}

// While a `Mode` lives, the time of an instruction does not depend on its operands.
core::cfg_select! {
    all(target_arch = "aarch64", feature = "std", not(miri)) => {
        pub(super) use super::aarch64::dit::Mode;
    }
    all(target_arch = "x86_64", feature = "std", not(miri)) => {
        pub(super) use super::mxcsr::Mode;
    }
    _ => {
        /// Other processors have no such mode.
        pub(super) enum Mode {}

        impl Mode {
            #[inline(always)]
            fn enter() -> Option<Self> {
                None
            }

            #[cfg(feature = "audit")]
            pub(super) fn is_on() -> bool {
                false
            }
        }
    }
}
