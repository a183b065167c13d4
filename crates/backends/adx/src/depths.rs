//! The stack that multiplications take on this back end.

use secant_math::curve::{Domain, Tuning};
use secant_math::engine::Depths;

pub fn of(domain: &Domain) -> Depths {
    let rows: &[_] = match domain.tuning {
        _ if domain.is_binary() => &[
            (192, [3900, 7200]),
            (256, [4950, 9100]),
            (384, [6550, 12500]),
            (640, [10100, 20000]),
        ],
        Tuning::P384 => &[(384, [15500, 23150])],
        Tuning::P521 => &[(521, [15500, 20100])],
        _ => &[
            (192, [9700, 6950]),
            (256, [11300, 9950]),
            (384, [14650, 9950]),
            (512, [19350, 11450]),
            (640, [23650, 13850]),
        ],
    };
    Depths::by_size(domain, rows)
}
