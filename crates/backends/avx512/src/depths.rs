//! The stack that multiplications take on this back end.

use secant_math::curve::{Domain, Tuning};
use secant_math::engine::Depths;

pub fn of(domain: &Domain) -> Depths {
    let rows: &[_] = match domain.tuning {
        Tuning::NistPolynomial => &[
            (163, [9250, 10950]),
            (233, [12150, 12850]),
            (283, [15150, 15150]),
            (409, [21800, 20850]),
            (571, [27300, 25750]),
        ],
        _ if domain.is_binary() => &[
            (192, [12050, 12000]),
            (256, [13850, 12850]),
            (384, [20450, 22000]),
            (640, [35800, 40000]),
        ],
        Tuning::P224 | Tuning::P256 => &[(256, [13450, 18100])],
        Tuning::Secp256k1 => &[(256, [14800, 30600])],
        _ => &[
            (192, [11400, 16500]),
            (296, [15550, 23600]),
            (400, [19450, 30100]),
            (556, [26050, 40150]),
            (640, [34100, 47150]),
        ],
    };
    Depths::by_size(domain, rows)
}
