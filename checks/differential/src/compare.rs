//! Secant's side: each operation of the public interface against the answers of some rounds.

use std::{collections::HashSet, fmt::Debug, marker::PhantomData, ops::Range};

use num_bigint::BigUint;
use secant::{
    Backend, Curve, Hash, Point, PreparedKey, PublicKey, Scalar, SecretKey, Signature, batch,
};

use crate::oracle;
use crate::random::Seeded;
use crate::reference::Reference;
use crate::round::{Round, encode, padded};

pub struct Comparison<R> {
    curve: Curve,
    seed: u64,
    rounds: Vec<Round>,
    /// The questions that the reference has answered with yes. Back ends give the same bytes, so
    /// each is asked once.
    confirmed: HashSet<Vec<u8>>,
    reference: PhantomData<fn() -> R>,
}

impl<R: Reference> Comparison<R> {
    pub fn new(curve: &Curve, numbers: Range<u64>, seed: u64) -> Self {
        let reference = R::new(curve);
        let round = |number| Round::new(&reference, curve, number, seed);
        Self {
            curve: curve.clone(),
            seed,
            rounds: numbers.map(round).collect(),
            confirmed: HashSet::new(),
            reference: PhantomData,
        }
    }

    /// Compares on the active back end, and counts the cases.
    pub fn run(&mut self) -> u64 {
        let mut judge = Judge {
            curve: &self.curve,
            seed: self.seed,
            reference: R::new(&self.curve),
            confirmed: &mut self.confirmed,
            cases: 0,
        };
        let items: Vec<_> = self.rounds.iter().map(|round| judge.load(round)).collect();
        for item in &items {
            judge.points(item);
            judge.signing(item);
            judge.verification(item);
        }
        judge.secret_batches(&items);
        judge.verified_batches(&items);
        judge.cases
    }
}

/// A round in Secant's types.
struct Item<'a> {
    round: &'a Round,
    secret: SecretKey,
    key: PublicKey,
    peer: PublicKey,
    plain: Signature,
    hinted: Signature,
    wrongly_hinted: Signature,
}

struct Judge<'a, R> {
    curve: &'a Curve,
    seed: u64,
    reference: R,
    confirmed: &'a mut HashSet<Vec<u8>>,
    cases: u64,
}

