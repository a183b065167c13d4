//! The schemes, as data. A constant refers to its own definition alone, so a program that never
//! searches the list links only the schemes that it names.

use core::marker::PhantomData;

use aes::{Aes128, Aes256, cipher::consts::U24};
use ctr::flavors::{Ctr32BE, Ctr128BE};
use hmac::Hmac;
use sha1::Sha1;
use sha2::Sha256;

use super::{
    Construction, Curves, Definition, Scheme,
    aead::AppleGcm,
    eciespy::Eciespy,
    encrypt_then_mac::{Cbc, Ctr, EncryptThenMac, Xor},
    hpke::{self, Hpke},
    kdf::hash,
    x963::{PointInKdf, X963},
};
use crate::{Curve, des::TripleDes};

/// The limit of the schemes that hold their message in memory.
const MAX_HELD: Option<usize> = Some(crate::hash::MAX_HELD);

impl Scheme {
    /// ISO 18033-2 with SHA-256, AES-256-CTR and HMAC-SHA-256, on any curve. It is the default, and
    /// the one scheme that streams.
    pub const ISO18033: Self = Self(&ISO18033);
    /// ECAES of Brown et al. (2000), with SHA-1 and Triple-DES, on any curve. For old peers only: a
    /// ciphertext can be altered and still decrypt.
    pub const ECAES: Self = Self(&ECAES);
    /// HPKE (RFC 9180) in base mode, on P-256, P-384 and P-521. The label is its `info`.
    pub const HPKE: Self = Self(&HPKE);
    /// Bouncy Castle's `ECIES` and Crypto++'s default, with SHA-1, on any curve.
    pub const BOUNCYCASTLE: Self = Self(&BOUNCYCASTLE);
    /// Apple's X9.63-SHA-256 with AES-GCM and a zero IV, on any curve. It has no label.
    pub const APPLE: Self = Self(&APPLE);
    /// The same with a derived IV.
    pub const APPLE_VARIABLE_IV: Self = Self(&APPLE_VARIABLE_IV);
    /// Profile B of 3GPP TS 33.501, on P-256. It has no label, and a tag of only 8 bytes.
    pub const SUCI_B: Self = Self(&SUCI_B);
    /// What release 0.1.0 wrote as `suci-b`, whose counter carried through all 128 bits. The two
    /// differ only in a long message, after the last 32 bits wrap. It is for reading those
    /// ciphertexts, and so not among [`all`](Self::all).
    pub const SUCI_B_128: Self = Self(&SUCI_B_128);
    /// The `eciespy` package's default, on secp256k1. It has no label.
    pub const ECIESPY: Self = Self(&ECIESPY);
    /// GB/T 32918.4 with SM3, in the DER that OpenSSL writes, on any curve. It has no label, and needs `std`.
    #[cfg(feature = "std")]
    pub const SM2: Self = Self(&SM2);

    /// Every scheme, the default first.
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        [
            Self::ISO18033,
            Self::ECAES,
            Self::HPKE,
            Self::BOUNCYCASTLE,
            Self::APPLE,
            Self::APPLE_VARIABLE_IV,
            Self::SUCI_B,
            Self::ECIESPY,
            #[cfg(feature = "std")]
            Self::SM2,
        ]
        .into_iter()
    }
}

pub(super) static STREAMED: X963<EncryptThenMac<Ctr<Aes256, Ctr128BE>, Hmac<Sha256>>> = X963 {
    hash: hash::<Sha256>,
    first_counter: 1,
    point: PointInKdf::BeforeSecret,
    cofactor: false,
    dem: EncryptThenMac {
        cipher: Ctr {
            mode: PhantomData,
            derives_counter: false,
        },
        mac: PhantomData,
        mac_key_len: 32,
        tag_len: 32,
        macs_label_len: true,
    },
};

static ISO18033: Definition = Definition {
    name: "iso18033",
    compresses_point: true,
    takes_label: true,
    curves: None,
    max_message_len: None,
    construction: &STREAMED,
};

