//! The options for making and checking a signature, alone or in a batch.

use std::iter;

use clap::Args;
use secant::{
    Curve, Error, Hash, Mistake, PublicKey, SecretKey, Signature, batch,
    formats::{Named, SignatureFormat as Format},
    inspect::der_signature,
    text::{self, Buffer},
};

use crate::{
    explain,
    failure::{Failure, tell},
    input::Input,
    options::one_of,
};

/// A verifier takes ECDSA* only when told to.
const ORDINARY: [Format; 3] = [Format::Der, Format::Raw, Format::Hinted];

/// People paste raw signatures whose halves have lost or gained leading zeros.
fn decode(format: Format, curve: &Curve, bytes: &[u8]) -> Result<Signature, Error> {
    match format == Format::Raw {
        true => Signature::from_raw_lenient(curve.clone(), bytes),
        false => format.read(curve, bytes),
    }
}

#[derive(Args)]
pub struct Signing {
    /// Take the nonce from RFC 6979, so that equal inputs give equal signatures
    #[arg(long)]
    pub deterministic: bool,
    /// Give the one of s and n - s that is at most n/2. On secp256k1 only --deterministic needs it
    #[arg(long)]
    low_s: bool,
}

impl Signing {
    pub fn sign(&self, key: &SecretKey, digest: &[u8], hash: Hash) -> Result<Signature, Error> {
        let signature = if self.deterministic {
            key.try_sign_digest_deterministic(digest, hash)?
        } else {
            key.sign_digest(digest)?
        };
        Ok(if self.low_s {
            signature.to_low_s()
        } else {
            signature
        })
    }

    /// [`Self::sign`] for each item.
    pub fn sign_all<'a>(
        &self,
        items: impl Iterator<Item = (&'a SecretKey, &'a [u8], Hash)>,
    ) -> Result<Vec<Signature>, Error> {
        let mut signatures = if self.deterministic {
            batch::try_sign_digests_deterministic(items)?
        } else {
            batch::sign_digests(items.map(|(key, digest, _)| (key, digest)))?
        };
        if self.low_s {
            signatures
                .iter_mut()
                .for_each(|each| *each = each.to_low_s());
        }
        Ok(signatures)
    }
}

#[derive(Args)]
pub struct Verifying {
    /// Accept this signature format only [default: der, raw or hinted]
    #[arg(long, value_parser = one_of::<Format>())]
    format: Option<Format>,
    /// Reject a signature whose s is above n/2
    #[arg(long)]
    low_s: bool,
}

impl Verifying {
    /// `hint` overrides the signature's own. It cannot stand in for the R of ECDSA*.
    pub fn read(&self, curve: &Curve, bytes: &[u8], hint: Option<u8>) -> Result<Readings, Failure> {
        let mut readings = Readings::of(bytes, curve, self.format, &ORDINARY)?;
        if hint.is_some() && !self.is_star() {
            for each in iter::once(&mut readings.first).chain(&mut readings.others) {
                *each = each.with_hint(hint);
            }
        }
        Ok(readings)
    }

    pub fn is_star(&self) -> bool {
        matches!(self.format, Some(Format::Star))
    }

    pub fn verify(&self, key: &PublicKey, digest: &[u8], read: &Readings) -> Result<(), Failure> {
        self.judge(
            read,
            read.each()
                .map(|each| key.verify_digest(digest, each).is_ok()),
        )
    }

    /// The verdict, given whether each reading is a valid signature.
    pub fn judge(
        &self,
        read: &Readings,
        are_valid: impl Iterator<Item = bool>,
    ) -> Result<(), Failure> {
        let mut is_high = false;
        for (signature, _) in read.each().zip(are_valid).filter(|&(_, is_valid)| is_valid) {
            if !self.low_s || signature.is_low_s() {
                return Ok(());
            }
            is_high = true;
        }
        Err(match is_high {
            true => Failure::invalid("the signature's s is above n/2")
                .advise("it is valid without --low-s"),
            false => read.mismatch(),
        })
    }
}

pub struct Readings {
    first: Signature,
    /// Next to always empty, so that a batch allocates nothing for it.
    others: Vec<Signature>,
    /// The bytes begin a longer DER signature, and only happen to be as long as a raw one.
    is_cut_off: bool,
}

