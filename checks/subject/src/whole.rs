//! Whole jobs as a program does them, from the file of a key to the bytes that are sent.
//!
//! Each of them reads back what it wrote, so it branches on a tag or on the layout of some text. The answer is the same for every
//! secret. A trace shows that, but valgrind cannot know it.
//!
//! The ephemeral keys equal the lasting one. So both sides still agree when each is given the public keys of the first run.

use secant::formats::{KeyFormat, KeyStyle};
use secant::handshake::datagram::{self, Listener, Options, Slot};
use secant::handshake::{Certificate, Credentials, Device, Role, Server};
use secant::{BitcoinAddressKind, Curve, Error, KeyFile, KeySet, PublicKey, SecretKey, ecies};
use secant::{ecqv::Layout, mqv::Ephemeral};

use crate::bytes::{DIGEST, INFO, Written, written};
use crate::secret::Secret;
use crate::seen;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Whole {
    /// Writes the key in each form, loads it, and signs in each form.
    Files,
    /// Writes the key under a passphrase, which is secret too, and loads it.
    Passphrase,
    Encryption(ecies::Scheme),
    Handshake,
    Datagrams,
    #[cfg(feature = "openpgp")]
    OpenPgp(crate::openpgp::Job),
    /// What is only scanned, since it asks the system for random bytes, or indexes by a passphrase as bcrypt does.
    Untraceable,
}

impl Whole {
    /// Each job runs on the first of these curves that can do it. Only HPKE changes its hash and its cipher with the curve.
    pub fn all_on(curve: &Curve) -> Vec<Self> {
        use ecies::Scheme;
        let fits = |scheme: &Scheme, curve: &Curve| scheme.ciphertext_len(curve, 1).is_ok();
        let schemes = Scheme::all().filter(|each| fits(each, curve));
        if *curve == Curve::P256 {
            let others = [
                Self::Files,
                Self::Passphrase,
                Self::Handshake,
                Self::Datagrams,
                Self::Untraceable,
            ];
            schemes.map(Self::Encryption).chain(others).collect()
        } else if *curve == Curve::SECP256K1 {
            let schemes = schemes.filter(|each| !fits(each, &Curve::P256));
            schemes.map(Self::Encryption).chain([Self::Files]).collect()
        } else if fits(&Scheme::HPKE, curve) {
            vec![Self::Encryption(Scheme::HPKE)]
        } else {
            Vec::new()
        }
    }
}

/// An authority, and its certificates for the holder of the first seeded secret.
pub struct Enrolment {
    authority: PublicKey,
    certificates: [Certificate; 2],
}

impl Enrolment {
    pub fn new(authority: &SecretKey, holder: &PublicKey) -> Result<Self, Error> {
        let issue = |role| Certificate::issue(authority, holder, role, INFO, 1);
        Ok(Self {
            authority: authority.public_key(),
            certificates: [issue(Role::Device)?, issue(Role::Server)?],
        })
    }

    /// `key` is made of `secret`, which is the random source too.
    pub fn run(
        &self,
        whole: Whole,
        key: &SecretKey,
        secret: &mut Secret,
    ) -> Result<Written, Error> {
        let credentials = |side: usize| {
            let (key, certificate) = (key.clone(), self.certificates[side].clone());
            let authority = self.authority.clone();
            seen!(Credentials::new(key, certificate, authority))
        };
        match whole {
            Whole::Files => files(key, secret),
            Whole::Passphrase => passphrase(key, secret),
            Whole::Encryption(scheme) => encryption(scheme, key, secret),
            Whole::Handshake => handshake(&credentials(0)?, &credentials(1)?, secret),
            Whole::Datagrams => datagrams(&credentials(0)?, &credentials(1)?, secret),
            #[cfg(feature = "openpgp")]
            Whole::OpenPgp(job) => job.run(key, secret).map_err(|_| Error::MalformedKey),
            Whole::Untraceable => untraceable(key, secret),
        }
    }
}

fn files(key: &SecretKey, secret: &mut Secret) -> Result<Written, Error> {
    let der = seen!(key.to_sec1_der());
    let (pem, jwk) = (seen!(key.to_pkcs8_pem()), seen!(key.to_jwk())?);
    seen!(SecretKey::load(&der))?;
    seen!(SecretKey::load(jwk.as_bytes()))?;
    // OpenSSH has few curves. The length of its file is declassified, so every run has the first one's.
    if *key.curve() == Curve::P256 {
        let ssh = seen!(key.to_openssh())?;
        seen!(SecretKey::load(ssh.as_bytes()))?;
    }
    let key = seen!(SecretKey::load(pem.as_bytes()))?;
    let signature = seen!(public key.sign_digest_with_rng(&DIGEST, secret))?;
    let [ethereum, bitcoin] = [
        signature.to_ethereum(),
        signature.to_bitcoin(BitcoinAddressKind::P2pkh),
    ]
    .map(|each| each.map_or(Vec::new(), |bytes| bytes.to_vec()));
    Ok(written(&[
        &signature.to_der(),
        &signature.to_hinted(),
        &ethereum,
        &bitcoin,
    ]))
}

