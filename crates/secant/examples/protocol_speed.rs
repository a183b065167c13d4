//! Times ECIES and the handshake beside the work that they cannot avoid.
//!
//! `cargo run --release --example protocol_speed [MEGABYTES]`, on an idle machine. The streams go
//! through files in the temporary directory, of 256 MB by default. Each figure is the best of
//! several turns, and the two sides of a ratio take turns.

use std::{
    env,
    error::Error,
    fs::{self, File},
    hint::black_box,
    io::{self, Read, Seek},
    time::Instant,
};

use aes::cipher::{KeyIvInit, StreamCipher};
use getrandom::SysRng;
use hmac::{Hmac, KeyInit, Mac};
use secant::{
    Curve, PublicKey, SecretKey,
    ecies::Scheme,
    handshake::{Certificate, Credentials, Device, Role, Server},
};

type Result<T = ()> = std::result::Result<T, Box<dyn Error>>;

const CURVE: Curve = Curve::P256;
const INPUTS: usize = 64;
const SHORT_TURNS: usize = 100;
const LONG_TURNS: usize = 5;

fn main() -> Result {
    let megabytes = env::args().nth(1).map_or(Ok(256), |text| text.parse())?;
    println!("back end: {}", secant::Backend::active()?);
    let keys = (0..INPUTS).map(|_| Ok(SecretKey::generate(CURVE)?));
    let keys = keys.collect::<Result<Vec<_>>>()?;
    short_messages(&keys)?;
    handshakes(&keys)?;
    streams(&keys[0], megabytes)
}

fn short_messages(keys: &[SecretKey]) -> Result {
    let (scheme, message) = (Scheme::default(), [7; 1024]);
    let public: Vec<_> = keys.iter().map(SecretKey::public_key).collect();
    compare(
        "encrypt 1 KB / (key generation + derivation), at most 1.2",
        |i| Ok(scheme.encrypt(&public[i], b"", &message)?),
        |i| {
            let ephemeral = SecretKey::generate(CURVE)?;
            Ok((ephemeral.public_key(), ephemeral.derive(&public[i])?))
        },
    )?;

    let ciphertexts = public
        .iter()
        .map(|to| Ok(scheme.encrypt(to, b"", &message)?));
    let ciphertexts = ciphertexts.collect::<Result<Vec<_>>>()?;
    compare(
        "decrypt 1 KB / (decompression + derivation), at most 1.2",
        |i| Ok(scheme.decrypt(&keys[i], b"", &ciphertexts[i])?),
        |i| Ok(keys[i].derive(&PublicKey::from_sec1(CURVE, &ciphertexts[i][..33])?)?),
    )
}

fn handshakes(keys: &[SecretKey]) -> Result {
    let issuer = SecretKey::generate(CURVE)?;
    let authority = issuer.public_key();
    let enrol = |role| -> Result<Vec<_>> {
        let credentials = keys.iter().map(|key| {
            let certificate = Certificate::issue(&issuer, &key.public_key(), role, &[7; 8], 1)?;
            Ok(Credentials::new(
                key.clone(),
                certificate,
                authority.clone(),
            )?)
        });
        credentials.collect()
    };
    let (devices, servers) = (enrol(Role::Device)?, enrol(Role::Server)?);
    let signed = keys.iter().map(|key| {
        Ok((
            key.public_key().to_sec1(true),
            issuer.sign_digest(&[7; 32])?,
        ))
    });
    let signed = signed.collect::<Result<Vec<_>>>()?;
    let other = |i| (i + 1) % INPUTS;

    compare(
        "handshake / (2 key generations + 4 decompressions + 6 derivations + 2 verifications), at most 1.2",
        |i| {
            let (device, first) = Device::start(&devices[i], &mut SysRng)?;
            let (server, second) = Server::respond(&servers[other(i)], &first, &mut SysRng)?;
            let (device, third) = device.answer(&second, 0)?;
            let (session, welcome) = server.finish(&third, 0)?;
            Ok((session, device.finish(&welcome)?))
        },
        |i| {
            for (own, (point, signature)) in [(i, &signed[other(i)]), (other(i), &signed[i])] {
                let ephemeral = SecretKey::generate(CURVE)?;
                let fresh = PublicKey::from_sec1(CURVE, &ephemeral.public_key().to_sec1(true))?;
                let lasting = PublicKey::from_sec1(CURVE, point)?;
                for (key, peer) in [
                    (&ephemeral, &fresh),
                    (&ephemeral, &lasting),
                    (&keys[own], &fresh),
                ] {
                    black_box(key.derive(peer)?);
                }
                authority.verify_digest(&[7; 32], signature)?;
            }
            Ok(())
        },
    )
}

