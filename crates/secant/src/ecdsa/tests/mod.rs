mod hints;
mod small;
#[cfg(feature = "std")]
mod verdicts;
