/* Keys, signatures, agreement and encryption. */
#include "check.h"

/* RFC 6979, A.2.5. */
void test_known_answers(void) {
    const secant_curve *curve = secant_curve_P256();
    buffer secret = hex("c9afa9d845ba75166b5c215767b1d6934e50c3db36e89b127b8a622b120f6721");
    buffer key = hex("0360fed4ba255a9d31c961eb74c6356d68c049b8923b61fa6ce669622e60f29fb6");
    buffer raw = hex("efd48b2aacb6a8fd1140dd9cd45e81d69d2c877b56aaf991c34d0ea84eaf3716"
                     "f7cb1c942d657c41d436c7a1b6e29f65f3e900dbb9aff4064dc4ab2f843acda8");
    buffer digest, found, der;
    OK(secant_public_key_compute(curve, IN(secret), true, OUT(found)));
    CHECK(equal(IN(found), IN(key)));
    OK(secant_digest(secant_hash_sha256(), STRING("sample"), OUT(digest)));
    OK(secant_sign_digest_deterministic(curve, secant_format_raw(), secant_hash_sha256(),
                                        IN(secret), IN(digest), OUT(found)));
    CHECK(equal(IN(found), IN(raw)));
    OK(secant_signature_convert(curve, secant_format_raw(), secant_format_der(), IN(raw), true,
                                OUT(der)));
    /* Only r needs a sign byte, now that s is low. */
    CHECK(der.len == 71);
    OK(secant_verify(curve, secant_format_der(), IN(key), STRING("sample"), IN(der)));
}

void test_operations(const secant_curve *curve) {
    pair ours = make_pair(curve), theirs = make_pair(curve);
    buffer signature, one, other;
    CHECK(ours.secret.len == secant_curve_order_len(curve));
    OK(secant_public_key_check(curve, IN(ours.key)));

    const secant_format *formats[] = {secant_format_der(), secant_format_raw(),
                                      secant_format_star(), secant_format_hinted()};
    for (size_t i = 0; i < 4; i++) {
        OK(secant_sign(curve, formats[i], &seeded, IN(ours.secret), STRING("42"), OUT(signature)));
        OK(secant_verify(curve, formats[i], IN(ours.key), STRING("42"), IN(signature)));
        FAILS(INVALID_SIGNATURE,
              secant_verify(curve, formats[i], IN(ours.key), NULL, 0, IN(signature)));
    }
    OK(secant_sign_digest(curve, formats[2], &seeded, IN(ours.secret), STRING("digest"),
                          OUT(signature)));
    OK(secant_recover(curve, formats[2], STRING("digest"), IN(signature), false, OUT(one)));
    CHECK(equal(IN(one), IN(ours.key)));

    OK(secant_public_key_convert(curve, IN(theirs.key), true, OUT(other)));
    OK(secant_derive(curve, IN(ours.secret), IN(other), true, OUT(one)));
    OK(secant_derive(curve, IN(theirs.secret), IN(ours.key), true, OUT(other)));
    CHECK(one.len == secant_curve_field_len(curve) && equal(IN(one), IN(other)));
}

static void test_scheme(const secant_curve *curve, const secant_scheme *scheme, size_t label_len) {
    const uint8_t *label = (const uint8_t *)"meter";
    pair p = make_pair(curve);
    buffer sealed, message;
    size_t len;
#define ENCRYPT(random, ...) \
    secant_encrypt(curve, scheme, random, IN(p.key), label, label_len, STRING("reading"), __VA_ARGS__)
#define DECRYPT(...) \
    secant_decrypt(curve, scheme, IN(p.secret), label, label_len, IN(sealed), __VA_ARGS__)
    OK(secant_ciphertext_len(curve, scheme, 7, &len));
    OK(ENCRYPT(&seeded, OUT(sealed)));
    CHECK(sealed.len == len);
    OK(DECRYPT(OUT(message)));
    CHECK(equal(IN(message), STRING("reading")));

    REFUSES(RANDOM, ENCRYPT(&broken, SPARE(len)));
    REFUSES(BUFFER_TOO_SMALL, ENCRYPT(&seeded, SPARE(len - 1)));
    REFUSES(BUFFER_TOO_SMALL, DECRYPT(SPARE(6)));
    FAILS(OVERLAP, DECRYPT(OUT(sealed)));
    sealed.bytes[len - 1] ^= 1;
    REFUSES(BAD_CIPHERTEXT, DECRYPT(SPARE(len)));
}

void test_schemes(void) {
    const secant_curve *p256 = secant_curve_P256(), *small = secant_curve_SECP160R1();
    test_scheme(small, secant_scheme_iso18033(), 5);
    test_scheme(small, secant_scheme_ecaes(), 5);
    test_scheme(small, secant_scheme_bouncycastle(), 5);
    test_scheme(small, secant_scheme_apple(), 0);
    test_scheme(small, secant_scheme_apple_variable_iv(), 0);
    test_scheme(p256, secant_scheme_hpke(), 5);
    test_scheme(p256, secant_scheme_suci_b(), 0);
    test_scheme(secant_curve_SECP256K1(), secant_scheme_eciespy(), 0);
    REFUSES(UNSUPPORTED, secant_ciphertext_len(small, secant_scheme_hpke(), 7, &spare_len));
}

