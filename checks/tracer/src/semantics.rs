//! What each AVX-512 instruction computes, one lane at a time, after Intel's Software Developer's
//! Manual, volume 2. To add an instruction, add a line to one of the tables.

use std::arch::x86_64::{_mm_clmulepi64_si128, _mm_cvtsi64_si128};
use std::cmp::Ordering;

use crate::vector::Vector;

pub struct Semantics {
    /// The size of a lane in bytes: the unit of the result and of masking.
    pub width: usize,
    pub effect: Effect,
}

pub enum Effect {
    /// Gives lane `i` of the result, which is cut to the lane's width. An opmask or general
    /// register counts as one lane, except that a comparison gives one bit per lane.
    Lanes(Lane),
    /// The opmask chooses between the two sources.
    Blend,
    /// Gives the zero flag and the carry flag.
    Flags(fn(&Inputs) -> (bool, bool)),
}

type Lane = fn(&Inputs, usize) -> u64;

/// The operands in Intel's order: `old` is the destination's value, then come `a` and `b`.
#[derive(Default)]
pub struct Inputs {
    pub old: Vector,
    pub a: Vector,
    pub b: Vector,
    pub a_len: usize,
    pub b_len: usize,
    pub immediate: Option<u8>,
    /// One bit for each lane that is written.
    pub enabled: u64,
    pub width: usize,
    pub lanes: usize,
}

/// Looks up a mnemonic in lower case.
pub fn find(name: &str) -> Option<Semantics> {
    if let Some((width, lane)) = by_name(name) {
        return Some(Semantics {
            width,
            effect: Effect::Lanes(lane),
        });
    }
    let (stem, width) = SUFFIXES
        .iter()
        .filter_map(|&(suffix, width)| Some((name.strip_suffix(suffix)?, width)))
        .find(|(stem, _)| by_stem(stem).is_some())?;
    Some(Semantics {
        width,
        effect: by_stem(stem)?,
    })
}

/// The endings that give a lane's width.
#[rustfmt::skip]
const SUFFIXES: [(&str, usize); 15] = [
    ("b", 1), ("w", 2), ("d", 4), ("q", 8), ("ps", 4), ("pd", 8), ("8", 1), ("16", 2), ("32", 4),
    ("64", 8), ("32x2", 4), ("32x4", 4), ("32x8", 4), ("64x2", 8), ("64x4", 8),
];

