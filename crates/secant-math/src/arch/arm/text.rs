//! Pieces of assembly text that the kernels share.

/// Joins instructions into one template.
macro_rules! lines {
    ($($line:expr),* $(,)?) => { concat!($($line, "\n"),*) };
}

/// Writes r4 to the limbs of the result at r0, from limb `$first` up to limb `{c}`.
macro_rules! fill_from {
    ($first:literal) => {
        lines!(
            concat!(".set .Llimb, ", $first),
            concat!(".rept {c} - ", $first),
            "str r4, [r0, #4 * .Llimb]",
            ".set .Llimb, .Llimb + 1",
            ".endr",
        )
    };
}

/// Restores r4 to r11, and returns.
#[cfg(umaal)]
macro_rules! leave {
    () => {
        "pop {{r4-r11, pc}}"
    };
}

/// On ARMv4T only BX returns to a Thumb caller.
#[cfg(not(umaal))]
macro_rules! leave {
    () => {
        super::text::lines!("pop {{r4-r11, lr}}", "bx lr")
    };
}

pub(super) use {fill_from, leave, lines};