void test_bad_input(void) {
    const secant_curve *curve = secant_curve_SECP160R1(), *found = NULL;
    const secant_format *raw = secant_format_raw();
    const secant_random empty = {0};
    pair p = make_pair(curve);
    buffer signature, zero = {.len = 21};

    OK(secant_curve_from_name("SECP160r1", &found));
    FAILS(UNKNOWN_NAME, secant_curve_from_name("P-257", &found));
    FAILS(NULL, secant_curve_from_name(NULL, &found));
    FAILS(NULL, secant_curve_from_name("P-256", NULL));
    CHECK(found == curve && secant_curve_order_len(NULL) == 0);
    CHECK(secant_status_message(-1)[0] == 'u');

    REFUSES(NULL, secant_secret_key_generate(NULL, &seeded, SPARE(21)));
    REFUSES(NULL, secant_secret_key_generate(curve, NULL, SPARE(21)));
    REFUSES(NULL, secant_secret_key_generate(curve, &empty, SPARE(21)));
    REFUSES(NULL, secant_secret_key_generate(curve, &seeded, NULL, 21, &spare_len));
    REFUSES(NULL, secant_secret_key_generate(curve, &seeded, spare, 21, NULL));
    REFUSES(RANDOM, secant_secret_key_generate(curve, &broken, SPARE(21)));
    REFUSES(BUFFER_TOO_SMALL, secant_secret_key_generate(curve, &seeded, SPARE(20)));
    REFUSES(BUFFER_TOO_SMALL, secant_secret_key_generate(curve, &seeded, NULL, 0, &spare_len));
    REFUSES(BUFFER_TOO_SMALL, secant_public_key_compute(curve, IN(p.secret), false, SPARE(40)));
    REFUSES(INVALID_SECRET_KEY, secant_public_key_compute(curve, IN(zero), false, SPARE(41)));
    REFUSES(BUFFER_TOO_SMALL, secant_digest(secant_hash_sha256(), NULL, 0, SPARE(31)));
    REFUSES(NULL, secant_digest(NULL, NULL, 0, SPARE(32)));

    REFUSES(NULL, secant_sign(curve, NULL, &seeded, IN(p.secret), NULL, 0, SPARE(42)));
    REFUSES(NULL, secant_sign(curve, raw, &seeded, NULL, 21, NULL, 0, SPARE(42)));
    REFUSES(NULL, secant_sign(curve, raw, &seeded, IN(p.secret), NULL, 1, SPARE(42)));
    REFUSES(LENGTH, secant_sign(curve, raw, &seeded, p.secret.bytes, 20, NULL, 0, SPARE(42)));
    REFUSES(LENGTH, secant_sign(curve, raw, &seeded, IN(p.secret), zero.bytes, -1, SPARE(42)));
    REFUSES(RANDOM, secant_sign(curve, raw, &broken, IN(p.secret), NULL, 0, SPARE(42)));
    REFUSES(BUFFER_TOO_SMALL, secant_sign(curve, raw, &seeded, IN(p.secret), NULL, 0, SPARE(41)));
    OK(secant_sign(curve, raw, &seeded, IN(p.secret), NULL, 0, SPARE(42)));

    OK(secant_sign(curve, raw, &seeded, IN(p.secret), NULL, 0, OUT(signature)));
    FAILS(NULL, secant_verify(curve, raw, NULL, 41, NULL, 0, IN(signature)));
    FAILS(NULL, secant_verify(curve, raw, IN(p.key), NULL, 0, NULL, 42));
    FAILS(LENGTH, secant_verify(curve, raw, p.key.bytes, 40, NULL, 0, IN(signature)));
    FAILS(LENGTH, secant_verify(curve, raw, IN(p.key), NULL, 0, signature.bytes, 41));
    FAILS(MALFORMED_SIGNATURE,
          secant_verify(curve, secant_format_der(), IN(p.key), NULL, 0, IN(signature)));
    REFUSES(MALFORMED_SIGNATURE, secant_recover(curve, raw, NULL, 0, IN(signature), true, SPARE(21)));

    const secant_format *hinted = secant_format_hinted();
    signature.bytes[signature.len++] = 27;
    REFUSES(MALFORMED_SIGNATURE,
            secant_signature_convert(curve, hinted, raw, IN(signature), false, SPARE(42)));
    REFUSES(MALFORMED_SIGNATURE,
            secant_recover(curve, hinted, STRING("d"), IN(signature), true, SPARE(21)));

    /* No digest: nothing, and more bytes than n has. */
    for (size_t len = 0; len <= 22; len += 22) {
        const uint8_t *digest = p.key.bytes;
        REFUSES(DIGEST, secant_sign_digest(curve, raw, &seeded, IN(p.secret), digest, len, SPARE(42)));
        REFUSES(DIGEST, secant_sign_digest_deterministic(curve, raw, secant_hash_sha256(),
                                                         IN(p.secret), digest, len, SPARE(42)));
        FAILS(DIGEST, secant_verify_digest(curve, hinted, IN(p.key), digest, len, IN(signature)));
        REFUSES(DIGEST, secant_recover(curve, hinted, digest, len, IN(signature), true, SPARE(21)));
    }

    REFUSES(BUFFER_TOO_SMALL, secant_derive(curve, IN(p.secret), IN(p.key), false, SPARE(19)));
    REFUSES(LENGTH, secant_derive(curve, IN(p.secret), NULL, 0, false, SPARE(20)));
    p.key.bytes[40] ^= 1;
    REFUSES(INVALID_PUBLIC_KEY, secant_derive(curve, IN(p.secret), IN(p.key), false, SPARE(20)));
}
