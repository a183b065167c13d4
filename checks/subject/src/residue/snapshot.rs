//! Copies the unused stack and the vector registers, without disturbing either.

use std::arch::asm;
use std::sync::atomic::{AtomicPtr, Ordering::Relaxed};
use std::{fmt, ptr};

const STACK_WORDS: usize = (160 << 10) / 8;
const PAINT: u64 = 0xa5a5_a5a5_a5a5_a5a5;
const PRESERVED: usize = if cfg!(target_arch = "x86_64") { 6 } else { 11 };
const MOST_CALLS: usize = 48;

/// As `xsave` writes them, or one after another.
#[repr(align(64))]
#[derive(Clone, PartialEq)]
struct Registers([u64; 512]);

#[derive(Clone)]
pub struct Snapshot {
    pub call: &'static str,
    registers: Registers,
    /// The general registers that a call preserves, as seen before it and after. It may have pushed them, and they are none of its doing.
    of_caller: [[u64; PRESERVED]; 2],
    /// From the stack pointer down.
    stack: Vec<u64>,
}

pub struct Residue {
    /// How many bytes beneath the caller the last of it lies, or 0.
    pub depth: usize,
    words: usize,
    pub in_registers: bool,
}

impl Snapshot {
    pub fn residue(&self, other: &Self) -> Option<Residue> {
        let differing = (1..).zip(self.stack.iter().zip(&other.stack));
        let differing = differing.filter(|(_, (word, in_other))| {
            word != in_other && !self.of_caller.as_flattened().contains(word)
        });
        let (words, last) = differing.fold((0, 0), |(words, _), (place, _)| (words + 1, place));
        let in_registers = self.registers != other.registers;
        (words > 0 || in_registers).then_some(Residue {
            depth: 8 * last,
            words,
            in_registers,
        })
    }

    /// How far down the call wrote.
    pub fn depth(&self) -> usize {
        let last = self.stack.iter().rposition(|&word| word != PAINT);
        last.map_or(0, |last| 8 * (last + 1))
    }
}

impl fmt::Display for Residue {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { depth, words, .. } = self;
        let rest = if self.in_registers {
            ", and some in registers"
        } else {
            ""
        };
        write!(f, "{words} words down to {depth} bytes{rest}")
    }
}

/// Room for the snapshots of an operation, and how many are taken. Runs that are compared share one, so that its addresses are no
/// difference between them.
pub struct Film(Vec<Snapshot>, usize);

/// Null while no one is looking. There is one thread.
static FILM: AtomicPtr<Film> = AtomicPtr::new(ptr::null_mut());

impl Film {
    pub fn new() -> Self {
        let blank = |_| Snapshot {
            call: "",
            registers: Registers([0; _]),
            of_caller: [[0; _]; _],
            stack: vec![0; STACK_WORDS],
        };
        Self((0..MOST_CALLS).map(blank).collect(), 0)
    }

    /// Runs `body`, and gives a snapshot for each call that it has `seen!`.
    pub fn shoot(&mut self, body: impl FnOnce()) -> Vec<Snapshot> {
        self.1 = 0;
        FILM.store(self, Relaxed);
        body();
        FILM.store(ptr::null_mut(), Relaxed);
        self.0[..self.1].to_vec()
    }
}

/// Paints the unused stack. Like [`after`], it calls nothing, so it puts nothing there.
#[inline(always)]
pub fn before() {
    // SAFETY: while the pointer is set, its owner does not touch the film.
    if let Some(Film(snapshots, taken)) = unsafe { FILM.load(Relaxed).as_mut() } {
        save_preserved(&mut snapshots[*taken].of_caller[0]);
        let top = stack_pointer();
        for place in 1..=STACK_WORDS {
            // SAFETY: the main thread has megabytes of stack, and a function that makes calls keeps nothing beneath its pointer.
            unsafe { top.sub(place).write_volatile(PAINT) };
        }
    }
}

#[inline(always)]
pub fn after(call: &'static str) {
    // SAFETY: as above.
    if let Some(Film(snapshots, taken)) = unsafe { FILM.load(Relaxed).as_mut() } {
        let snapshot = &mut snapshots[*taken];
        save_preserved(&mut snapshot.of_caller[1]);
        save_vectors(&mut snapshot.registers);
        let top = stack_pointer();
        for (place, word) in (1..).zip(&mut snapshot.stack) {
            // SAFETY: `before` has written all of it.
            *word = unsafe { top.sub(place).read_volatile() };
        }
        (snapshot.call, *taken) = (call, *taken + 1);
    }
}

#[inline(always)]
fn stack_pointer() -> *mut u64 {
    let pointer;
    // SAFETY: it only reads a register.
    unsafe {
        core::cfg_select! {
            target_arch = "x86_64" => { asm!("mov {}, rsp", out(reg) pointer) }
            _ => { asm!("mov {}, sp", out(reg) pointer) }
        }
    }
    pointer
}

#[inline(always)]
fn save_preserved(words: &mut [u64; PRESERVED]) {
    // SAFETY: it writes one word for each register.
    unsafe {
        core::cfg_select! {
            target_arch = "x86_64" => {
                asm!(".irp name, rbx,rbp,r12,r13,r14,r15", "mov [rax], \\name", "add rax, 8", ".endr", inout("rax") words.as_mut_ptr() => _)
            }
            _ => {
                asm!(".irp n, 19,20,21,22,23,24,25,26,27,28,29", "str x\\n, [x0], #8", ".endr", inout("x0") words.as_mut_ptr() => _)
            }
        }
    }
}

#[cfg(target_arch = "x86_64")]
#[inline(always)]
fn save_vectors(Registers(words): &mut Registers) {
    const SSE_AVX_AND_AVX512: u32 = 0b1110_0110;
    // SAFETY: those parts take under 3 kB, aligned to 64 bytes. The processor leaves out any that it lacks.
    unsafe {
        asm!("xsave [{}]", in(reg) words.as_mut_ptr(), in("eax") SSE_AVX_AND_AVX512, in("edx") 0)
    };
    // The header says which parts are in use, and that is no data.
    words[512 / 8] = 0;
}

#[cfg(target_arch = "aarch64")]
#[inline(always)]
fn save_vectors(Registers(words): &mut Registers) {
    // SAFETY: it writes 512 bytes.
    unsafe {
        asm!(
            ".irp n, 0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31",
            "str q\\n, [{0}], #16",
            ".endr",
            inout(reg) words.as_mut_ptr() => _,
        );
    }
}
