//! Multiplications by a secret, with the stack that they took wiped after them.
//!
//! They go far deeper than anything else, and by amounts that only the back end knows. A scheme wipes its own frames,
//! and may take these on too by its [`Wipe`].

use secant_math::curve::Domain;
use secant_math::{Depth, Wipe};

core::cfg_select! {
    feature = "std" => {
        use crate::backend::active_kernels;

        /// Runs a `multiplication` of the generator.
        #[inline(always)]
        pub fn of_generator<T>(wipe: Wipe, domain: &Domain, multiplication: impl FnOnce() -> T) -> T {
            /// Until its table is due, the generator is a point like any other.
            struct Untabled<'a>(Wipe<'a>, &'a Domain, u32);
            impl Drop for Untabled<'_> {
                #[inline(always)]
                fn drop(&mut self) {
                    let &mut Self(wipe, domain, refusals) = self;
                    if domain.tables.refusals() != refusals {
                        wipe.run(Depth::new(active_kernels().depths(domain).most()), || ());
                    }
                }
            }
            let _afterwards = Untabled(wipe, domain, domain.tables.refusals());
            wipe.run(Depth::new(active_kernels().depths(domain).fixed), multiplication)
        }

        /// Runs a `multiplication` of another point, or an addition, which takes less.
        #[inline(always)]
        pub fn of_point<T>(wipe: Wipe, domain: &Domain, multiplication: impl FnOnce() -> T) -> T {
            wipe.run(Depth::new(active_kernels().depths(domain).variable), multiplication)
        }
    }
    _ => {
        use secant_math::{IS_SMALL, Int};

        /// The bytes for so many values, which all have the size of the largest curve, and for what else the frames hold.
        /// The figures are those of the core that takes the most. A margin allows for other settings of the compiler.
        const fn bytes(values: usize, besides: usize) -> usize {
            ((values * size_of::<Int>() + besides) * 17 / 16).next_multiple_of(16)
        }

        /// Runs a `multiplication` of the generator.
        #[inline(always)]
        pub fn of_generator<T>(wipe: Wipe, domain: &Domain, multiplication: impl FnOnce() -> T) -> T {
            let depth = match domain.is_binary() {
                _ if !domain.has_comb() => without_table(domain),
                true => Depth::of::<{ bytes(67, 390) }>(),
                false => Depth::of::<{ bytes(41, 290) }>(),
            };
            wipe.run(depth, multiplication)
        }

        /// Runs a `multiplication` of another point, or an addition, which takes less.
        #[inline(always)]
        pub fn of_point<T>(wipe: Wipe, domain: &Domain, multiplication: impl FnOnce() -> T) -> T {
            wipe.run(without_table(domain), multiplication)
        }

        #[inline(always)]
        fn without_table(domain: &Domain) -> Depth {
            match (domain.is_binary(), IS_SMALL) {
                (true, true) => Depth::of::<{ bytes(69, 330) }>(),
                (true, false) => Depth::of::<{ bytes(136, 60) }>(),
                (false, true) => Depth::of::<{ bytes(41, 150) }>(),
                (false, false) => Depth::of::<{ bytes(81, 320) }>(),
            }
        }
    }
}