/// Families that differ only in the width of a lane.
#[rustfmt::skip]
fn by_stem(stem: &str) -> Option<Effect> {
    let lane: Lane = match stem {
        "vmovdqa" | "vmovdqu" | "vmova" | "vmovu" | "kmov" => |x, i| x.a(i),
        "vpadd" | "kadd" => |x, i| x.a(i).wrapping_add(x.b(i)),
        "vpsub" => |x, i| x.a(i).wrapping_sub(x.b(i)),
        "vpmull" => |x, i| x.a(i).wrapping_mul(x.b(i)),
        "vpabs" => |x, i| x.signed(x.a(i)).unsigned_abs(),
        "vpminu" => |x, i| x.a(i).min(x.b(i)),
        "vpmaxu" => |x, i| x.a(i).max(x.b(i)),
        "vpmins" => |x, i| x.signed(x.a(i)).min(x.signed(x.b(i))) as u64,
        "vpmaxs" => |x, i| x.signed(x.a(i)).max(x.signed(x.b(i))) as u64,

        "vpand" | "vand" | "kand" => |x, i| x.a(i) & x.b(i),
        "vpandn" | "vandn" | "kandn" => |x, i| !x.a(i) & x.b(i),
        "vpor" | "vor" | "kor" => |x, i| x.a(i) | x.b(i),
        "vpxor" | "vxor" | "kxor" => |x, i| x.a(i) ^ x.b(i),
        "kxnor" => |x, i| !(x.a(i) ^ x.b(i)),
        "knot" => |x, i| !x.a(i),
        "vpternlog" => ternary_logic,

        "vpsll" | "kshiftl" => |x, i| x.a(i).unbounded_shl(clamp(x.count())),
        "vpsrl" | "kshiftr" => |x, i| x.a(i).unbounded_shr(clamp(x.count())),
        "vpsra" => |x, i| x.signed(x.a(i)).unbounded_shr(clamp(x.count())) as u64,
        "vpsllv" => |x, i| x.a(i).unbounded_shl(clamp(x.b(i))),
        "vpsrlv" => |x, i| x.a(i).unbounded_shr(clamp(x.b(i))),
        "vpsrav" => |x, i| x.signed(x.a(i)).unbounded_shr(clamp(x.b(i))) as u64,
        "vprol" => |x, i| x.funnel_left(x.a(i), x.a(i), x.count()),
        "vpror" => |x, i| x.funnel_right(x.a(i), x.a(i), x.count()),
        "vpshld" => |x, i| x.funnel_left(x.a(i), x.b(i), x.count()),
        "vpshrd" => |x, i| x.funnel_right(x.b(i), x.a(i), x.count()),
        "vpshldv" => |x, i| x.funnel_left(x.old(i), x.a(i), x.b(i)),
        "vpshrdv" => |x, i| x.funnel_right(x.a(i), x.old(i), x.b(i)),

        "vpcmpeq" => |x, i| (x.a(i) == x.b(i)).into(),
        "vpcmpgt" => |x, i| (x.signed(x.a(i)) > x.signed(x.b(i))).into(),
        "vpcmp" => |x, i| x.predicate(x.signed(x.a(i)).cmp(&x.signed(x.b(i)))),
        "vpcmpu" => |x, i| x.predicate(x.a(i).cmp(&x.b(i))),
        "vptestm" => |x, i| (x.a(i) & x.b(i) != 0).into(),
        "vptestnm" => |x, i| (x.a(i) & x.b(i) == 0).into(),
        "vpmovm2" => |x, i| ((x.a.get(8, 0) >> i) & 1).wrapping_neg(),

        "vpbroadcast" => |x, _| x.a(0),
        "vbroadcasti" | "vbroadcastf" => |x, i| x.a(i % (x.a_len / x.width)),
        "vextracti" | "vextractf" | "vpextr" => |x, i| x.a((x.imm() * x.lanes + i) % (x.a_len / x.width)),
        "vinserti" | "vinsertf" => |x, i| x.insert(x.b_len / x.width, i),
        "vpinsr" => |x, i| x.insert(1, i),
        "valign" => |x, i| x.pick(&x.b, &x.a, i + x.imm() % x.lanes),
        "vpexpand" | "vexpand" => |x, i| x.a((x.enabled & ((1 << i) - 1)).count_ones() as usize),
        "vperm" => permute,
        "vpermi2" => |x, i| x.pick(&x.a, &x.b, x.old(i) as usize),
        "vpermt2" => |x, i| x.pick(&x.old, &x.b, x.a(i) as usize),
        "vshufi" | "vshuff" => shuffle_blocks,
        "vunpckl" => |x, i| x.unpack(0, i),
        "vunpckh" => |x, i| x.unpack(1, i),

        "vpblendm" | "vblendm" => return Some(Effect::Blend),
        "kortest" => return Some(Effect::Flags(|x| (x.old(0) | x.a(0) == 0, x.signed(x.old(0) | x.a(0)) == -1))),
        "ktest" => return Some(Effect::Flags(|x| (x.old(0) & x.a(0) == 0, !x.old(0) & x.a(0) == 0))),
        _ => return None,
    };
    Some(Effect::Lanes(lane))
}

