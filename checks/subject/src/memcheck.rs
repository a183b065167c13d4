//! With secrets marked undefined, valgrind reports each branch and address that depends on one.

use std::hint::black_box;

use secant_math::Backend;
use secant_math::audit::{self, Leak};

use crate::operation::{Operation, Setting};
use crate::secret::Secret;
use crate::{Result, switch_to};

const RUNNING_ON_VALGRIND: usize = 0x1001;
const COUNT_ERRORS: usize = 0x1201;

pub fn check(backend_name: &str, settings: &[Setting]) -> Result<()> {
    if ask_valgrind(RUNNING_ON_VALGRIND) == 0 {
        return Err("this must run under valgrind".into());
    }
    let backend = Backend::ALL
        .iter()
        .find(|backend| backend.name() == backend_name);
    // SAFETY: valgrind stops the program at an instruction that it cannot run.
    unsafe { switch_to(*backend.ok_or("no such back end")?)? };

    let ways = [false, true];
    for leak in [None, Some(Leak::Branch), Some(Leak::Index)] {
        leak.into_iter().for_each(audit::plant);
        let mut wrong = String::new();
        for (setting, &tables) in settings
            .iter()
            .flat_map(|s| ways.iter().map(move |w| (s, w)))
        {
            audit::use_tables(tables);
            for operation in setting.operations_to_check(leak, tables) {
                if (reports(setting, operation)? > 0) != leak.is_some() {
                    wrong += &format!("\n  {}", setting.describe(operation, tables));
                }
            }
        }
        if !wrong.is_empty() {
            let fault = leak.map_or("a secret steers".into(), |leak| {
                format!("missed a planted {leak:?} in")
            });
            return Err(format!("{backend_name}: {fault}{wrong}").into());
        }
    }
    let curves = settings.len();
    println!("{backend_name}: {curves} curves are clean, and each shows both planted leaks");
    Ok(())
}

/// How many errors valgrind finds in one run.
fn reports(setting: &Setting, operation: Operation) -> Result<usize> {
    let mut secret = Secret::seeded(&setting.curve, 1);
    let before = ask_valgrind(COUNT_ERRORS);
    audit::mark_secret(&mut secret);
    black_box(setting.run(operation, &mut secret)?);
    Ok(ask_valgrind(COUNT_ERRORS) - before)
}

/// A client request without arguments. Outside valgrind the answer is 0.
fn ask_valgrind(code: usize) -> usize {
    let request = [code, 0, 0, 0, 0, 0];
    let mut answer = 0;
    // SAFETY: on a CPU this sequence changes only flags. Valgrind reads `request` and sets rdx.
    unsafe {
        std::arch::asm!(
            "rol rdi, 3", "rol rdi, 13", "rol rdi, 61", "rol rdi, 51", "xchg rbx, rbx",
            in("rax") request.as_ptr(),
            inout("rdx") answer,
            options(nostack),
        );
    }
    answer
}