/// Further iterations of PBKDF2 would repeat the second.
fn passphrase(key: &SecretKey, secret: &Secret) -> Result<Written, Error> {
    let (passphrase, salt_and_iv) = (&secret.scalar(key.curve())[8..], [[1; 16], [2; 16]]);
    let file = seen!(key.to_encrypted_pkcs8_der_with(passphrase, salt_and_iv, 2))?;
    let opened = seen!(KeyFile::parse_with_passphrase(&file, None, passphrase))?;
    seen!(opened.secret_key())?;
    Ok(written(&[&file]))
}

fn encryption(
    scheme: ecies::Scheme,
    key: &SecretKey,
    secret: &mut Secret,
) -> Result<Written, Error> {
    let (public, [sealed, opened]) = (key.public_key(), &mut [[0; 256]; 2]);
    let sealed = seen!(public scheme.encrypt_into(&public, b"", INFO, sealed, secret))?;
    Ok(written(&[
        sealed,
        seen!(public scheme.decrypt_into(key, b"", sealed, opened))?,
    ]))
}

fn handshake(
    of_device: &Credentials,
    of_server: &Credentials,
    secret: &mut Secret,
) -> Result<Written, Error> {
    let (device, first) = seen!(Device::start(of_device, secret))?;
    let (server, second) = seen!(Server::respond(of_server, &first, secret))?;
    let (device, third) = seen!(device.answer(&second, 0))?;
    let (at_server, welcome) = seen!(server.finish(&third, 0))?;
    let at_device = seen!(device.finish(&welcome))?;
    let ((mut sender, _), (_, mut receiver)) = (seen!(at_device.split()), seen!(at_server.split()));
    let [sealed, opened] = &mut [[0; 64]; 2];
    let record = seen!(public sender.seal(INFO, sealed))?;
    let data = seen!(public receiver.open(record, opened))?.unwrap_or_default();
    Ok(written(&[record, data, &sender.end()?]))
}

fn datagrams(
    of_device: &Credentials,
    of_server: &Credentials,
    secret: &mut Secret,
) -> Result<Written, Error> {
    let (options, [up, down]) = (Options::default(), &mut [[0; 512]; 2]);
    let mut device = seen!(datagram::Device::start(of_device, options, secret))?;
    let mut listener = Listener::new(of_server, options, <[Slot; 1]>::default())?;
    while let Some(datagram) = device.poll(0, up)? {
        let mut at_server = seen!(listener.receive(datagram, 0, secret))?;
        while let Some(reply) = listener.reply(down)? {
            if let (Some(at_device), Some(at_server)) =
                (&mut seen!(device.receive(reply, 0))?, &mut at_server)
            {
                let record = seen!(public at_device.seal(INFO, up))?;
                _ = seen!(public at_server.open(record, down))?;
                let acknowledgement = at_server.acknowledge()?;
                _ = seen!(public at_device.open(&acknowledgement, down))?;
                return Ok(written(&[record, &at_device.close()?]));
            }
        }
    }
    Err(Error::HandshakeTimedOut)
}

fn untraceable(key: &SecretKey, secret: &mut Secret) -> Result<Written, Error> {
    let (public, scheme) = (key.public_key(), ecies::Scheme::default());
    let ssh = key.to_openssh()?;
    for file in [
        seen!(key.to_encrypted_openssh(INFO))?,
        seen!(key.to_encrypted_pkcs8_pem(INFO))?,
    ] {
        let file = seen!(KeyFile::parse_with_passphrase(file.as_bytes(), None, INFO))?;
        seen!(file.secret_key())?;
    }
    seen!(KeyFormat::Hex.write(key, KeyStyle::default(), None)).map_err(|_| Error::MalformedKey)?;
    seen!(secant::inspect::items(ssh.as_bytes(), None, None))?;
    seen!(Ephemeral::generate(key.curve().clone()))?;
    seen!(Layout::PLAIN.issue(key, &public, INFO))?;
    let jwk = key.to_jwk()?.replacen('{', r#"{"kid":"7","#, 1);
    let set = seen!(KeySet::load(jwk.as_bytes()))?;
    seen!(set.key_file("7", None))?;

    let (sealed, spool) = (
        scheme
            .encrypt_into(&public, b"", INFO, &mut [0; 256], secret)?
            .to_vec(),
        Vec::new(),
    );
    let (mut altered, opened) = (sealed.clone(), &mut [0; 256]);
    altered[sealed.len() - 1] ^= 1;
    if seen!(public scheme.decrypt_into(key, b"", &altered, opened)).is_ok() {
        return Err(Error::BadCiphertext);
    }
    // An error is shorter than a shared secret, and here follows one.
    let stranger = SecretKey::from_bytes(Curve::SECP256K1, &DIGEST)?.public_key();
    let mut agreed = seen!(secant::batch::derive([(key, &public), (key, &stranger)]));
    if seen!(public agreed.remove(1)).is_ok() {
        return Err(Error::NoSharedSecret);
    }
    let (spool, sink) = (std::io::Cursor::new(spool), std::io::sink());
    seen!(scheme.encrypt_stream(&public, b"", INFO, sink)).map_err(|_| Error::BadCiphertext)?;
    seen!(scheme.decrypt_stream(key, b"", &sealed[..], spool, sink))
        .map_err(|_| Error::BadCiphertext)?;
    Ok(written(&[&sealed]))
}
