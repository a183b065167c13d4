//! Key pairs and shared secrets.

use std::vec::Vec;

use rand_core::TryCryptoRng;
use secant_engine::{self as engine, Int, columns::Planner};
use zeroize::Zeroizing;

use super::{by_curve, in_blocks, try_in_blocks};
use crate::{
    Backend, Curve, Error, PublicKey, SecretBytes, SecretKey, SharedSecret, bytes::Scratch, depth,
    key::EXTRA_BYTES, secretly,
};

/// Random bytes are drawn this many at a time: a call to the system costs as much as half a key.
const DRAW_BYTES: usize = 2048;

/// Makes `count` key pairs from the system's random source.
///
/// # Errors
///
/// [`Error::RandomSource`], or [`Error::BatchTooLarge`] if memory cannot hold the keys.
pub fn keygen(curve: &Curve, count: usize) -> Result<Vec<(SecretKey, PublicKey)>, Error> {
    keygen_with_rng(curve, count, &mut getrandom::SysRng)
}

/// Makes `count` key pairs from the caller's random source.
pub fn keygen_with_rng<R>(
    curve: &Curve,
    count: usize,
    rng: &mut R,
) -> Result<Vec<(SecretKey, PublicKey)>, Error>
where
    R: TryCryptoRng + ?Sized,
{
    secretly(depth::SCHEMES, || {
        try_in_blocks(0..count, |block| keygen_block(curve, block.len(), rng))
    })
}

fn keygen_block<R: TryCryptoRng + ?Sized>(
    curve: &Curve,
    count: usize,
    rng: &mut R,
) -> Result<Vec<(SecretKey, PublicKey)>, Error> {
    Backend::active()?;
    let (domain, width) = (curve.domain(), curve.order_bytes() + EXTRA_BYTES);
    let (mut keys, mut buffer) = (Vec::with_capacity(count), Scratch::<DRAW_BYTES>::new());
    while keys.len() < count {
        let random = &mut buffer.0[..width * (count - keys.len()).min(DRAW_BYTES / width)];
        rng.try_fill_bytes(random)
            .map_err(|_| Error::RandomSource)?;
        for bytes in random.chunks(width) {
            let scalar = Zeroizing::new(engine::scalar::reduce_wide(domain, bytes));
            keys.push(match engine::scalar::is_scalar(domain, &scalar) {
                true => SecretKey {
                    curve: curve.clone(),
                    scalar,
                },
                false => SecretKey::generate_with_rng(curve.clone(), rng)?,
            });
        }
    }
    let scalars: Vec<_> = keys.iter().map(|key| &*key.scalar).collect();
    let points = Planner::new(domain).mul_base(&scalars);
    // A clone lets the first list wipe its keys, which moving them out would not.
    let pairs = keys.iter().zip(points).map(|(key, point)| {
        let curve = curve.clone();
        (key.clone(), PublicKey { curve, point })
    });
    Ok(pairs.collect())
}

/// [`SecretKey::derive`] for each key and peer.
///
/// ```
/// use secant::{Curve, SecretKey, batch};
///
/// let depot = SecretKey::generate(Curve::P256)?;
/// let meters = batch::keygen(&Curve::P256, 20)?;
/// let secrets = batch::derive(meters.iter().map(|(_, public)| (&depot, public)));
/// for ((meter, _), secret) in meters.iter().zip(secrets) {
///     assert_eq!(secret?.as_bytes(), meter.derive(&depot.public_key())?.as_bytes());
/// }
/// # Ok::<(), secant::Error>(())
/// ```
pub fn derive<'a>(
    items: impl IntoIterator<Item = (&'a SecretKey, &'a PublicKey)>,
) -> Vec<Result<SharedSecret, Error>> {
    agree(&mut items.into_iter(), false)
}

/// [`SecretKey::derive_cofactor`] for each key and peer.
pub fn derive_cofactor<'a>(
    items: impl IntoIterator<Item = (&'a SecretKey, &'a PublicKey)>,
) -> Vec<Result<SharedSecret, Error>> {
    agree(&mut items.into_iter(), true)
}

fn agree(
    items: &mut dyn Iterator<Item = (&SecretKey, &PublicKey)>,
    cofactor: bool,
) -> Vec<Result<SharedSecret, Error>> {
    type Place<'a> = (&'a SecretKey, &'a PublicKey, &'a mut SharedSecret);
    let fill = |curve: &Curve, places: Vec<Place>| {
        let pairs = places
            .iter()
            .map(|(key, peer, _)| (&*key.scalar, &peer.point));
        let xs = Planner::new(curve.domain()).mul_to_x(&pairs.collect::<Vec<_>>(), cofactor);
        let set = |((.., shared), x): (Place, _)| {
            *shared = SharedSecret(SecretBytes::new(x, curve.field_bytes()))
        };
        places.into_iter().zip(xs.iter()).map(set).collect()
    };
    in_blocks(items, |block| {
        // The errors are made first. Made among secrets, their unused bytes could be copies of one, which nothing would wipe.
        let blank = || SharedSecret(SecretBytes::new(&Int::ZERO, 0));
        let checked = block
            .iter()
            .map(|(key, peer)| key.curve.require_same(&peer.curve).map(|()| blank()));
        let mut results: Vec<_> = checked.collect();
        let places = (block.iter().zip(&mut results))
            .filter_map(|(&(key, peer), result)| Some((key, peer, result.as_mut().ok()?)));
        secretly(depth::SCHEMES, || {
            by_curve(places, |(key, ..)| &key.curve, fill)
        });
        results
    })
}
