#include "check.h"

uint8_t spare[600];
size_t spare_len;

void expect(const char *where, secant_status found, secant_status expected) {
    if (found != expected) fail(where, secant_status_message(found));
}

void mark_spare(void) {
    __builtin_memset(spare, 0xa5, sizeof spare);
    spare_len = 12345;
}

bool spare_is_marked(void) {
    for (size_t i = 0; i < sizeof spare; i++)
        if (spare[i] != 0xa5) return false;
    return spare_len == 12345;
}

bool equal(const uint8_t *a, size_t a_len, const uint8_t *b, size_t b_len) {
    return a_len == b_len && __builtin_memcmp(a, b, a_len) == 0;
}

static int nibble(char digit) { return digit <= '9' ? digit - '0' : digit - 'a' + 10; }

buffer hex(const char *digits) {
    buffer b = {0};
    for (; *digits; digits += 2) b.bytes[b.len++] = nibble(digits[0]) << 4 | nibble(digits[1]);
    return b;
}

static int fill_seeded(void *context, uint8_t *out, size_t len) {
    uint32_t *state = context;
    while (len--) *out++ = (*state = *state * 1664525 + 1013904223) >> 24;
    return 0;
}

/* It fails after writing, as a source that runs dry would. */
static int fill_broken(void *context, uint8_t *out, size_t len) {
    return fill_seeded(context, out, len / 2) - 1;
}

static uint32_t state;
const secant_random seeded = {fill_seeded, &state}, broken = {fill_broken, &state};

pair make_pair(const secant_curve *curve) {
    pair p;
    OK(secant_secret_key_generate(curve, &seeded, OUT(p.secret)));
    OK(secant_public_key_compute(curve, IN(p.secret), false, OUT(p.key)));
    return p;
}

/* secp112r1 with -G for its generator, which is in no catalogue. */
const secant_curve *custom_curve(secant_curve_storage *storage) {
    buffer der = hex("3074020101301a06072a8648ce3d0101020f00db7c2abf62e35e668076bead208b"
                     "3020040edb7c2abf62e35e668076bead2088040e659ef8ba043916eede8911702b22"
                     "041d0409487239995a5ee76b55f9c2f09832df450fdbbe9dc44268aeb5ab8b"
                     "020f00db7c2abf62e35e7628dfac6561c5020101");
    const secant_curve *curve = NULL;
    FAILS(LENGTH, secant_curve_from_der(storage, der.bytes, der.len - 1, &curve));
    der.bytes[60] ^= 1;
    FAILS(INVALID_CURVE, secant_curve_from_der(storage, IN(der), &curve));
    CHECK(curve == NULL);
    der.bytes[60] ^= 1;
    OK(secant_curve_from_der(storage, IN(der), &curve));
    return curve;
}
