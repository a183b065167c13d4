#!/bin/sh
# Writes records for `secant batch verify`, with fresh keys and signatures from OpenSSL:
#     examples/make-signatures.sh > examples/signatures.jsonl
set -eu

key=$(mktemp)
trap 'rm -f "$key"' EXIT

hex() { od -An -v -tx1 | tr -d ' \n'; }

# Arguments: the curve, its field's width in bytes, the hash, the message.
record() {
    openssl genpkey -algorithm EC -pkeyopt "ec_paramgen_curve:$1" -out "$key"
    point=$(openssl pkey -in "$key" -pubout -outform DER | tail -c $((1 + 2 * $2)) | hex)
    signature=$(printf %s "$4" | openssl dgst "-$3" -sign "$key" | hex)
    printf '{"curve":"%s","hash":"%s","message":"%s","key":"%s","signature":"%s"}\n' \
        "$1" "$3" "$4" "$point" "$signature"
}

record P-256 32 sha256 'meter 7: 1042.5 kWh'
record P-256 32 sha256 'meter 8: 88.0 kWh'
record P-256 32 sha3-256 'firmware 2.4.1'
record P-192 24 sha1 'tag 0451'
record P-224 28 sha224 'door 3 opened'
record P-384 48 sha384 'ledger page 19'
record P-521 66 sha512 'root key rollover'