/// Single instructions, with the width of their result's lanes.
#[rustfmt::skip]
fn by_name(name: &str) -> Option<(usize, Lane)> {
    Some(match name {
        "vpmadd52luq" => (8, |x, i| x.old(i).wrapping_add(x.product52(i) as u64 & LOW_52)),
        "vpmadd52huq" => (8, |x, i| x.old(i).wrapping_add((x.product52(i) >> 52) as u64)),
        "vpmuludq" => (8, |x, i| x.a.get(4, 2 * i) * x.b.get(4, 2 * i)),
        "vpmuldq" => (8, |x, i| (i64::from(x.a(i) as i32) * i64::from(x.b(i) as i32)) as u64),
        "vpclmulqdq" => (8, carryless_product),
        "vgf2p8affineqb" => (1, affine_byte),

        "vmovq" => (8, |x, i| if i == 0 { x.a(0) } else { 0 }),
        "vmovd" => (4, |x, i| if i == 0 { x.a(0) } else { 0 }),
        "vmovddup" => (8, |x, i| x.a(i & !1)),
        "vbroadcastss" => (4, |x, _| x.a(0)),
        "vbroadcastsd" => (8, |x, _| x.a(0)),
        "vbroadcasti32x2" | "vbroadcastf32x2" => (4, |x, i| x.a(i % 2)),
        "kunpckbw" => (2, |x, _| (x.a(0) << 8) | x.b.get(1, 0)),
        "vpmovb2m" => (1, |x, i| x.a(i) >> 7),
        "vpmovd2m" => (4, |x, i| x.a(i) >> 31),
        "vpmovq2m" => (8, |x, i| x.a(i) >> 63),

        "vpmovzxbd" => (4, |x, i| x.a.get(1, i)),
        "vpmovzxbq" => (8, |x, i| x.a.get(1, i)),
        "vpmovzxwq" => (8, |x, i| x.a.get(2, i)),
        "vpmovzxdq" => (8, |x, i| x.a.get(4, i)),
        "vpmovsxbw" => (2, |x, i| x.a.get(1, i) as i8 as u64),
        "vpmovsxbd" => (4, |x, i| x.a.get(1, i) as i8 as u64),
        "vpmovsxbq" => (8, |x, i| x.a.get(1, i) as i8 as u64),
        "vpmovsxwq" => (8, |x, i| x.a.get(2, i) as i16 as u64),
        "vpmovsxdq" => (8, |x, i| x.a.get(4, i) as i32 as u64),
        "vpmovqb" => (1, |x, i| x.narrow(8, i)),
        "vpmovqd" => (4, |x, i| x.narrow(8, i)),
        "vpmovdb" => (1, |x, i| x.narrow(4, i)),
        "vpmovwb" => (1, |x, i| x.narrow(2, i)),

        "vpunpcklqdq" | "vmovlhps" => (8, |x, i| x.unpack(0, i)),
        "vpunpckhqdq" => (8, |x, i| x.unpack(1, i)),
        "vpunpckldq" => (4, |x, i| x.unpack(0, i)),
        "vpunpckhdq" => (4, |x, i| x.unpack(1, i)),
        "vpshufb" => (1, |x, i| if x.b(i) < 0x80 { x.a((i & !15) + x.b(i) as usize % 16) } else { 0 }),
        "vpshufd" => (4, |x, i| x.a((i & !3) + x.field(2, i % 4))),
        "vpermilps" => (4, |x, i| x.a((i & !3) + x.immediate.map_or(x.b(i) as usize % 4, |_| x.field(2, i % 4)))),
        "vpermilpd" => (8, |x, i| x.a((i & !1) + x.immediate.map_or(x.b(i) as usize / 2 % 2, |_| x.field(1, i)))),
        "vshufps" => (4, |x, i| [x.a, x.b][i / 2 % 2].get(4, (i & !3) + x.field(2, i % 4))),
        "vshufpd" => (8, |x, i| [x.a, x.b][i % 2].get(8, (i & !1) + x.field(1, i))),
        "vpalignr" => (1, |x, i| byte_window(&x.b, &x.a, i, x.imm())),
        "vpsrldq" => (1, |x, i| byte_window(&x.a, &Vector::default(), i, x.imm())),
        "vpslldq" => (1, |x, i| if i % 16 >= x.imm() { x.a(i - x.imm()) } else { 0 }),
        "vpmultishiftqb" => (1, |x, i| x.b.get(8, i / 8).rotate_right(x.a(i) as u32)),
        _ => return None,
    })
}

const LOW_52: u64 = (1 << 52) - 1;

impl Inputs {
    fn old(&self, i: usize) -> u64 {
        self.old.get(self.width, i)
    }

    fn a(&self, i: usize) -> u64 {
        self.a.get(self.width, i)
    }

    pub fn b(&self, i: usize) -> u64 {
        self.b.get(self.width, i)
    }

    fn imm(&self) -> usize {
        self.immediate.unwrap_or(0).into()
    }

    /// Field `index` of the immediate, where fields have `bits` bits.
    fn field(&self, bits: usize, index: usize) -> usize {
        (self.imm() >> (bits * index)) % (1 << bits)
    }

    /// The count of a shift that is the same for all lanes.
    fn count(&self) -> u64 {
        self.immediate.map_or(self.b.get(8, 0), u64::from)
    }

    fn bits(&self) -> u64 {
        8 * self.width as u64
    }

    fn signed(&self, value: u64) -> i64 {
        (value << (64 - self.bits())) as i64 >> (64 - self.bits())
    }

    fn product52(&self, i: usize) -> u128 {
        u128::from(self.a(i) & LOW_52) * u128::from(self.b(i) & LOW_52)
    }

