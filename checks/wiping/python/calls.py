"""Each call of the package that makes, loads, uses, gives or drops a key, a scalar or a point.

A line has one such call, since the next one would wipe what it left.
"""

ON_KEYS = """
key = secant.SecretKey.generate("P-256")
wallet = secant.SecretKey.generate("secp256k1")
public = key.public_key()
raw = key.to_bytes()
secant.SecretKey.from_bytes("P-256", bytearray(raw))
secant.SecretKey.from_int("P-256", int.from_bytes(raw))
key.export("hex")
key.export("der")
ssh = key.export("ssh")
jwk = key.export("jwk")
pem = key.export("pem")
secant.SecretKey.load(pem)
secant.SecretKey.load(ssh.decode())
secant.PublicKey.load(pem)
secant.Curve.load(pem)
keys = secant.KeySet.load(jwk.replace(b"{", b'{"kid":"7",'))
keys.secret_key("7")
keys["7"]
del keys
key.sign(b"m")
key.sign(b"m", scheme="sm2")
key.sign_digest(b"d" * 32, deterministic=True)
wallet.sign(b"m", scheme="bip340")
tweaked = wallet.add_tweak(b"t" * 32)
shared = key.derive(public)
agreed = key.derive(public, ephemeral=key, peer_ephemeral=public)
sealed = public.encrypt(b"m")
key.decrypt(sealed)
secant.sign_batch("P-256", [raw] * 40, [b"d" * 32] * 40)
secant.sign_batch("secp256k1", wallet, [b"d" * 32] * 2, scheme="bip340")
secant.derive_batch("P-256", [raw] * 40, [public] * 40)
issued = secant.ecqv.issue(key, public, b"id", layout="plain")
accepted = secant.ecqv.accept(key, *issued, public, layout="plain")
zigbee = secant.ecqv.zigbee_keys(agreed, initiator=(1, public), responder=(2, public))
secant.x509.request(key, "CN=meter")
secant.x509.issue(key, subject="CN=meter")
certificate = secant.handshake.Certificate.issue(key, public, "device", b"id", 2**39)
credentials = secant.handshake.Credentials(key, certificate, public)
del credentials
scalar = key.scalar
secant.Scalar("P-256", int.from_bytes(raw))
secant.Scalar.from_bytes("P-256", raw)
scalar.to_bytes()
int(scalar)
scalar.secret_key()
inverse = scalar.inverse()
negative = -scalar
square = scalar * scalar
double = scalar + scalar
2 * scalar
0 + scalar
double - scalar
0 - scalar
square / scalar
1 / scalar
scalar == scalar
bool(scalar)
point = public.point * scalar
scalar * public.point
point + point.curve.identity
point - point.curve.identity
-point
point == point
point.x
point.y
del point, scalar, key
"""

# The x of `point` is `shared`.
SECRETS = """dict(
    raw=raw, shared=shared, agreed=agreed, link_key=zigbee.link_key, wallet=wallet.to_bytes(),
    tweaked=tweaked.to_bytes(), accepted=accepted.to_bytes(), inverse=inverse.to_bytes(),
    negative=negative.to_bytes(), square=square.to_bytes(), double=double.to_bytes(),
)""".replace("\n", "")
