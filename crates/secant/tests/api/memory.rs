//! Large jobs: their results across the blocks that they are cut into, and their errors under a cap on memory.

use std::iter;

use secant::{Curve, Error, Hash, Point, Scalar, batch};

use crate::key_on;

/// More than two blocks.
const MANY: usize = 17_000;

#[test]
fn results_keep_their_order_across_blocks() {
    let keys = [Curve::SECP112R1, Curve::SECP128R1].map(|curve| key_on(&curve, 1));
    let peers = keys.each_ref().map(|key| key.public_key());
    let messages = Vec::from_iter((0..MANY).map(usize::to_le_bytes));
    // A filter hides the number of items, so the list of results has to grow.
    let places = || (0..MANY).filter(|_| true).map(|at| (at, at / 7 % 2));

    let items = places().map(|(at, owner)| (&keys[owner], &messages[at][..]));
    let mut signatures = batch::sign(items).unwrap();
    signatures.swap(8191, 8192);
    let items = places().map(|(at, owner)| (&peers[owner], &messages[at][..], &signatures[at]));
    let verdicts = batch::verify(items);
    let refused = (0..MANY).filter(|&at| verdicts[at].is_err());
    assert_eq!(Vec::from_iter(refused), [8191, 8192]);

    let expected = [0, 1].map(|owner| keys[owner].derive(&peers[owner]).unwrap());
    let secrets = batch::derive(places().map(|(_, owner)| (&keys[owner], &peers[owner])));
    assert_eq!(secrets.len(), MANY);
    for ((_, owner), secret) in places().zip(secrets) {
        assert_eq!(secret.unwrap().as_bytes(), expected[owner].as_bytes());
    }
}

#[test]
fn a_sum_has_each_term_once() {
    let curve = Curve::SECP112R1;
    let number = |k: usize| Scalar::reduce(curve.clone(), &k.to_be_bytes()).unwrap();
    let (five, points) = (number(5), [1, 3].map(|k| number(k).times_generator()));
    let terms = iter::once((&five, &points[0])).chain(iter::repeat_n((&five, &points[1]), MANY));
    let sum = Point::sum_vartime(curve.clone(), &Vec::from_iter(terms));
    assert_eq!(sum, Ok(number(5 + 15 * MANY).times_generator()));
}

#[cfg(target_os = "linux")]
mod capped {
    use std::{env, io::Write, process::Command};

    use secant::{KeyFile, bip340, ecies::Scheme, sm2};

    use super::*;

    const STEP: usize = 512 << 10;

    /// Takes all memory, and gives it back step by step until `job` succeeds. Before that it must be refused.
    #[track_caller]
    fn sweep<T>(mut job: impl FnMut() -> Result<T, Error>) {
        let mut ballast = Vec::with_capacity(1000);
        ballast.extend(iter::from_fn(|| secant::memory::list::<u8>(STEP).ok()));
        ballast.pop();
        let mut refusals = 0;
        while let Err(error) = job() {
            assert!(
                matches!(error, Error::OutOfMemory | Error::BatchTooLarge),
                "{error}"
            );
            ballast.pop().expect("the job fits under the cap");
            refusals += 1;
        }
        assert!(refusals > 0);
    }

    /// The same for a batch function that cannot fail, on so many copies of a good item.
    #[track_caller]
    fn sweep_each<I: Copy, O>(item: I, count: usize, job: fn(Vec<I>) -> Vec<Result<O, Error>>) {
        sweep(|| {
            let results = batch::within_memory(iter::repeat_n(item, count), job)?;
            assert_eq!(results.iter().flatten().count(), count);
            Ok(())
        });
    }

