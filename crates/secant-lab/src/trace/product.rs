//! The rows that the product implements, seen through its public interface.

use secant::{Outcome, PublicKey, SecretKey, ecies::Scheme};

use super::Trace;
use crate::{Result, error::refuse, integer::to_bytes, log::step};

impl Trace {
    fn product_key(&self) -> Result<SecretKey> {
        let (product, d) = (&self.curve.product, self.scalar());
        if d.bits() == 0 || d == self.curve.n {
            refuse!("a secret key is from 1 to n − 1, and n is {}", self.curve.n);
        }
        self.introduce()?;
        let key = SecretKey::from_bytes(product.clone(), &to_bytes(&d, product.order_bytes()))?;
        step!(
            self.log,
            "\nThe key d = {d} has Q = {:x} in SEC 1's form.",
            key.public_key().to_sec1(false)
        );
        Ok(key)
    }

    pub(crate) fn compression(&self) -> Result {
        let key = self.product_key()?.public_key();
        let compressed = key.to_sec1(true);
        let bit = if self.curve.is_binary() { "y/x" } else { "y" };
        step!(
            self.log,
            "Compressed, it is {compressed:x}: 2 plus the low bit of {bit}, and then x."
        );
        let back = PublicKey::from_sec1(self.curve.product.clone(), &compressed)?.to_sec1(false);
        step!(
            self.log,
            "The curve's equation is a quadratic in y, and the bit picks the root: {back:x}"
        );
        self.confirm(back == key.to_sec1(false), "that is Q again")
    }

    pub(crate) fn validation(&self) -> Result {
        let (product, good) = (
            &self.curve.product,
            self.product_key()?.public_key().to_sec1(false).to_vec(),
        );
        let with_x = |x: u32| [vec![2], to_bytes(&x.into(), product.field_bytes())].concat();
        let full = |bytes: &[u8]| PublicKey::from_sec1(product.clone(), bytes).map(drop);
        let partial = |bytes: &[u8]| PublicKey::check_partial(product.clone(), bytes);
        let mut cases = vec![("Q", good.clone()), ("O", vec![0])];
        cases.extend(
            (0..64)
                .map(with_x)
                .find(|bytes| partial(bytes).is_err())
                .map(|bytes| ("An x with no point", bytes)),
        );
        let outside = (0..64)
            .map(with_x)
            .find(|bytes| partial(bytes).is_ok() && full(bytes).is_err());
        cases.extend(outside.map(|bytes| ("A point of another order", bytes)));
        for (name, bytes) in &cases {
            let [partial, full] = [partial(bytes), full(bytes)].map(|verdict| {
                verdict.map_or_else(|error| error.to_string(), |()| "passes".into())
            });
            step!(
                self.log,
                "\n{name}:\n  partial: {partial}\n  full:    {full}"
            );
        }
        self.confirm(
            cases
                .iter()
                .all(|(_, bytes)| full(bytes).is_ok() == (*bytes == good)),
            "only Q passes the full check",
        )
    }

    pub(crate) fn curve_checks(&self) -> Result {
        self.introduce()?;
        step!(self.log, "");
        for finding in self.curve.product.parameters().check().findings() {
            let outcome = match finding.outcome {
                Outcome::Pass => "pass",
                Outcome::Warning => "warning",
                Outcome::Fail => "fail",
                _ => "skipped",
            };
            step!(
                self.log,
                "  {outcome:<8} {:<18} {}",
                finding.check,
                finding.detail
            );
        }
        Ok(())
    }

    pub(crate) fn ecaes(&self) -> Result {
        let (key, message) = (self.product_key()?, b"page me");
        let ciphertext = Scheme::ECAES.encrypt(&key.public_key(), b"", message)?;
        let (point, rest) = ciphertext.split_at(1 + self.curve.product.field_bytes());
        let (body, tag) = rest.split_at(8);
        let hex = |bytes: &[u8]| {
            bytes
                .iter()
                .map(|byte| format!("{byte:02x}"))
                .collect::<Vec<_>>()
                .concat()
        };
        let shared =
            key.derive_cofactor(&PublicKey::from_sec1(self.curve.product.clone(), point)?)?;
        step!(
            self.log,
            "\nEncrypt \"page me\" with a fresh r:\n  R = r·G = {}",
            hex(point)
        );
        step!(
            self.log,
            "  K = h·r·Q has x = {}, from which come k₁ and k₂",
            hex(shared.as_bytes())
        );
        step!(
            self.log,
            "  c = Triple-DES(k₁, m) = {}\n  t = HMAC-SHA-1(k₂, c) = {}",
            hex(body),
            hex(tag)
        );
        step!(
            self.log,
            "\nDecryption finds K as d·(h·R), and checks t before it opens c."
        );
        self.confirm(
            Scheme::ECAES.decrypt(&key, b"", &ciphertext)? == message,
            "the message comes back",
        )
    }
}