impl Readings {
    /// The signatures that `bytes` can stand for: at least one, and two if they parse in two formats.
    fn of(
        bytes: &[u8],
        curve: &Curve,
        pinned: Option<Format>,
        guesses: &[Format],
    ) -> Result<Self, Failure> {
        if bytes.is_empty() {
            return Err(Error::Empty.into());
        }
        let formats = match &pinned {
            Some(format) => std::slice::from_ref(format),
            None => guesses,
        };
        let (mut first, mut others) = (None, Vec::new());
        let mut errors = [const { None }; Format::ALL.len()];
        for (format, slot) in formats.iter().zip(&mut errors) {
            match decode(*format, curve, bytes) {
                Ok(signature) if first.is_none() => first = Some(signature),
                Ok(signature) => others.push(signature),
                Err(error) => *slot = Some(error),
            }
        }
        let is_cut_off = errors.contains(&Some(Error::Truncated)) && begins_like_der(bytes);
        if let Some(first) = first {
            return Ok(Self {
                first,
                others,
                is_cut_off,
            });
        }
        let mut errors: Vec<_> = errors.into_iter().flatten().collect();
        let takes_der = formats.iter().any(|format| matches!(format, Format::Der));
        if let Some(flaw) = der_signature(bytes)
            .and_then(|der| der.flaw)
            .filter(|_| takes_der)
        {
            return Err(explain::failure(&[Mistake::SloppyDer(flaw)]));
        }
        Err(match errors.iter().find(|error| error.is_failed_check()) {
            _ if is_cut_off => Error::Truncated.into(),
            Some(error) => error.clone().into(),
            None if pinned.is_some() => {
                Failure::from(errors.swap_remove(0)).advise("check the format and the key's curve")
            }
            None => Failure::error(format!(
                "the signature is not strict DER, and has {} bytes where a raw one on {curve} has {}",
                bytes.len(),
                2 * curve.order_bytes()
            ))
            .advise("check that it is whole and for this curve"),
        })
    }

    /// From a file, in any format unless one is pinned.
    pub fn from_file(file: &Input, curve: &Curve, pinned: Option<Format>) -> Result<Self, Failure> {
        Self::of(&read_file(file)?, curve, pinned, Format::ALL)
            .map_err(|failure| file.blame(failure))
    }

    /// As [`from_file`](Self::from_file), and sloppy DER is read too.
    pub fn repaired(file: &Input, curve: &Curve, pinned: Option<Format>) -> Result<Self, Failure> {
        let bytes = read_file(file)?;
        let strict = Self::of(&bytes, curve, pinned, Format::ALL);
        // Sloppy DER may be as long as a raw signature, but a raw one is next to never shaped like it.
        let flaw = der_signature(&bytes).and_then(|der| der.flaw);
        let (Some(flaw), None | Some(Format::Der)) = (flaw, pinned) else {
            return strict.map_err(|failure| file.blame(failure));
        };
        let signature = Signature::from_der_lenient(curve.clone(), &bytes);
        let first = signature.map_err(|error| file.blame(error))?;
        tell(&format!(
            "secant: {file}: repaired, as it was not strict DER: {flaw}"
        ));
        Ok(Self {
            first,
            others: Vec::new(),
            is_cut_off: false,
        })
    }

    pub fn each(&self) -> impl Iterator<Item = &Signature> {
        iter::once(&self.first).chain(&self.others)
    }

    /// The signature, where no key can choose between readings. Without a key, only a hint that
    /// leads to a point shows that the last byte is a hint at all.
    pub fn only(&self) -> Result<Signature, Failure> {
        let mut possible = self.each().filter(|each| each.check_hint().is_ok());
        match (possible.next(), possible.next()) {
            (Some(only), None) if !self.is_cut_off => Ok(only.clone()),
            (None, _) if !self.is_cut_off => Err(Error::UnusableHint.into()),
            _ => Err(
                Failure::error("the signature could be in more than one format, or cut off")
                    .advise("name its format with --from"),
            ),
        }
    }

    /// What to say when no reading verifies.
    pub fn mismatch(&self) -> Failure {
        Failure::from(if self.is_cut_off {
            Error::Truncated
        } else {
            Error::InvalidSignature
        })
    }
}

/// The bytes of a signature file in binary, hex or base64.
pub fn read_file(file: &Input) -> Result<Buffer, Failure> {
    let bytes = text::read_file(&file.read_small()?).map_err(|error| file.blame(error))?;
    bytes.ok_or_else(|| {
        file.blame(Failure::error(
            "this text is not a whole signature in hex or base64",
        ))
        .advise("check the file, and the order of the arguments")
    })
}

/// Whether a SEQUENCE begins with an INTEGER and, if the bytes go that far, another follows.
pub fn begins_like_der(bytes: &[u8]) -> bool {
    match bytes {
        [0x30, 0x81, _, 0x02, r_len, rest @ ..] | [0x30, _, 0x02, r_len, rest @ ..] => {
            rest.get(usize::from(*r_len)).is_none_or(|&tag| tag == 0x02)
        }
        _ => bytes.len() <= 4,
    }
}
