//! Tables that are built once a curve has been used enough to repay them.
//!
//! A table costs about as much as it saves in a dozen operations. Waiting that long keeps a single
//! signature quick and small, and a long run loses at most the table's cost again. The number of
//! uses is public, and both ways give the same bytes.
//!
//! No thread waits for another's table: each builds its own, and the first to finish wins. A lock
//! would stay held for ever in the child of a `fork` that came during the build.

use core::any::Any;
use core::sync::atomic::{AtomicU32, Ordering::Relaxed};
use std::boxed::Box;

use once_cell::race::OnceBox;

/// The uses that go without the table.
pub const USES_WITHOUT_TABLE: u32 = 12;

/// Its type depends on the engine, which a domain does not know.
type Table = Box<dyn Any + Send + Sync>;

/// A place for one table.
pub(super) struct Lazy {
    uses: AtomicU32,
    table: OnceBox<Table>,
}

impl Lazy {
    const fn new() -> Self {
        Self {
            uses: AtomicU32::new(0),
            table: OnceBox::new(),
        }
    }

    /// Counts a use, and returns the table if it is due.
    pub(super) fn get<T: Any + Send + Sync>(&self, build: impl Fn() -> T) -> Option<&T> {
        #[cfg(feature = "audit")]
        match crate::arch::audit::tables() {
            Some(false) => return None,
            Some(true) => self.uses.store(USES_WITHOUT_TABLE, Relaxed),
            None => {}
        }
        let is_early = || self.uses.fetch_add(1, Relaxed) < USES_WITHOUT_TABLE;
        if self.table.get().is_none() && is_early() {
            return None;
        }
        Some(self.get_now(build))
    }

    /// The table, built if need be.
    pub(super) fn get_now<T: Any + Send + Sync>(&self, build: impl Fn() -> T) -> &T {
        self.get_any(&|| Box::new(build()))
            .downcast_ref()
            .expect("engines that share a place share its layout")
    }

    /// Not generic, so that the race is compiled once and not once per engine.
    #[inline]
    fn get_any(&self, build: &dyn Fn() -> Table) -> &Table {
        self.table.get_or_init(|| Box::new(build()))
    }
}

/// The tables of one curve. Scalar back ends share one layout, and lanes have another.
pub(super) struct Tables {
    /// Multiples of the generator.
    pub rows: [Lazy; 2],
    /// Repeated squarings in a binary field.
    pub matrices: [Lazy; 2],
    /// The generator's rows for columns of secret scalars, and for columns of public ones.
    pub secret_columns: [Lazy; 2],
    pub public_columns: [Lazy; 2],
    /// A prime curve's constants in the form that the lanes use.
    #[cfg(x86_backends)]
    pub constants: Lazy,
    /// The generator's odd multiples across emulated lanes, and across real ones.
    #[cfg(x86_backends)]
    pub odd_multiples: [Lazy; 2],
}

/// Which of a pair of places in [`Tables`] an engine uses.
pub(super) const SCALAR: usize = 0;
#[cfg(x86_backends)]
pub(super) const LANES: usize = 1;

impl Tables {
    pub(super) const fn new() -> Self {
        Self {
            rows: [Lazy::new(), Lazy::new()],
            matrices: [Lazy::new(), Lazy::new()],
            secret_columns: [Lazy::new(), Lazy::new()],
            public_columns: [Lazy::new(), Lazy::new()],
            #[cfg(x86_backends)]
            constants: Lazy::new(),
            #[cfg(x86_backends)]
            odd_multiples: [Lazy::new(), Lazy::new()],
        }
    }

    /// Makes every table due at its next use.
    pub(super) fn hasten(&self) {
        let counted = self.rows.iter().chain(&self.matrices);
        #[cfg(x86_backends)]
        let counted = counted.chain(&self.odd_multiples);
        for lazy in counted {
            lazy.uses.store(USES_WITHOUT_TABLE, Relaxed);
        }
    }
}