impl<R: Reference> Judge<'_, R> {
    fn agree<T: PartialEq + Debug>(&mut self, item: &Item, operation: &str, ours: T, theirs: T) {
        let (curve, round, seed) = (self.curve.name(), item.round.number, self.seed);
        let (backend, name) = (Backend::active().unwrap(), R::NAME);
        assert_eq!(
            ours, theirs,
            "{operation} on {curve} and {backend}, against {name}: round {round}, seed {seed}"
        );
        self.cases += 1;
    }

    fn same_point(&mut self, item: &Item, operation: &str, ours: &[u8], theirs: &oracle::Point) {
        self.agree(item, operation, ours, &self.encode(theirs));
    }

    fn same_x(&mut self, item: &Item, operation: &str, ours: &[u8], theirs: &oracle::Point) {
        let x = padded(&theirs.as_ref().unwrap().0, self.curve.field_bytes());
        self.agree(item, operation, ours, &x);
    }

    fn accepted(&mut self, item: &Item, operation: &str, signature: &Signature) {
        let (Round { key, digest, .. }, raw) = (item.round, signature.to_raw());
        let question = [&self.encode(key), &raw[..], digest].concat();
        let (r, s) = raw.split_at(raw.len() / 2);
        let [r, s] = [r, s].map(BigUint::from_bytes_be);
        let holds =
            self.confirmed.contains(&question) || self.reference.verifies(key, digest, &r, &s);
        self.agree(item, operation, true, holds);
        self.confirmed.insert(question);
    }

    fn encode(&self, point: &oracle::Point) -> Vec<u8> {
        encode(point, self.curve.field_bytes())
    }

    fn load<'a>(&self, round: &'a Round) -> Item<'a> {
        let public = |point| PublicKey::from_sec1(self.curve.clone(), &self.encode(point)).unwrap();
        let (raw, hint) = &round.signature;
        let plain = Signature::from_raw(self.curve.clone(), raw).unwrap();
        Item {
            round,
            secret: SecretKey::from_bytes(self.curve.clone(), &round.secret).unwrap(),
            key: public(&round.key),
            peer: public(&round.peer),
            hinted: plain.with_hint(*hint),
            wrongly_hinted: plain.with_hint(Some(hint.unwrap_or(0) ^ (1 + round.number % 3) as u8)),
            plain,
        }
    }

    fn points(&mut self, item: &Item) {
        let (round, secret, curve) = (item.round, &item.secret, self.curve);
        let public = secret.public_key().to_sec1(false);
        self.same_point(item, "public key", &public, &round.key);
        let compressed = item.key.to_sec1(true);
        self.agree(item, "compression", &compressed[..], &round.compressed_key);
        let decode = |bytes| {
            Some(
                PublicKey::from_sec1(curve.clone(), bytes)
                    .ok()?
                    .to_sec1(false),
            )
        };
        let decoded = decode(&round.compressed_key).unwrap();
        self.same_point(item, "decompression", &decoded, &round.key);
        let (bytes, point) = &round.stranger;
        let decoded = decode(bytes).map_or(vec![0], |point| point.to_vec());
        self.same_point(item, "validation", &decoded, point);

        let shared = secret.derive(&item.peer).unwrap();
        self.same_x(item, "derive", shared.as_bytes(), &round.product);
        let shared = secret.derive_cofactor(&item.peer).unwrap();
        self.same_x(item, "cofactor", shared.as_bytes(), &round.cofactor_product);

        let [key, peer] = [&item.key, &item.peer].map(Point::from);
        let sum = key.add(&peer).unwrap().to_sec1(false);
        self.same_point(item, "addition", &sum, &round.sum);
        let product = peer.mul(&Scalar::from(secret)).unwrap().to_sec1(false);
        self.same_point(item, "multiplication", &product, &round.product);
    }

    fn signing(&mut self, item: &Item) {
        let (round, rng) = (item.round, &mut Seeded(self.seed));
        let hedged = item.secret.sign_digest_with_rng(&round.digest, rng);
        self.accepted(item, "hedged signing", &hedged.unwrap());
        let fixed = (item.secret).sign_digest_deterministic(&round.digest, Hash::Sha256);
        self.accepted(item, "deterministic signing", &fixed);
    }

    fn verification(&mut self, item: &Item) {
        let (round, key, digest) = (item.round, &item.key, &item.round.digest);
        let s = &round.signature.0[self.curve.order_bytes()..];
        let star = [&self.encode(&round.peer), s].concat();
        let star = Signature::from_star(self.curve.clone(), &star).unwrap();
        let prepared = match round.number % 64 {
            3 => key.prepare(),
            size => PreparedKey::new(key, PreparedKey::least_size(self.curve) << (size % 5)),
        };
        for (digest, verdict) in [(digest, true), (&round.altered.0, round.altered.1)] {
            for (operation, signature) in [
                ("verify", &item.plain),
                ("verify with the hint", &item.hinted),
                ("verify with a wrong hint", &item.wrongly_hinted),
                ("verify with R", &star),
            ] {
                let holds = key.verify_digest(digest, signature).is_ok();
                // An altered digest can lead to −R, which only ordinary ECDSA accepts.
                let is_star = std::ptr::eq(signature, &star);
                let expected = verdict && (!is_star || self.means_the_same(digest, round));
                self.agree(item, operation, holds, expected);
            }
            let signature = [&item.plain, &item.hinted][round.number as usize % 2];
            let holds = prepared.verify_digest(digest, signature).is_ok();
            self.agree(item, "verify with a prepared key", holds, verdict);
        }
        let completed = key.complete_signature(digest, &item.plain).unwrap();
        self.agree(item, "hint", completed.hint(), round.signature.1);
        let signature = if item.hinted.hint().is_some() {
            &item.hinted
        } else {
            &star
        };
        let recovered: Vec<_> = signature.recover(digest).unwrap().collect();
        self.agree(item, "recovery", &recovered[..], std::slice::from_ref(key));
    }

    fn means_the_same(&self, digest: &[u8], round: &Round) -> bool {
        let n = &BigUint::from_bytes_be(&self.curve.order());
        let e = |digest| crate::reference::truncated(digest, n) % n;
        e(digest) == e(&round.digest)
    }

    fn secret_batches(&mut self, items: &[Item]) {
        let pairs = || items.iter().map(|item| (&item.secret, &item.peer));
        let (shared, with_cofactor) = (batch::derive(pairs()), batch::derive_cofactor(pairs()));
        let digests = items
            .iter()
            .map(|item| (&item.secret, &item.round.digest[..]));
        let signatures = batch::sign_digests_with_rng(digests, &mut Seeded(!self.seed)).unwrap();
        let keys = batch::keygen_with_rng(
            self.curve,
            items.len(),
            &mut Seeded(self.seed ^ items[0].round.number),
        )
        .unwrap();
        for (place, item) in items.iter().enumerate() {
            let round = item.round;
            let [x, cofactor_x] =
                [&shared, &with_cofactor].map(|all| all[place].as_ref().unwrap().as_bytes());
            self.same_x(item, "batch derive", x, &round.product);
            self.same_x(item, "batch cofactor", cofactor_x, &round.cofactor_product);
            self.accepted(item, "batch signing", &signatures[place]);

            let (secret, public) = (keys[place].0.to_bytes(), keys[place].1.to_sec1(false));
            let question = [&secret[..], &public].concat();
            let holds = self.confirmed.contains(&question) || {
                let (d, g) = (BigUint::from_bytes_be(&secret), self.reference.generator());
                self.encode(&self.reference.multiply(&d, &g)) == *public
            };
            self.agree(item, "batch keygen", true, holds);
            self.confirmed.insert(question);
        }
    }

    fn verified_batches(&mut self, items: &[Item]) {
        let hinted = items.iter().map(|item| (item, &item.hinted, false));
        self.verify_batch("hinted batch", hinted.collect());
        let mixed = (0..).zip(items).map(|(place, item)| {
            let signature = [&item.plain, &item.hinted, &item.wrongly_hinted][place % 3];
            (item, signature, place % 2 == 1)
        });
        self.verify_batch("mixed batch", mixed.collect());
    }

    /// The flag picks the altered digest.
    fn verify_batch(&mut self, operation: &str, items: Vec<(&Item, &Signature, bool)>) {
        let verdicts = batch::verify_digests(items.iter().map(|&(item, signature, is_altered)| {
            let digests = [&item.round.digest, &item.round.altered.0];
            (&item.key, &digests[usize::from(is_altered)][..], signature)
        }));
        assert_eq!(verdicts.len(), items.len());
        for ((item, _, is_altered), verdict) in items.into_iter().zip(verdicts) {
            let expected = !is_altered || item.round.altered.1;
            self.agree(item, operation, verdict.is_ok(), expected);
        }
    }
}
