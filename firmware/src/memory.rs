//! Short loops in place of the toolchain's `memcpy` and `memset`, which take over a kilobyte. C
//! libraries for devices do the same.

core::arch::global_asm!(
    ".section .text.memory, \"ax\"",
    ".irp name, __aeabi_memcpy, __aeabi_memcpy4, __aeabi_memclr, __aeabi_memclr4",
    ".global \\name",
    ".type \\name, %function",
    ".endr",
    // The routines that end in 4 start on a word, and leave the last bytes to the others.
    "2: ldm r1!, {{r3}}",
    "stm r0!, {{r3}}",
    "__aeabi_memcpy4: subs r2, #4",
    "bcs 2b",
    "adds r2, #4",
    "__aeabi_memcpy: subs r2, #1",
    "bcc 4f",
    "ldrb r3, [r1, r2]",
    "strb r3, [r0, r2]",
    "b __aeabi_memcpy",
    "3: stm r0!, {{r3}}",
    "__aeabi_memclr4: movs r3, #0",
    "subs r1, #4",
    "bcs 3b",
    "adds r1, #4",
    "__aeabi_memclr: movs r3, #0",
    "subs r1, #1",
    "bcc 4f",
    "strb r3, [r0, r1]",
    "b __aeabi_memclr",
    "4: bx lr",
);