static ECAES: Definition = Definition {
    name: "ecaes",
    compresses_point: true,
    takes_label: true,
    curves: None,
    max_message_len: MAX_HELD,
    construction: &X963 {
        hash: hash::<Sha1>,
        first_counter: 1,
        point: PointInKdf::Nowhere,
        cofactor: true,
        dem: EncryptThenMac::<_, Hmac<Sha1>> {
            cipher: Cbc::<TripleDes<U24>> {
                block_cipher: PhantomData,
                iv_byte: 0,
            },
            mac: PhantomData,
            mac_key_len: 20,
            tag_len: 20,
            macs_label_len: false,
        },
    },
};

static HPKE: Definition = Definition {
    name: "hpke",
    compresses_point: false,
    takes_label: true,
    curves: Some(Curves {
        names: "P-256, P-384 or P-521",
        contain: hpke::has_suite,
    }),
    max_message_len: MAX_HELD,
    construction: &Hpke,
};

static BOUNCYCASTLE: Definition = Definition {
    name: "bouncycastle",
    compresses_point: false,
    takes_label: true,
    curves: None,
    max_message_len: MAX_HELD,
    construction: &X963 {
        hash: hash::<Sha1>,
        first_counter: 1,
        point: PointInKdf::BeforeSecret,
        cofactor: false,
        dem: EncryptThenMac::<_, Hmac<Sha1>> {
            cipher: Xor,
            mac: PhantomData,
            mac_key_len: 16,
            tag_len: 20,
            macs_label_len: true,
        },
    },
};

const fn apple(derives_iv: bool) -> X963<AppleGcm> {
    X963 {
        hash: hash::<Sha256>,
        first_counter: 1,
        point: PointInKdf::AsSharedInfo,
        cofactor: false,
        dem: AppleGcm { derives_iv },
    }
}

static APPLE: Definition = Definition {
    name: "apple",
    compresses_point: false,
    takes_label: false,
    curves: None,
    max_message_len: MAX_HELD,
    construction: &apple(false),
};

static APPLE_VARIABLE_IV: Definition = Definition {
    name: "apple-variable-iv",
    compresses_point: false,
    takes_label: false,
    curves: None,
    max_message_len: MAX_HELD,
    construction: &apple(true),
};

static SUCI_B: Definition = suci_b("suci-b", &suci_b_construction::<Ctr32BE>());
static SUCI_B_128: Definition = suci_b("suci-b-128", &suci_b_construction::<Ctr128BE>());

const fn suci_b(name: &'static str, construction: &'static dyn Construction) -> Definition {
    Definition {
        name,
        compresses_point: true,
        takes_label: false,
        curves: Some(Curves {
            names: "P-256",
            contain: |curve| *curve == Curve::P256,
        }),
        max_message_len: MAX_HELD,
        construction,
    }
}

const fn suci_b_construction<Counter>() -> X963<EncryptThenMac<Ctr<Aes128, Counter>, Hmac<Sha256>>>
{
    X963 {
        hash: hash::<Sha256>,
        first_counter: 1,
        point: PointInKdf::AsSharedInfo,
        cofactor: false,
        dem: EncryptThenMac {
            cipher: Ctr {
                mode: PhantomData,
                derives_counter: true,
            },
            mac: PhantomData,
            mac_key_len: 32,
            tag_len: 8,
            macs_label_len: false,
        },
    }
}

static ECIESPY: Definition = Definition {
    name: "eciespy",
    compresses_point: false,
    takes_label: false,
    curves: Some(Curves {
        names: "secp256k1",
        contain: |curve| *curve == Curve::SECP256K1,
    }),
    max_message_len: MAX_HELD,
    construction: &Eciespy,
};

#[cfg(feature = "std")]
static SM2: Definition = sm2(&super::sm2::Sm2::<sm3::Sm3>(PhantomData));

#[cfg(feature = "std")]
pub(super) const fn sm2(construction: &'static dyn Construction) -> Definition {
    Definition {
        name: "sm2",
        compresses_point: false,
        takes_label: false,
        curves: None,
        max_message_len: MAX_HELD,
        construction,
    }
}
