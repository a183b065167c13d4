//! The program is a library, because Cargo compiles a library beside those that it depends on, and a
//! program only after them.

use secant_allocator::ExitWhenFull;

#[global_allocator]
static ALLOCATOR: ExitWhenFull = ExitWhenFull {
    message: "secant: there is not enough memory for this job; raise the limit, or give it less at a time\n",
    status: 2,
    is_optional: secant::memory::is_optional,
};

fn main() -> std::process::ExitCode {
    secant_allocator::fit_under_cap();
    secant_cli::main()
}
