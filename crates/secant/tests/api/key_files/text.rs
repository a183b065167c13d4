//! Text as editors, shells and configuration files leave it.

use secant::{Curve, text::read_hex};

use super::*;
use crate::hex;

fn texts() -> Vec<String> {
    let (key, public) = (key(), key().public_key());
    vec![
        key.to_pkcs8_pem().to_string(),
        key.to_sec1_pem().to_string(),
        key.to_openssh().unwrap().to_string(),
        public.to_spki_pem(false),
        pem("CERTIFICATE", &certificate(&public, b"device")),
        key.to_jwk().unwrap().replace(',', ",\n  ") + "\n",
        public.to_openssh().unwrap() + " zoë@example\n",
        base64(&key.to_pkcs8_der()) + "\n",
        hex(&key.to_bytes()) + "\n",
    ]
}

#[track_caller]
fn assert_reads(file: impl AsRef<[u8]>) {
    let shown = String::from_utf8_lossy(file.as_ref());
    assert_eq!(
        read_on(&Curve::P256, &file),
        Ok(key().public_key()),
        "{shown}"
    );
}

#[test]
fn line_ends_indentation_and_encodings() {
    for text in texts() {
        for text in [
            text.replace('\n', "\r\n"),
            text.replace('\n', "\r"),
            text.replace('\n', " \t\n\n"),
            format!("\n\t{}", text.replace('\n', "\n\t")),
            text.replace('\n', "\n\u{a0}\u{a0}"),
            text.trim().to_owned(),
            text.replace('\n', ""),
            text.replace('\n', " "),
            format!("{text}\0"),
            format!("'{}'\n", text.trim()),
        ] {
            assert_reads(&text);
            assert_reads(format!("\u{feff}{text}"));
            for bytes in [u16::to_le_bytes, u16::to_be_bytes] {
                let wide = |text: &str| Vec::from_iter(text.encode_utf16().flat_map(bytes));
                assert_reads(wide(&format!("\u{feff}{text}")));
                assert!(read_on(&Curve::P256, wide(&text)).is_err());
            }
        }
    }
}

#[test]
fn values_copied_out_of_json_and_secret_stores() {
    for text in texts() {
        let json = serde_json::to_string(&text).unwrap();
        assert_reads(&json);
        assert_reads(&json[1..json.len() - 1]);
        assert_reads(json.replace("\\n", "\\r\\n").replace('/', "\\/"));
        assert_reads(json.replace('+', "\\u002B").replace('=', "\\u003d"));
    }
    for text in &texts()[..7] {
        assert_reads(base64(text.as_bytes()));
        assert_reads(format!(
            "KEY={}\nDEBUG=1\n",
            serde_json::to_string(text).unwrap()
        ));
        assert_reads(format!("The key of device 7:\n\n{text}\nKeep it safe.\n"));
    }
}

#[test]
fn pem_inside_other_files() {
    let pem = key().to_pkcs8_pem().to_string();
    let literals: Vec<_> = pem.lines().map(|line| format!("\"{line}\\n\"")).collect();
    assert_reads(format!("const char *key =\n{};", literals.join("\n")));
    assert_reads(format!("String key = {};", literals.join(" +\n")));
    assert_reads(format!("key={}", pem.replace('\n', "\\n\\\n  ")));
    assert_reads(format!("<key>{}</key>", pem.replace('\n', "&#13;\n")));
    assert_reads(pem.replace('\n', "\\\\n"));
    assert_reads(super::pem("X509 CRL", b"list") + &Curve::P256.to_pem() + &pem);
    assert_reads(pem.replace("PRIVATE KEY", "EC PRIVATE KEY"));
}

