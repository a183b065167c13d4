//! Means of counts, and times.

mod openssl;
mod product;

use std::{
    hint::black_box,
    time::{Duration, Instant},
};

use num_bigint::BigUint;

pub use openssl::OpenSsl;
pub use product::ProductTimes;

use crate::{
    Result,
    curve::{Counts, Curve, System},
    integer::Seeded,
    multiply::{Method, Multiplier},
};

/// The price of an inversion in Hankerson et al., in multiplications.
const INVERSION: f64 = 10.0;

/// How much work goes into each figure.
pub struct Meter {
    /// The scalars behind a mean count.
    pub scalars: usize,
    /// The inputs behind a time.
    pub timed_inputs: usize,
    /// Each is run at least so often.
    pub least_rounds: usize,
    /// How long the inputs are repeated for.
    pub patience: Duration,
    /// The peer for RSA and DSA.
    pub openssl: OpenSsl,
}

impl Default for Meter {
    fn default() -> Self {
        Self {
            scalars: 1000,
            timed_inputs: 16,
            least_rounds: 4,
            patience: Duration::from_millis(100),
            openssl: OpenSsl::new("openssl".into()),
        }
    }
}

/// The operations of one run, averaged over many.
#[derive(Clone, Copy)]
#[allow(missing_docs)]
pub struct Mean {
    pub multiplications: f64,
    pub squarings: f64,
    pub inversions: f64,
    pub affine_additions: f64,
    pub mixed_additions: f64,
    pub general_additions: f64,
    pub doublings: f64,
    pub halvings: f64,
}

impl Mean {
    /// The mean over `work(0)` to `work(runs − 1)`.
    pub fn of(curve: &Curve, runs: usize, work: &mut dyn FnMut(usize)) -> Self {
        let total: Counts = curve.count(|| (0..runs).for_each(work));
        let mean = |count: u64| count as f64 / runs as f64;
        Self {
            multiplications: mean(total.field.multiplications),
            squarings: mean(total.field.squarings),
            inversions: mean(total.field.inversions),
            affine_additions: mean(total.affine_additions),
            mixed_additions: mean(total.mixed_additions),
            general_additions: mean(total.general_additions),
            doublings: mean(total.doublings),
            halvings: mean(total.halvings),
        }
    }

    /// The additions of every kind.
    pub fn additions(&self) -> f64 {
        self.affine_additions + self.mixed_additions + self.general_additions
    }

    /// Additions and doublings, which De Win et al. price alike.
    pub fn operations(&self) -> f64 {
        self.additions() + self.doublings
    }

    /// The cost in a binary field, where squarings are free.
    pub fn total(&self) -> f64 {
        self.multiplications + INVERSION * self.inversions
    }
}

/// The first `count` seeded scalars of a curve, which are the same for every method.
pub fn scalars(curve: &Curve, count: usize) -> Vec<BigUint> {
    Seeded(2000).scalars(&curve.n, count)
}

impl Meter {
    /// The points that `method` stores, and its operations for k·G.
    pub fn count(&self, system: System, method: Method) -> Result<(usize, Mean)> {
        count_on(system, method, &scalars(system.curve, self.scalars))
    }

    /// The seconds that k·G takes.
    pub fn time(&self, system: System, method: Method) -> Result<f64> {
        let multiplier = Multiplier::new(system, method)?;
        let multiply = multiplier.priced(system.curve.generator())?;
        let scalars = scalars(system.curve, self.timed_inputs);
        Ok(self.seconds(|i| multiply(&scalars[i])))
    }

    /// The mean time of `work` over the inputs, which it gets by number. Each input's fastest run
    /// counts, since other programs can only slow one down.
    pub fn seconds<T>(&self, mut work: impl FnMut(usize) -> T) -> f64 {
        self.mean_of_best(&mut |i| drop(black_box(work(black_box(i)))))
    }

    /// The same for work that is over too soon for the clock.
    pub fn short_seconds<T>(&self, mut work: impl FnMut(usize) -> T) -> f64 {
        const REPEATS: usize = 16;
        // Every repeat takes the next input, so that no branch is learnt at once.
        let repeated = |first: usize| {
            for i in (0..REPEATS).map(|repeat| (first + repeat) % self.timed_inputs) {
                black_box(work(black_box(i)));
            }
        };
        self.seconds(repeated) / REPEATS as f64
    }

    fn mean_of_best(&self, work: &mut dyn FnMut(usize)) -> f64 {
        let (began, mut best) = (Instant::now(), vec![Duration::MAX; self.timed_inputs]);
        for round in 0.. {
            if round >= self.least_rounds && began.elapsed() >= self.patience {
                break;
            }
            for (i, best) in best.iter_mut().enumerate() {
                let start = Instant::now();
                work(i);
                *best = start.elapsed().min(*best);
            }
        }
        best.iter().sum::<Duration>().as_secs_f64() / self.timed_inputs as f64
    }
}

/// [`Meter::count`] for the given scalars.
pub fn count_on(system: System, method: Method, scalars: &[BigUint]) -> Result<(usize, Mean)> {
    let (multiplier, generator) = (Multiplier::new(system, method)?, system.curve.generator());
    let multiply = multiplier.priced(generator)?;
    let mean = Mean::of(system.curve, scalars.len(), &mut |i| {
        multiply(&scalars[i]);
    });
    Ok((multiplier.table(&generator)?.stored(), mean))
}

/// Whether the product was built with its checks and without its optimisations.
pub fn is_debug_build() -> bool {
    env!("SECANT_LAB_PROFILE") != "release"
}
