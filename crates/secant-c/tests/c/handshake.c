/* The handshake and its session. */
#include "check.h"

enum { NOW = 1800000000, EXPIRES = 1900000000 };

static secant_credentials meter, depot;
static secant_handshake device, server;

static void enrol(secant_credentials *who, const secant_curve *curve, const pair *authority,
                  uint32_t role, const char *name, bool compressed) {
    pair p = make_pair(curve);
    buffer certificate;
#define ISSUE(random, role, ...)                                                            \
    secant_certificate_issue(curve, random, IN(authority->secret), IN(p.key), role,         \
                             (const uint8_t *)name, 5, EXPIRES, __VA_ARGS__)
    OK(ISSUE(&seeded, role, OUT(certificate)));
    REFUSES(RANDOM, ISSUE(&broken, role, SPARE(200)));
    REFUSES(MALFORMED_CERTIFICATE, ISSUE(&seeded, 3, SPARE(200)));
    OK(secant_credentials_init(who, curve, IN(p.secret), IN(certificate), IN(authority->key),
                               compressed));
}

static void clear_all(void) {
    secant_handshake_clear(&device);
    secant_handshake_clear(&server);
    secant_credentials_clear(&meter);
    secant_credentials_clear(&depot);
    for (size_t i = 0; i < sizeof meter.opaque / 8; i++) CHECK(meter.opaque[i] == 0);
    for (size_t i = 0; i < sizeof device.opaque / 8; i++) CHECK(device.opaque[i] == 0);
}

static void test_session(void) {
    buffer record, data;
    secant_handshake copy = device;
    REFUSES(STATE, secant_session_seal(&copy, STRING("42"), SPARE(18)));
    REFUSES(LENGTH, secant_session_seal(&device, NULL, 0, SPARE(18)));
    REFUSES(BUFFER_TOO_SMALL, secant_session_seal(&device, STRING("42"), SPARE(17)));
    OK(secant_session_seal(&device, STRING("42"), OUT(record)));
    REFUSES(BUFFER_TOO_SMALL, secant_session_open(&server, IN(record), SPARE(1)));
    OK(secant_session_open(&server, IN(record), OUT(data)));
    CHECK(equal(IN(data), STRING("42")));

    REFUSES(BUFFER_TOO_SMALL, secant_session_close(&device, SPARE(15)));
    OK(secant_session_close(&device, OUT(record)));
    REFUSES(STREAM_ENDED, secant_session_seal(&device, STRING("43"), SPARE(18)));
    OK(secant_session_open(&server, IN(record), OUT(data)));
    CHECK(data.len == 0);
    OK(secant_session_finish(&server));

    OK(secant_session_seal(&server, STRING("ok"), OUT(record)));
    record.bytes[0] ^= 1;
    REFUSES(NOT_AUTHENTIC, secant_session_open(&device, IN(record), SPARE(2)));
    FAILS(STREAM_CUT, secant_session_finish(&device));
}

/* Each step first meets the caller's mistakes, which must not spend it. */
void test_handshake(const secant_curve *curve, bool compressed) {
    pair authority = make_pair(curve);
    enrol(&meter, curve, &authority, SECANT_ROLE_DEVICE, "meter", compressed);
    enrol(&depot, curve, &authority, SECANT_ROLE_SERVER, "depot", compressed);
    buffer first, second, welcome, name;

    REFUSES(NULL, secant_handshake_start(NULL, &meter, &seeded, SPARE(200)));
    REFUSES(NULL, secant_handshake_start(&device, NULL, &seeded, SPARE(200)));
    REFUSES(RANDOM, secant_handshake_start(&device, &meter, &broken, SPARE(200)));
    REFUSES(BUFFER_TOO_SMALL, secant_handshake_start(&device, &meter, &seeded, SPARE(1)));
    OK(secant_handshake_start(&device, &meter, &seeded, OUT(first)));
    REFUSES(RANDOM, secant_handshake_respond(&server, &depot, &broken, IN(first), SPARE(600)));
    OK(secant_handshake_respond(&server, &depot, &seeded, IN(first), OUT(second)));

    /* The identities are equally long, so the third message is the second less a point. */
    size_t third_len = second.len - first.len;
    buffer third;
    REFUSES(STATE, secant_handshake_peer(&device, SPARE(16)));
    REFUSES(STATE, secant_handshake_answer(&server, IN(second), NOW, SPARE(600)));
    FAILS(STATE, secant_handshake_confirm(&device, IN(second)));
    REFUSES(BUFFER_TOO_SMALL, secant_handshake_answer(&device, IN(second), NOW, SPARE(third_len - 1)));
    OK(secant_handshake_answer(&device, IN(second), NOW, third.bytes, third_len, &third.len));
    OK(secant_handshake_peer(&device, OUT(name)));
    CHECK(equal(IN(name), STRING("depot")));

    REFUSES(BUFFER_TOO_SMALL, secant_handshake_accept(&server, IN(third), NOW, SPARE(15)));
    OK(secant_handshake_accept(&server, IN(third), NOW, OUT(welcome)));
    OK(secant_handshake_peer(&server, OUT(name)));
    CHECK(equal(IN(name), STRING("meter")));
    REFUSES(STATE, secant_session_seal(&device, STRING("42"), SPARE(18)));
    OK(secant_handshake_confirm(&device, IN(welcome)));

    test_session();
    clear_all();
}

static buffer second_message(const secant_credentials *responder) {
    buffer first, second;
    OK(secant_handshake_start(&device, &meter, &seeded, OUT(first)));
    OK(secant_handshake_respond(&server, responder, &seeded, IN(first), OUT(second)));
    return second;
}

void test_handshake_refusals(void) {
    const secant_curve *curve = secant_curve_SECP160R1();
    pair authority = make_pair(curve), stranger = make_pair(curve);
    enrol(&meter, curve, &authority, SECANT_ROLE_DEVICE, "meter", true);
    enrol(&depot, curve, &authority, SECANT_ROLE_SERVER, "depot", true);

    buffer second = second_message(&depot);
    REFUSES(EXPIRED, secant_handshake_answer(&device, IN(second), EXPIRES + 1, SPARE(600)));
    REFUSES(STATE, secant_handshake_answer(&device, IN(second), NOW, SPARE(600)));
    second = second_message(&meter);
    REFUSES(WRONG_ROLE, secant_handshake_answer(&device, IN(second), NOW, SPARE(600)));
    enrol(&depot, curve, &stranger, SECANT_ROLE_SERVER, "depot", true);
    second = second_message(&depot);
    REFUSES(NOT_CERTIFIED, secant_handshake_answer(&device, IN(second), NOW, SPARE(600)));
    second = second_message(&depot);
    secant_credentials_clear(&meter);
    REFUSES(STATE, secant_handshake_answer(&device, IN(second), NOW, SPARE(600)));
    clear_all();
    secant_handshake_clear(NULL);
}