    #[test]
    fn too_large_a_job_is_an_error() {
        if env::var_os("IS_CAPPED").is_none() {
            let script = "ulimit -d 200000 && IS_CAPPED=1 exec \"$0\" too_large_a_job_is_an_error";
            let mut shell = Command::new("sh");
            let run = shell.args(["-c", script]).arg(env::current_exe().unwrap());
            let run = run.output().unwrap();
            return assert!(
                String::from_utf8_lossy(&run.stdout).contains("ok. 1 passed"),
                "{run:?}"
            );
        }
        batches();
        other_schemes();
        messages();
        files();
    }

    fn batches() {
        // The widest elements, in the shortest batch that asks and in a whole run.
        for (curve, count) in [
            (Curve::P521, 64),
            (Curve::B571, 1500),
            (Curve::SECP112R1, MANY),
        ] {
            let (key, digest) = (key_on(&curve, 1), &[7; 32][..]);
            sweep(|| batch::keygen(&curve, count));
            sweep(|| batch::sign(iter::repeat_n((&key, digest), count)));
            let items = iter::repeat_n((&key, digest, Hash::Sha256), count).filter(|_| true);
            sweep(|| batch::try_sign_digests_deterministic(items.clone()));
            sweep(|| batch::within_memory(items.clone(), batch::sign_digests_deterministic));
            let (public, signature) = (key.public_key(), key.sign_digest(digest).unwrap());
            sweep_each((&key, &public), count, batch::derive);
            sweep_each((&public, digest, &signature), count, batch::verify_digests);
            sweep_each((digest, &signature), count, batch::recover);
            let k = Scalar::reduce(curve.clone(), digest).unwrap();
            let point = k.times_generator();
            let terms = vec![(&k, &point); count];
            sweep(|| Point::sum_vartime(curve.clone(), &terms));
        }
    }

    fn other_schemes() {
        let (key, message) = (key_on(&Curve::SECP256K1, 1), &b"reading 42"[..]);
        let schnorr = bip340::SigningKey::new(&key).unwrap();
        let signature = schnorr.sign(message).unwrap();
        let item = (schnorr.public_key(), message, &signature);
        sweep_each(item, 9000, bip340::verify_batch);
        let signer = sm2::SigningKey::new(&key_on(&Curve::SM2, 1), b"meter 7").unwrap();
        let signature = signer.sign(message).unwrap();
        let item = (signer.verifying_key(), message, &signature);
        sweep_each(item, 1500, sm2::verify_batch);
    }

    fn messages() {
        let (key, message) = (key_on(&Curve::P256, 1), vec![7; 2 << 20]);
        let sealed = Scheme::HPKE
            .encrypt(&key.public_key(), b"", &message)
            .unwrap();
        sweep(|| Scheme::HPKE.encrypt(&key.public_key(), b"", &message));
        sweep(|| Scheme::HPKE.decrypt(&key, b"", &sealed));
        let held = || Hash::EthereumMessage.hasher().write_all(&message);
        sweep(|| held().map_err(|error| error.downcast().unwrap()));
    }

    fn files() {
        // PBES2 with scrypt for N = 2^14, r = 2 and p = 1, and AES-256. Any passphrase is the wrong one.
        let locked = crate::unhex(concat!(
            "3063304f06092a864886f70d01050d3042302106092b06010401da47040b3014040807070707070707070202",
            "4000020102020101301d060960864801650304012a0410070707070707070707070707070707070410070707",
            "07070707070707070707070707"
        ));
        sweep(
            || match KeyFile::parse_with_passphrase(&locked, None, b"secret") {
                Err(Error::WrongPassphrase) => Ok(()),
                other => other.map(|_| panic!("no key is in it")),
            },
        );

        #[cfg(feature = "x509")]
        {
            use secant::x509::{Certificate, Draft};

            let key = key_on(&Curve::P256, 1);
            let draft = Draft::new("CN=Depot", &key.public_key()).unwrap();
            let certificate = draft.self_signed(&key).unwrap();
            for one in [certificate.as_der(), certificate.to_pem().as_bytes()] {
                let file = one.repeat(2000);
                sweep(|| Certificate::load_all(&file));
            }
        }
    }
}
