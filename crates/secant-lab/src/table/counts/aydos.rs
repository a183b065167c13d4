//! The counts of Aydos, Yanık and Koç.

use super::formula_costs;
use crate::{
    Result,
    curve::{Coordinates, Curve},
    field::FieldCounts,
    integer::Seeded,
    measure::Meter,
    scheme::{
        aydos::{CURVES, Protocol, Transcript},
        handshake::Handshake,
    },
    table::{Table, cells},
};

pub fn figure1(_: &Meter) -> Result<Table> {
    let curve = Curve::on_kernels(CURVES[0].1)?;
    let merged = |cost: FieldCounts| FieldCounts {
        multiplications: cost.multiplications + cost.squarings,
        squarings: 0,
        ..cost
    };
    let [affine, jacobian] =
        [curve.affine(), curve.projective()].map(|system| formula_costs(&system).map(merged));
    let modified = formula_costs(&curve.system(Coordinates::ModifiedJacobian)?);
    let mut table = Table::new("operation|affine|projective|modified_jacobian");
    for (operation, i, paper) in [
        ("addition", 0, "1I+3M 16M 13M+6S"),
        ("doubling", 2, "1I+4M 10M 4M+4S"),
    ] {
        table.row(
            operation,
            paper,
            &[affine[i], jacobian[i], modified[i]].map(|cost| cost.to_string()),
        );
    }
    table.note("The first two columns count a squaring as a multiplication, and projective means Jacobian (errata A3).");
    Ok(table)
}

/// What one run of each protocol sends and stores.
struct Sizes {
    fields: [usize; 4],
    storage: usize,
    transcript: Transcript,
    accepts_a_stranger: bool,
    product_messages: [usize; 4],
    product_storage: usize,
}

fn sizes(name: &str) -> Result<Sizes> {
    let (curve, seeded) = (Curve::on_kernels(name)?, &mut Seeded(2001));
    let (protocol, handshake) = (
        Protocol::new(&curve, seeded)?,
        Handshake::new(&curve.product)?,
    );
    let (user, server) = (protocol.enrol(seeded)?, protocol.enrol(seeded)?);
    Ok(Sizes {
        fields: protocol.field_lengths(&user)?,
        storage: protocol.storage(&user)?.len,
        transcript: protocol.run(&user, &server, seeded)?,
        accepts_a_stranger: protocol.accepts_a_borrowed_certificate(seeded)?,
        product_messages: handshake.run()?,
        product_storage: handshake.storage,
    })
}

const BANDWIDTH: &str = "The four messages as drawn total 6k + 706 bits. The paper's 6k + 770 charges the fourth at the \
                         length of the third (errata, Sizes).";

pub fn figure5(_: &Meter) -> Result<Table> {
    let runs = CURVES
        .iter()
        .map(|curve| sizes(curve.1))
        .collect::<Result<Vec<_>>>()?;
    let bits = |size: &dyn Fn(&Sizes) -> usize| cells(&runs, &|run| Ok(size(run).to_string()));
    let mut table = Table::new("item|k160_bits|k176_bits|k192_bits|k208_bits|k256_bits");
    table.row(
        "public key Q",
        "161 177 193 209 257",
        &bits(&|run| run.fields[0])?,
    );
    table.row(
        "hash e",
        "160 160 160 160 160",
        &bits(&|run| run.fields[1])?,
    );
    table.row(
        "certificate (r and s)",
        "320 352 384 416 512",
        &bits(&|run| run.fields[2])?,
    );
    table.row(
        "expiry t or nonce g (each)",
        "64 64 64 64 64",
        &bits(&|run| run.fields[3])?,
    );
    table.row(
        "bandwidth",
        "1730 1826 1922 2018 2306",
        &bits(&|run| run.transcript.messages.iter().sum())?,
    );
    table.row(
        "storage",
        "1408 1520 1632 1744 2080",
        &bits(&|run| run.storage)?,
    );
    let as_charged = |run: &Sizes| {
        run.transcript.messages[..3].iter().sum::<usize>() + run.transcript.messages[2]
    };
    table.extra("bandwidth as the paper charges it", &bits(&as_charged)?);
    let verdict = |run: &Sizes| Ok(if run.accepts_a_stranger { "yes" } else { "no" }.into());
    table.extra("accepts another's certificate", &cells(&runs, &verdict)?);
    table.extra(
        "Secant's handshake: bandwidth",
        &bits(&|run| run.product_messages.iter().sum())?,
    );
    table.extra(
        "Secant's handshake: storage",
        &bits(&|run| run.product_storage)?,
    );
    table.note(BANDWIDTH);
    table.note(
        "As printed, the protocol authenticates neither side: no one checks that a certificate's hash is that of the \
         key received. Secant's handshake does, and has forward secrecy; its bits include the server's first record.",
    );
    Ok(table)
}

pub fn section5(_: &Meter) -> Result<Table> {
    let mut table = Table::new(
        "protocol|key_bits|bandwidth_bits|user_storage_bits|public_key_encryptions|public_key_decryptions|\
         point_multiplications|ecdsa_verifications|cipher_calls|hash_calls|note",
    );
    table.row("Beller-Chang-Yacobi", "1024 8320 5120 2 1", &[]);
    table.row("Aziz-Diffie", "1024 8680 2176 3 2", &[]);
    let (k, name) = CURVES[0];
    let run = sizes(name)?;
    let Transcript {
        messages, calls, ..
    } = run.transcript;
    let mut ours = [k, messages.iter().sum(), run.storage]
        .map(|bits| bits.to_string())
        .to_vec();
    ours.extend([String::new(), String::new()]);
    ours.extend(
        [
            calls.multiplications,
            calls.verifications,
            calls.ciphers,
            calls.hashes,
        ]
        .map(|count| count.to_string()),
    );
    table.row("Aydos", "160 1730 1408 - - 1 1 2 1", &ours);
    let product = [k, run.product_messages.iter().sum(), run.product_storage];
    table.extra("Secant's handshake", &product.map(|bits| bits.to_string()));
    table.note(BANDWIDTH);
    table.note("The paper only quotes the two older protocols' figures, and says too little to rerun them.");
    Ok(table)
}
