//! The program, whose work is in its library.

use secant_allocator::ExitWhenFull;

#[global_allocator]
static ALLOCATOR: ExitWhenFull = ExitWhenFull {
    message: "secant-pgp: there is not enough memory for this job; raise the limit, or give it less at a time\n",
    // The interface's code for a failure that has none of its own.
    status: 1,
    is_optional: secant::memory::is_optional,
};

fn main() -> std::process::ExitCode {
    secant_pgp::main()
}
