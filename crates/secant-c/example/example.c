/* Makes a key, signs a reading and verifies it. */
#include <secant.h>
#include <stdio.h>

int main(void) {
    const secant_curve *curve = secant_curve_K283();
    const secant_format *der = secant_format_der();
    const secant_random *random = secant_random_system();
    const uint8_t reading[] = "reading 42";
    uint8_t secret[SECANT_MAX_SECRET_KEY_LEN], key[SECANT_MAX_PUBLIC_KEY_LEN];
    uint8_t signature[SECANT_MAX_SIGNATURE_LEN];
    size_t secret_len, key_len, signature_len;

    secant_status status =
        secant_secret_key_generate(curve, random, secret, sizeof secret, &secret_len);
    if (status == SECANT_OK)
        status = secant_public_key_compute(curve, secret, secret_len, true, key, sizeof key, &key_len);
    if (status == SECANT_OK)
        status = secant_sign(curve, der, random, secret, secret_len, reading, sizeof reading,
                             signature, sizeof signature, &signature_len);
    if (status == SECANT_OK)
        status = secant_verify(curve, der, key, key_len, reading, sizeof reading, signature,
                               signature_len);

    puts(secant_status_message(status));
    return status != SECANT_OK;
}
