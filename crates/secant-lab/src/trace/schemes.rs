//! Walks through signatures and the protocol.

use num_bigint::BigUint;

use super::Trace;
use crate::{
    Result,
    integer::{Seeded, residue, signed},
    log::step,
    multiply::{Method, joint::Joint},
    scheme::{
        accelerated::{Equation, Verifier, candidates, side_information, side_information_bits},
        aydos::Protocol,
        discrete_log::{Group, StarVerifier},
        ecdsa::{Ecdsa, Key, Starred, Verification},
        fraction::{by_euclid, by_lattice, power_bound},
    },
};

impl Trace {
    /// A key, a message and its signature, made without a word.
    fn signed(&self) -> Result<(Key, BigUint, Starred)> {
        let system = self.curve.projective();
        let ecdsa = Ecdsa::new(system, Method::Naf, Verification::Apart(Method::Naf))?;
        let (key, mut signed) = self.curve.aside(|| ecdsa.samples(1));
        let (e, signature) = signed.remove(0);
        self.introduce()?;
        step!(
            self.log,
            "\nThe key is Q = {}, and the message e = {e}.",
            system.name(&key.public)
        );
        let (point, r) = (
            system.name(&signature.point),
            signature.to_plain(&self.curve).r,
        );
        step!(
            self.log,
            "The signature has R = {point}, r = {r} and s = {}.\n",
            signature.s
        );
        Ok((key, e, signature))
    }

    pub(crate) fn ecdsa(&self, base: Method, verification: Verification) -> Result {
        let (curve, seeded) = (&self.curve, &mut Seeded(8));
        let ecdsa = Ecdsa::new(curve.projective(), base, verification)?;
        self.introduce()?;
        step!(self.log, "\nA key:");
        let (key, e) = (ecdsa.generate(seeded), seeded.scalar(&curve.n));
        step!(
            self.log,
            "  Q = d·G for d = {}\n\nSign e = {e}:",
            key.secret
        );
        let signature = ecdsa.sign(&key.secret, &e, seeded);
        step!(self.log, "\nVerify (r, s), which finds R again:");
        let found = ecdsa.verify(&key.public, &e, &signature.to_plain(curve));
        let is_same =
            found.is_some_and(|found| curve.plain(&found.point) == curve.plain(&signature.point));
        self.confirm(
            is_same,
            "the signature passes, and the verifier's R is the signer's",
        )
    }

    pub(crate) fn plain_ecdsa(&self) -> Result {
        self.ecdsa(Method::Naf, Verification::Joint(Joint::SparseForm))
    }

    /// Euclid, stopped at n^(`numerator`/`denominator`).
    pub(crate) fn fraction(&self, numerator: u32, denominator: u32) -> Result {
        let (n, x) = (&self.curve.n, self.scalar() % &self.curve.n);
        let bound = power_bound(n, numerator, denominator);
        step!(
            self.log,
            "Euclid on n = {n} and x = {x}, down to a remainder below {bound}:"
        );
        let (u, v) = by_euclid(&x, n, &bound, &self.log);
        step!(self.log, "u = {u}, v = {v}");
        self.confirm(
            residue(&(&v * signed(&x)), n) == u && v.magnitude() * bound <= *n,
            "v·x ≡ u, and v is short",
        )
    }

    pub(crate) fn lattice(&self) -> Result {
        let n = &self.curve.n;
        let xs = [self.scalar() % n, Seeded(2).scalar(n)];
        step!(
            self.log,
            "Reduce the rows (n, 0, 0), (0, n, 0) and ({}, {}, 1), for n = {n}:",
            xs[0],
            xs[1]
        );
        let (us, v) = by_lattice(&xs, n, 0, &self.log);
        step!(self.log, "u₁ = {}, u₂ = {}, v = {v}", us[0], us[1]);
        self.confirm(
            xs.iter()
                .zip(&us)
                .all(|(x, u)| residue(&(&v * signed(x)), n) == residue(u, n)),
            "each v·x ≡ u",
        )
    }

