//! The stack that multiplications take on this back end.

use secant_math::curve::{Domain, Tuning};
use secant_math::engine::Depths;

pub fn of(domain: &Domain) -> Depths {
    let rows: &[_] = match domain.tuning {
        Tuning::NistPolynomial => &[
            (163, [7650, 10000]),
            (233, [10800, 12550]),
            (283, [14000, 14800]),
            (409, [20750, 37600]),
            (571, [26750, 47600]),
        ],
        _ if domain.is_binary() => &[
            (192, [11150, 17000]),
            (256, [13350, 21850]),
            (384, [20450, 34000]),
            (640, [35550, 56000]),
        ],
        Tuning::P224 | Tuning::P256 => &[(256, [13450, 18150])],
        Tuning::Secp256k1 => &[(256, [14800, 29400])],
        _ => &[
            (192, [11400, 16400]),
            (296, [15600, 22450]),
            (400, [19500, 28450]),
            (556, [25900, 37750]),
            (640, [34150, 44400]),
        ],
    };
    Depths::by_size(domain, rows)
}
