/* Runs the tests on a Cortex-M4 with no C library, and so with no heap. */
#include "check.h"

int main(void) {
    static secant_curve_storage storage;
    test_known_answers();
    test_operations(secant_curve_P256());
    test_operations(custom_curve(&storage));
    test_handshake(secant_curve_SECP160R1(), true);
    test_schemes();
    test_bad_input();
    test_handshake_refusals();
    return 0;
}