    pub(crate) fn equation(&self, equation: Equation) -> Result {
        let (key, e, signature) = self.signed()?;
        let (verifier, mut is_valid) = (Verifier::new(self.curve.projective(), equation), false);
        let key = verifier.certify(&key.public);
        self.total(
            self.curve
                .count(|| is_valid = verifier.verify(&key, &e, &signature)),
        );
        self.confirm(is_valid, "the equation holds")
    }

    pub(crate) fn by_candidates(&self, is_hinted: bool) -> Result {
        let (curve, (key, e, starred)) = (&self.curve, self.signed()?);
        let (signature, hint) = (starred.to_plain(curve), side_information(curve, &starred));
        for (index, point) in candidates(curve, &signature.r) {
            step!(
                self.log,
                "Candidate {index}: {}",
                curve.affine().show(&point)
            );
        }
        if let Some(hint) = hint.filter(|_| is_hinted) {
            step!(
                self.log,
                "The signer sends {hint}, in {} bits.",
                side_information_bits(curve)
            );
        }
        let (verifier, mut is_valid) = (Verifier::new(curve.projective(), Equation::Case1), false);
        let (key, hint) = (verifier.certify(&key.public), hint.filter(|_| is_hinted));
        self.total(
            curve.count(|| is_valid = verifier.verify_by_candidates(&key, &e, &signature, hint)),
        );
        self.confirm(is_valid, "the signature passes")
    }

    pub(crate) fn dsa_star(&self) -> Result {
        let (group, seeded) = (Group::for_dsa(32).expect("a listed size"), &mut Seeded(9));
        let [secret, e, k] = [(); 3].map(|()| seeded.scalar(&group.q));
        let (key, (signature, element)) = (
            group.power(&secret),
            group.sign(&secret, &e, &k).expect("r and s are not 0"),
        );
        step!(
            self.log,
            "No curve takes part: g = {} has order q = {} modulo p = {}.",
            group.g,
            group.q,
            group.p
        );
        step!(
            self.log,
            "The key is y = g^{secret} = {key}, and the message e = {e}."
        );
        step!(
            self.log,
            "The signature has R = g^{k} = {element}, r = {} and s = {}.\n",
            signature.r,
            signature.s
        );
        let is_valid =
            StarVerifier::new(&group).verify(&key, &e, &element, &signature.s, &self.log);
        self.confirm(
            is_valid && group.verify(&key, &e, &signature).is_some(),
            "DSA* and DSA both accept",
        )
    }

    pub(crate) fn enrolment(&self) -> Result {
        let seeded = &mut Seeded(10);
        let protocol = Protocol::new(&self.curve, seeded)?;
        self.introduce()?;
        let party = protocol.enrol(seeded)?;
        step!(
            self.log,
            "The party stores {} bits.",
            protocol.storage(&party)?.len
        );
        self.confirm_multiple(&party.key.public, &party.key.secret)
    }

    pub(crate) fn protocol(&self) -> Result {
        let seeded = &mut Seeded(10);
        let protocol = Protocol::new(&self.curve, seeded)?;
        let (user, server) = self
            .curve
            .aside(|| (protocol.enrol(seeded), protocol.enrol(seeded)));
        self.introduce()?;
        step!(
            self.log,
            "As printed, this protocol authenticates neither side. The operations are the user's."
        );
        step!(
            self.log,
            "E is DES in counter mode, and the hash is SHA-1.\n"
        );
        let transcript = protocol.run(&user?, &server?, seeded)?;
        let ([at_user, at_server], bits) = (
            &transcript.traffic_keys,
            transcript.messages.iter().sum::<usize>(),
        );
        step!(
            self.log,
            "{bits} bits in all. The traffic key is {at_user:#x}."
        );
        self.confirm(at_user == at_server, "both sides have the same key")
    }
}
