# Serves the `ecaes` jobs of main.rs with openssl commands.
set -euo pipefail

hex() { od -An -v -tx1 | tr -d ' \n'; }

# Sets the cipher's key and the MAC's from a private key and a public one.
derive_keys() {
    local z keys
    z=$(openssl pkeyutl -derive -inkey "$1" -keyform DER -peerkey "$2" -peerform DER -pkeyopt ecdh_cofactor_mode:1 | hex)
    keys=$(openssl kdf -binary -keylen 44 -kdfopt digest:SHA1 -kdfopt "hexsecret:$z" X963KDF | hex)
    cipher_key=${keys:0:48} mac_key=${keys:48}
}

cipher() { openssl enc "$1" -des-ede3-cbc -K "$cipher_key" -iv 0000000000000000; }

tag_of_body() {
    { cat body; printf %s "$label"; } | openssl mac -binary -digest SHA1 -macopt "hexkey:$mac_key" HMAC
}

while read -r _ curve label stem; do
    [[ $label != - ]] || label=
    openssl ecparam -genkey -noout -name "$curve" -outform DER -out ephemeral.key
    openssl ec -inform DER -in ephemeral.key -pubout -conv_form compressed -outform DER -out ephemeral.pub
    # The point is the end of the SPKI: its BIT STRING, less the count of unused bits.
    point_len=$(($(openssl asn1parse -inform DER -in ephemeral.pub | sed -n 's/.* l= *\([0-9]*\) prim: *BIT STRING.*/\1/p') - 1))

    derive_keys ephemeral.key "$stem.pub"
    cipher -e <"$stem.message" >body
    { tail -c "$point_len" ephemeral.pub; cat body; tag_of_body; } >"$stem.theirs"

    { head -c "-$point_len" ephemeral.pub; head -c "$point_len" "$stem.ours"; } >sender.pub
    derive_keys "$stem.key" sender.pub
    tail -c "+$((point_len + 1))" "$stem.ours" | head -c -20 >body
    [[ $(tag_of_body | hex) == $(tail -c 20 "$stem.ours" | hex) ]]
    cipher -d <body >"$stem.opened"
done <jobs
