//! Field and curve arithmetic behind the `secant` crate.

#![no_std]
