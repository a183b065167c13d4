//! The real AVX-512 code under `secant-tracer`: every secret must leave the same trace, and every
//! output must equal the portable back end's.

use std::arch::asm;
use std::hint::black_box;

use secant::{Curve, SecretKey};
use secant_math::Backend;
use secant_math::audit::{self, Leak};

use crate::operation::{DIGEST, Operation, Setting};
use crate::secret::Secret;
use crate::{Result, switch_to};

/// The curves that have AVX-512 code of their own.
const CURVES: [Curve; 1] = [Curve::P256];

/// How a trace first differs from the reference.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Difference {
    Instruction,
    Address,
    Opmask,
}

struct Report {
    difference: Option<Difference>,
    instructions: u64,
    multiplications: u64,
}

pub fn check() -> Result<()> {
    // SAFETY: every CPU runs the portable back end.
    unsafe { switch_to(Backend::Portable)? };
    let settings = CURVES
        .into_iter()
        .map(Setting::new)
        .collect::<std::result::Result<Vec<_>, _>>()?;
    for setting in &settings {
        // A table that is built on first use must not count as a difference.
        for operation in [Operation::Generate, Operation::Derive] {
            trace_operation(setting, operation, Secret::seeded(&setting.curve, 0), true)?;
        }
        check_verification(&setting.curve)?;
        setting
            .operations()
            .try_for_each(|operation| check_clean(setting, operation))?;
    }
    for (leak, sign) in [
        (Leak::Branch, Difference::Instruction),
        (Leak::Index, Difference::Address),
    ] {
        println!("With a planted {leak:?}:");
        audit::plant(leak);
        for setting in &settings {
            setting
                .operations()
                .try_for_each(|operation| check_leaky(setting, operation, sign))?;
        }
    }
    println!("With a load under a secret opmask:");
    check_masked_load()
}

fn check_clean(setting: &Setting, operation: Operation) -> Result<()> {
    let place = format!("{operation:?} on {}", setting.curve);
    for (index, (name, secret)) in Secret::variety(&setting.curve).into_iter().enumerate() {
        let report = trace_operation(setting, operation, secret, index == 0)?;
        if let Some(difference) = report.difference {
            return Err(format!("{place}: {name} changes an {difference:?} of the trace").into());
        }
        if index == 0 {
            let Report {
                instructions,
                multiplications,
                ..
            } = report;
            println!(
                "{place}: {instructions} instructions, {multiplications} lane multiplications"
            );
        }
    }
    Ok(())
}

fn check_leaky(setting: &Setting, operation: Operation, expected: Difference) -> Result<()> {
    let [first, second] = [1, 2].map(|seed| Secret::seeded(&setting.curve, seed));
    let mut found = None;
    for (secret, is_reference) in [(first, true), (second, false)] {
        found = trace_operation(setting, operation, secret, is_reference)?.difference;
    }
    if found != Some(expected) {
        return Err(format!(
            "missed the leak in {operation:?} on {}: {found:?}",
            setting.curve
        )
        .into());
    }
    Ok(())
}

/// Never inlined, so that the secret and the stack have the same addresses in every run.
#[inline(never)]
fn trace_operation(
    setting: &Setting,
    operation: Operation,
    secret: Secret,
    is_reference: bool,
) -> Result<Report> {
    let mut secret = black_box(secret);
    let expected = setting.run(operation, &mut secret)?;
    let (output, report) = on_avx512(is_reference, || setting.run(operation, &mut secret))?;
    if output?.to_vec() != expected.to_vec() {
        return Err(format!(
            "{operation:?} on {}: avx512 and portable disagree",
            setting.curve
        )
        .into());
    }
    Ok(report)
}

/// Verification is variable-time, so only its verdicts are checked.
fn check_verification(curve: &Curve) -> Result<()> {
    for (name, secret) in Secret::variety(curve) {
        let key = SecretKey::from_bytes(curve.clone(), secret.scalar(curve))?;
        let public = key.public_key();
        let signature = key.sign_digest_deterministic(&DIGEST, curve.default_hash());
        for (digest, is_valid) in [(DIGEST, true), ([0; 32], false)] {
            let (verdict, _) = on_avx512(true, || public.verify_digest(&digest, &signature))?;
            if verdict.is_ok() != is_valid {
                return Err(
                    format!("avx512 gives {verdict:?} on {curve} with {name} as key").into(),
                );
            }
        }
    }
    println!("Verify on {curve}: accepts good signatures and refuses bad ones");
    Ok(())
}

/// Traces `body` on the avx512 back end, and confirms that vector multiplications ran.
fn on_avx512<T>(is_reference: bool, body: impl FnOnce() -> T) -> Result<(T, Report)> {
    // SAFETY: the back end is active only for the region, where the tracer supplies AVX-512.
    unsafe { switch_to(Backend::Avx512)? };
    let (output, report) = traced(is_reference, body);
    // SAFETY: every CPU runs the portable back end.
    unsafe { switch_to(Backend::Portable)? };
    if report.multiplications == 0 {
        return Err("the avx512 back end ran no 512-bit multiplication".into());
    }
    Ok((output, report))
}

/// The compiler can turn a masked move into this, and the library's planted leaks do not cover it.
fn check_masked_load() -> Result<()> {
    #[inline(never)]
    fn trace_load(opmask: u32, is_reference: bool) -> Report {
        static TABLE: [u64; 8] = [0; 8];
        // SAFETY: it reads only `TABLE`, and the tracer supplies AVX-512.
        let load = || unsafe {
            asm!(
                "kmovw k1, edi", "vmovdqu64 zmm0 {{k1}}, [rsi]",
                in("edi") opmask, in("rsi") &TABLE, clobber_abi("C"),
            );
        };
        traced(is_reference, load).1
    }
    trace_load(0x0f, true);
    match trace_load(0xf0, false).difference {
        Some(Difference::Opmask) => Ok(()),
        other => Err(format!("missed the secret opmask: {other:?}").into()),
    }
}

/// Runs `body` between the tracer's markers. `checks/tracer/src/main.rs` has the protocol.
#[inline(never)]
fn traced<T>(is_reference: bool, body: impl FnOnce() -> T) -> (T, Report) {
    let (difference, instructions, multiplications): (usize, u64, u64);
    // SAFETY: the tracer changes only the registers named. Without one, the program stops here.
    unsafe { asm!("int3", in("rax") u64::from(!is_reference)) };
    let output = black_box(black_box(body)());
    // SAFETY: as above.
    unsafe {
        asm!("int3", out("rax") difference, out("rcx") instructions, out("rdx") multiplications)
    };
    let kinds = [
        None,
        Some(Difference::Instruction),
        Some(Difference::Address),
        Some(Difference::Opmask),
    ];
    (
        output,
        Report {
            difference: kinds[difference],
            instructions,
            multiplications,
        },
    )
}
