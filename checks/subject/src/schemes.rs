//! What the schemes beside ECDSA and ECDH do with a secret.

use secant::ecqv::{Layout, zigbee};
use secant::{Curve, Error, Point, PublicKey, Scalar, SecretKey, bip340, mqv::Ephemeral};
#[cfg(feature = "std")]
use secant::{ecies, sm2};

use crate::bytes::{DIGEST, INFO, Written, written};
use crate::secret::Secret;
use crate::seen;
#[cfg(feature = "std")]
use crate::whole::Enrolment;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Scheme {
    /// Every operation of `Point` and `Scalar` that may be given a secret.
    Arithmetic,
    /// With a tweaked key.
    Bip340Sign,
    #[cfg(feature = "std")]
    Sm2Sign,
    #[cfg(feature = "std")]
    Sm2Encrypt,
    #[cfg(feature = "std")]
    Sm2Decrypt,
    EcqvIssue,
    EcqvAccept,
    /// With Zigbee's keys and tags after it.
    Mqv,
}

impl Scheme {
    pub fn all_on(curve: &Curve) -> Vec<Self> {
        let mut all = vec![
            Self::Arithmetic,
            Self::EcqvIssue,
            Self::EcqvAccept,
            Self::Mqv,
        ];
        all.extend((*curve == Curve::SECP256K1).then_some(Self::Bip340Sign));
        #[cfg(feature = "std")]
        all.extend([Self::Sm2Sign, Self::Sm2Encrypt, Self::Sm2Decrypt]);
        all
    }
}

/// The other party, and what it sent to the holder of the first seeded secret.
pub struct Peer {
    pub key: PublicKey,
    certificate: Vec<u8>,
    contribution: Vec<u8>,
    #[cfg(feature = "std")]
    ciphertext: Vec<u8>,
    #[cfg(feature = "std")]
    pub enrolment: Enrolment,
}

impl Peer {
    pub fn new(curve: &Curve) -> Result<Self, Error> {
        let key_of =
            |seed| SecretKey::from_bytes(curve.clone(), Secret::seeded(curve, seed).scalar(curve));
        let (key, holder) = (key_of(0)?, key_of(1)?.public_key());
        let (rng, out) = (
            &mut Secret::seeded(curve, 3),
            &mut [0; size_of::<Written>()],
        );
        let (certificate, contribution) =
            Layout::PLAIN.issue_into(&key, &holder, INFO, out, rng)?;
        Ok(Self {
            key: key.public_key(),
            certificate: certificate.into(),
            contribution: contribution.to_vec(),
            #[cfg(feature = "std")]
            ciphertext: ecies::Scheme::SM2
                .encrypt_into(&holder, b"", INFO, out, rng)?
                .into(),
            #[cfg(feature = "std")]
            enrolment: Enrolment::new(&key, &holder)?,
        })
    }

    /// `key` is made of `secret`, which is the random source too.
    pub fn run(
        &self,
        scheme: Scheme,
        key: &SecretKey,
        secret: &mut Secret,
    ) -> Result<Written, Error> {
        let (curve, d) = (key.curve(), seen!(Scalar::from(key)));
        let out = &mut [0; size_of::<Written>()];
        Ok(match scheme {
            Scheme::Arithmetic => {
                let (public, peer) = (
                    Scalar::reduce(curve.clone(), &DIGEST)?,
                    Point::from(&self.key),
                );
                let same = seen!(Scalar::reduce(curve.clone(), secret.scalar(curve)))?;
                let bytes = seen!(d.to_bytes());
                let read = seen!(Scalar::from_bytes(curve.clone(), &bytes))?;
                let inverse = seen!(read.invert()).ok_or(Error::ScalarOutOfRange)?;
                let (quotient, negated) = (seen!(public.mul(&inverse))?, seen!(same.neg()));
                let k = seen!(quotient.add(&d))?;
                let k = seen!(k.sub(&negated))?;
                let (product, multiple) = (seen!(peer.mul(&k))?, seen!(k.times_generator()));
                let difference = seen!(product.sub(&multiple))?;
                let sum = seen!(difference.add(&product))?;
                let negated = seen!(sum.neg());
                let [x, y] = [seen!(sum.x()), seen!(negated.y())]
                    .map(|each| each.ok_or(Error::PointAtInfinity));
                written(&[
                    &x?,
                    &y?,
                    &[u8::from(seen!(sum == product)), u8::from(seen!(d == same))],
                ])
            }
            Scheme::Bip340Sign => {
                let key = seen!(bip340::SigningKey::new(key))?;
                let key = seen!(key.add_tweak(&DIGEST))?;
                written(&[
                    &seen!(public key.sign_with_rng(INFO, secret))?,
                    &seen!(public key.sign_with_aux(INFO, &DIGEST))?,
                    &seen!(key.to_secret_key()).to_bytes(),
                ])
            }
            #[cfg(feature = "std")]
            Scheme::Sm2Sign => {
                // Doubling keeps 1 and n − 1 near the ends, and clear of n − 1, which SM2 refuses.
                let doubled = (&d + &d)?;
                let key = seen!(doubled.to_secret_key())?;
                let key = seen!(sm2::SigningKey::new(&key, INFO))?;
                written(&[&seen!(public key.sign_digest_with_rng(&DIGEST, secret))?.to_der()])
            }
            #[cfg(feature = "std")]
            Scheme::Sm2Encrypt => {
                let message = d.to_bytes();
                written(&[seen!(
                    public ecies::Scheme::SM2.encrypt_into(&self.key, b"", &message, out, secret)
                )?])
            }
            #[cfg(feature = "std")]
            Scheme::Sm2Decrypt => written(&[seen!(public ecies::Scheme::SM2.decrypt_into(
                key,
                b"",
                &self.ciphertext,
                out
            ))?]),
            Scheme::EcqvIssue => {
                let (certificate, contribution) =
                    seen!(Layout::PLAIN.issue_into(key, &self.key, INFO, out, secret))?;
                written(&[certificate, &contribution])
            }
            Scheme::EcqvAccept => {
                let (certificate, contribution) = (&self.certificate, &self.contribution);
                let key = seen!(Layout::PLAIN.accept(key, certificate, contribution, &self.key))?;
                written(&[&key.to_bytes()])
            }
            Scheme::Mqv => {
                let ephemeral = SecretKey::generate_with_rng(curve.clone(), secret)?;
                let ephemeral = seen!(Ephemeral::new(ephemeral));
                let shared = seen!(key.derive_mqv(&ephemeral, &self.key, &self.key))?;
                let keys = seen!(zigbee::Keys::derive(shared.as_bytes()));
                let party = zigbee::Party {
                    address: 1,
                    ephemeral: INFO,
                };
                let tag = seen!(keys.tag(true, party, party));
                let is_confirmed = seen!(public keys.confirm(true, party, party, &tag)).is_ok();
                written(&[shared.as_bytes(), keys.link_key(), &[is_confirmed.into()]])
            }
        })
    }
}