fn compare<A, B>(
    name: &str,
    whole: impl Fn(usize) -> Result<A>,
    parts: impl Fn(usize) -> Result<B>,
) -> Result {
    fn turn<T>(work: impl Fn(usize) -> Result<T>) -> Result<f64> {
        seconds(|| (0..INPUTS).try_for_each(|i| work(i).map(|result| drop(black_box(result)))))
    }
    let mut best = [f64::MAX; 2];
    for _ in 0..SHORT_TURNS {
        best = [best[0].min(turn(&whole)?), best[1].min(turn(&parts)?)];
    }
    let [whole, parts] = best.map(|seconds| seconds * 1e6 / INPUTS as f64);
    println!(
        "{name}: {:.2} ({whole:.1} µs / {parts:.1} µs)",
        whole / parts
    );
    Ok(())
}

fn streams(key: &SecretKey, megabytes: u64) -> Result {
    let (scheme, to, len) = (Scheme::default(), key.public_key(), megabytes << 20);
    let (message, ciphertext) = (unlinked_file()?, unlinked_file()?);
    io::copy(&mut io::repeat(7).take(len), &mut &message)?;
    scheme.encrypt_stream(&to, b"", rewound(&message)?, &ciphertext)?;

    let names = [
        "encrypt, output dropped",
        "encrypt to a file",
        "decrypt, output dropped",
        "decrypt to a file",
    ];
    let (mut bare, mut best) = (f64::MAX, [f64::MAX; 4]);
    for _ in 0..LONG_TURNS {
        bare = bare.min(seconds(|| cipher_and_mac(len))?);
        for (index, best) in best.iter_mut().enumerate() {
            let (spool, file) = (unlinked_file()?, unlinked_file()?);
            let output: &mut dyn io::Write = if index % 2 == 0 {
                &mut io::sink()
            } else {
                &mut &file
            };
            *best = best.min(seconds(|| {
                Ok(match index / 2 {
                    0 => scheme.encrypt_stream(&to, b"", rewound(&message)?, output),
                    _ => scheme.decrypt_stream(key, b"", rewound(&ciphertext)?, &spool, output),
                }?)
            })?);
        }
    }
    let rate = |seconds: f64| megabytes as f64 / seconds;
    for (name, best) in names.into_iter().zip(best) {
        let (ratio, ours, bare) = (bare / best, rate(best), rate(bare));
        println!(
            "{name} / (cipher + MAC), at least 0.7: {ratio:.2} ({ours:.0} MB/s / {bare:.0} MB/s)"
        );
    }
    let status = fs::read_to_string("/proc/self/status").unwrap_or_default();
    let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:"));
    println!(
        "peak memory, under 32 MB: {}",
        peak.map_or("not known on this system", str::trim)
    );
    Ok(())
}

/// On one thread and a buffer that stays in the cache.
fn cipher_and_mac(len: u64) -> Result {
    let mut buffer = vec![7; 64 << 10];
    let mut cipher = ctr::Ctr128BE::<aes::Aes256>::new(&[1; 32].into(), &[0; 16].into());
    let mut mac = Hmac::<sha2::Sha256>::new_from_slice(&[2; 32])?;
    for _ in 0..len / buffer.len() as u64 {
        cipher.apply_keystream(&mut buffer);
        mac.update(&buffer);
    }
    black_box(mac.finalize());
    Ok(())
}

fn seconds(work: impl FnOnce() -> Result) -> Result<f64> {
    let began = Instant::now();
    work().map(|()| began.elapsed().as_secs_f64())
}

fn unlinked_file() -> Result<File> {
    let path = env::temp_dir().join(format!("secant-speed-{}", std::process::id()));
    let file = File::create_new(&path)?;
    fs::remove_file(path)?;
    Ok(file)
}

fn rewound(mut file: &File) -> io::Result<&File> {
    file.rewind().map(|()| file)
}