    fn join(&self, high: u64, low: u64) -> u128 {
        (u128::from(high) << self.bits()) | u128::from(low)
    }

    fn funnel_left(&self, high: u64, low: u64, count: u64) -> u64 {
        (self.join(high, low) << (count % self.bits()) >> self.bits()) as u64
    }

    fn funnel_right(&self, high: u64, low: u64, count: u64) -> u64 {
        (self.join(high, low) >> (count % self.bits())) as u64
    }

    /// The immediate is 0 to 3 for equal, less, less or equal and never; 4 more negates.
    fn predicate(&self, order: Ordering) -> u64 {
        let holds = [order.is_eq(), order.is_lt(), order.is_le(), false][self.imm() % 4];
        (holds != (self.imm() & 4 != 0)).into()
    }

    /// Lane `index` of two vectors laid end to end.
    fn pick(&self, first: &Vector, second: &Vector, index: usize) -> u64 {
        [first, second][index / self.lanes % 2].get(self.width, index % self.lanes)
    }

    /// `a`, with the block of `size` lanes that the immediate names replaced by `b`.
    fn insert(&self, size: usize, i: usize) -> u64 {
        if i / size == self.imm() % (self.lanes / size) {
            self.b(i % size)
        } else {
            self.a(i)
        }
    }

    /// Interleaves the low (0) or high (1) halves of each 128-bit block.
    fn unpack(&self, half: usize, i: usize) -> u64 {
        let block = 16 / self.width;
        [self.a, self.b][i % 2].get(self.width, i - i % block + half * block / 2 + i % block / 2)
    }

    fn narrow(&self, from: usize, i: usize) -> u64 {
        if i < self.a_len / from {
            self.a.get(from, i)
        } else {
            0
        }
    }
}

fn clamp(count: u64) -> u32 {
    count.min(64) as u32
}

/// The bits of `old`, `a` and `b`, from the highest, index the immediate.
fn ternary_logic(x: &Inputs, i: usize) -> u64 {
    let choose = |by: u64, if_clear: u64, if_set: u64| (by & if_set) | (!by & if_clear);
    let row = |index| (x.field(1, index) as u64).wrapping_neg();
    let by_b = |first| choose(x.b(i), row(first), row(first + 1));
    let by_a = |first| choose(x.a(i), by_b(first), by_b(first + 2));
    choose(x.old(i), by_a(0), by_a(4))
}

fn permute(x: &Inputs, i: usize) -> u64 {
    match x.immediate {
        Some(_) => x.a((i & !3) + x.field(2, i % 4)),
        None => x.b(x.a(i) as usize % x.lanes),
    }
}

/// The result's lower half holds 128-bit blocks of `a`, and its upper half blocks of `b`.
fn shuffle_blocks(x: &Inputs, i: usize) -> u64 {
    let size = 16 / x.width;
    let block = x.field(x.lanes / size / 2, i / size);
    [x.a, x.b][2 * i / x.lanes].get(x.width, block * size + i % size)
}

/// Byte `i` after each 128-bit block of `high` and `low`, joined, moves down by `shift` bytes.
fn byte_window(low: &Vector, high: &Vector, i: usize, shift: usize) -> u64 {
    let index = i % 16 + shift;
    [low, high]
        .get(index / 16)
        .map_or(0, |source| source.get(1, (i & !15) + index % 16))
}

fn carryless_product(x: &Inputs, i: usize) -> u64 {
    let (a, b) = (x.a((i & !1) + x.field(1, 0)), x.b((i & !1) + x.field(1, 4)));
    // SAFETY: `Tracer::new` has detected PCLMULQDQ, and both types are 16 plain bytes.
    let halves: [u64; 2] = unsafe {
        let [a, b] = [a, b].map(|word| _mm_cvtsi64_si128(word as i64));
        std::mem::transmute(_mm_clmulepi64_si128::<0>(a, b))
    };
    halves[i % 2]
}

fn affine_byte(x: &Inputs, i: usize) -> u64 {
    // Each row's parity goes to the low bit of its byte. Row 7 − j gives bit j.
    let rows = x.b.get(8, i / 8) & (x.a(i) * (u64::MAX / 255));
    let parities = [4, 2, 1]
        .iter()
        .fold(rows, |sum, shift| sum ^ (sum >> shift));
    let gathered = (parities & (u64::MAX / 255)).wrapping_mul(0x8040_2010_0804_0201) >> 56;
    gathered ^ x.imm() as u64
}