#[test]
fn hex_and_base64_of_every_style() {
    let public = key().public_key();
    for bytes in [
        &key().to_bytes()[..],
        &public.to_sec1(false),
        &public.to_spki_der(false),
    ] {
        let each = |write: fn(&u8) -> String| Vec::from_iter(bytes.iter().map(write));
        for text in [
            format!("0X{}", hex(bytes).to_uppercase()),
            each(|byte| format!("{byte:02x}")).join(" "),
            each(|byte| format!("{byte:02X}")).join(":\n    "),
            each(|byte| format!("{byte:#04x}")).join(" "),
            format!(
                "/* clé */ uint8_t key[] = {{ {} }};",
                each(|byte| format!("{byte:#x}")).join(", ")
            ),
            base64(bytes),
            base64(bytes).replace('=', ""),
            base64url(bytes),
        ] {
            assert_reads(text);
        }
    }
}

#[test]
fn utf16_without_its_mark_is_named() {
    for text in [key().to_pkcs8_pem().to_string(), hex(&key().to_bytes())] {
        for bytes in [u16::to_le_bytes, u16::to_be_bytes] {
            let file = Vec::from_iter(text.encode_utf16().flat_map(bytes));
            assert_eq!(
                read_on(&Curve::P256, file),
                Err(Error::MissingByteOrderMark)
            );
        }
    }
}

#[test]
fn a_binary_scalar_that_begins_like_text_is_left_alone() {
    for start in [
        &b"\xff\xfe"[..],
        b"\xfe\xff",
        b"\xef\xbb\xbf",
        b"0x",
        b"\x30\x1e\x02",
        b"\n ",
    ] {
        let scalar = [start, &key().to_bytes()[start.len()..]].concat();
        let expected = SecretKey::from_bytes(Curve::P256, &scalar).unwrap();
        assert_eq!(read_on(&Curve::P256, scalar), Ok(expected.public_key()));
    }
}

#[test]
fn one_token_of_separated_hex_is_one_byte() {
    assert_eq!(*read_hex(b"4:a:1f").unwrap(), [4, 10, 31]);
    assert_eq!(*read_hex(b"0, 0x4,0XA,").unwrap(), [0, 4, 10]);
    for seed in 0..200 {
        let key = key_on(&Curve::P256, seed);
        let each = |write: fn(&u8) -> String| Vec::from_iter(key.to_bytes().iter().map(write));
        for text in [
            each(|byte| format!("{byte:X}")).join(" "),
            each(|byte| format!("{byte:x}")).join(":"),
            each(|byte| format!("{byte:x}")).join("\r\n"),
        ] {
            assert_eq!(read_on(&Curve::P256, text), Ok(key.public_key()));
        }
    }
}

#[test]
fn hex_may_be_wrapped_but_not_in_words() {
    let digits = hex(&key().to_bytes());
    let groups = |width, prefix: &str| {
        let group = |at| format!("{prefix}{}", &digits[at..digits.len().min(at + width)]);
        Vec::from_iter((0..digits.len()).step_by(width).map(group))
    };
    for width in [30, 32, 45, 60] {
        assert_reads(groups(width, "").join("\n"));
    }
    for width in [4, 8, 16] {
        for text in [
            groups(width, "").join(" "),
            groups(width, "").join("\n"),
            groups(width, "0x").join(" "),
            format!("uint32_t key[] = {{ {} }};", groups(width, "0x").join(", ")),
        ] {
            let message = read_on(&Curve::P256, text).unwrap_err().to_string();
            assert!(message.contains("wider than a byte"), "{message}");
        }
    }
    for (text, words) in [
        (groups(32, "0x").join(", "), "wider than a byte"),
        ("48, 69".into(), "decimal"),
        (digits[1..].into(), "odd number"),
    ] {
        let message = read_hex(text.as_bytes()).unwrap_err().to_string();
        assert!(message.contains(words), "{message}");
    }
}

#[test]
fn der_with_a_newline_or_its_curve_before_it() {
    let der = key().to_sec1_der();
    assert_reads([&der[..], b"\r\n"].concat());
    assert_reads([&der[..], &[0; 20]].concat());
    assert_reads([&Curve::P256.to_der()[..], &der].concat());
    assert_refused([&der[..], b"x"].concat(), "damaged");
}
