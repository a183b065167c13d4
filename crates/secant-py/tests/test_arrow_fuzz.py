"""Seeded Arrow data of every layout must give the results of the plain rows that it was made of.

pyarrow confirms that the data keeps the format. `cargo xtask fuzz-arrow` runs this file on new seeds.
"""

import faulthandler
import random
import sys
import time
from itertools import chain

import pyarrow as pa
import pytest

import secant
from arrow_producer import NUMBERS, ArrayProducer, Data, StreamProducer, Type, encode

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="the producer needs mprotect")

KEY = secant.SecretKey.from_int("secp112r1", 7)
BINARY, TEXT = ["z", "Z", "vz", "w:", "n"], ["u", "U", "vu"]
# Each with the buffers of an empty array, and its children.
OTHER = {
    **dict.fromkeys(["b", "e", "d:9,2", "tdD", "ttu", "tsn:UTC", "tDs", "tin"], (2, [])),
    **dict.fromkeys(["+l", "+L"], (2, ["z"])),
    "+vl": (3, ["z"]),
    "+w:2": (1, ["z"]),
    "+s": (1, ["z"]),
    "+us:0": (1, ["z"]),
    "+r": (0, ["i", "z"]),
}
NOTES = [None, None, {}, {b"": b"", b"note": b"ARROW:extension:name"}]
EXTENSION = {b"odd": b"1", b"ARROW:extension:name": b"meter.reading"}


def sign(message):
    return KEY.sign(message, deterministic=True, format="raw")


def some_type(chance, formats, name="", width=None, dictionaries=0.0):
    format = chance.choice(formats)
    if format == "w:":
        format += str(width or chance.choice([0, 1, 12, 13, 32]))
    kind = Type(format, name, chance.choice(NOTES))
    if chance.random() < dictionaries:
        return Type(chance.choice("cCsSiIlL"), name, dictionary=kind)
    return kind


def format_of_values(kind):
    return (kind.dictionary or kind).format


def some_value(chance, kind, nulls):
    format = format_of_values(kind)
    if format == "n" or chance.random() < nulls:
        return None
    if format in NUMBERS:
        return chance.randrange(128)
    if format.startswith("w:"):
        return chance.randbytes(int(format[2:]))
    # A view holds up to 12 bytes in itself.
    length = chance.choice([0, 1, 11, 12, 13, chance.randrange(70)])
    if format in TEXT:
        return "".join(chance.choices("abc ", k=length)).replace("ab", "é").encode()
    return chance.randbytes(length)


def some_chunks(chance, some_row):
    count = chance.choice([0, 1, 1, 2, 3, 12])
    lengths = [chance.choice([0, 1, 8, 9, chance.randrange(40)]) for _ in range(count)]
    return [[some_row() for _ in range(length)] for length in lengths]


def consume(producer, consumer):
    try:
        return consumer(producer)
    finally:
        assert producer.unreleased == 0


def plain(value):
    if isinstance(value, dict):
        return tuple(map(plain, value.values()))
    return value.encode() if isinstance(value, str) else value


def producer_of(chance, kind, chunks, may_be_array):
    data = [encode(chance, kind, rows) for rows in chunks]

    def rows_by_pyarrow(producer):
        column = pa.chunked_array(producer)
        column.validate(full=True)
        return [plain(row) for row in column.to_pylist()]

    assert consume(StreamProducer(chance, kind, data), rows_by_pyarrow) == [*chain(*chunks)]
    is_array = may_be_array and len(data) == 1 and chance.random() < 0.7
    return (ArrayProducer if is_array else StreamProducer)(chance, kind, data)


def sign_column(column):
    """A signature shows every byte of its row."""
    options = {"deterministic": True, "format": "raw"}
    return list(secant.sign_batch(KEY.curve, KEY, messages=column, **options))


def verify_table(table):
    verdicts = secant.verify_table(table, key=KEY.public_key(), threads=2)
    return pa.table(verdicts)["valid"].to_pylist()


def column(chance):
    kind, nulls = some_type(chance, BINARY), chance.choice([0, 0.3, 1])
    chunks = some_chunks(chance, lambda: some_value(chance, kind, nulls))
    expected = [None if row is None else sign(row) for row in chain(*chunks)]
    assert consume(producer_of(chance, kind, chunks, True), sign_column) == expected


def table(chance):
    anything, nulls = [*BINARY, *TEXT, *NUMBERS], chance.choice([0, 0.15])
    message = some_type(chance, BINARY * 4 + TEXT * 4 + anything, "message", dictionaries=0.4)
    signature = some_type(chance, BINARY[:4] + TEXT, "signature", len(sign(b"")), dictionaries=0.4)
    others = [some_type(chance, anything, name, dictionaries=0.2) for name in ("hint", "note")]
    columns = [message, signature, *others[: chance.randrange(3)]]
    chance.shuffle(columns)
    expected = []

    def some_row():
        cells = {kind.name: some_value(chance, kind, nulls) for kind in columns}
        is_text, is_forged = format_of_values(signature) in TEXT, chance.random() < 0.2
        is_signable = isinstance(cells["message"], bytes)
        signed = sign((cells["message"] if is_signable else b"") + b"!" * is_forged)
        is_unsigned, is_null = chance.random() < nulls, chance.random() < nulls
        cells["signature"] = None if is_unsigned else signed.hex().encode() if is_text else signed
        # An empty cell that does not verify may be a missing message.
        is_missing = not is_signable or (is_forged and not cells["message"])
        expected.append(None if is_null or is_unsigned or is_missing else not is_forged)
        return None if is_null else tuple(cells.values())

    kind, chunks = Type("+s", children=columns), some_chunks(chance, some_row)
    assert consume(producer_of(chance, kind, chunks, False), verify_table) == expected


def refused_type(chance):
    is_table = chance.random() < 0.5
    format = chance.choice([*OTHER, "z", "z"] if is_table else [*OTHER, *TEXT, *NUMBERS, "z", "z"])
    if format in OTHER:
        count, children = OTHER[format]
        kind = Type(format, "message", children=[Type(child) for child in children])
        children = [encode(chance, child, []) for child in kind.children]
        data = Data(0, 0, 0, [None, bytes(8), bytes(8)][:count], children)
    else:
        kind = Type(format, "message", EXTENSION if format == "z" else None)
        data = encode(chance, kind, [])
    if chance.random() < 0.2:
        values = kind if is_table else Type("z")
        kind = Type("i", "message", dictionary=values)
        data = Data(
            0, 0, 0, [None, b""], dictionary=data if is_table else encode(chance, values, [])
        )
    if is_table:
        signature = Type("z", "signature")
        kind = Type("+s", children=[signature, kind])
        data = Data(0, 0, 0, [None], [encode(chance, signature, []), data])
    make = StreamProducer if is_table else chance.choice([ArrayProducer, StreamProducer])
    with pytest.raises(TypeError, match="^frame: the column" if is_table else "^messages: "):
        consume(make(chance, kind, [data]), verify_table if is_table else sign_column)


def failing_stream(chance):
    kind, row, consumer = Type("z"), b"m", sign_column
    if chance.random() < 0.5:
        kind = Type("+s", children=[Type("z", "message"), Type("z", "signature")])
        row, consumer = (row, sign(row)), verify_table
    data = [encode(chance, kind, rows) for rows in some_chunks(chance, lambda: row)]
    with pytest.raises(secant.InvalidArgument, match="the Arrow stream failed"):
        consume(StreamProducer(chance, kind, [*data, None]), consumer)


CASES = {column: 150, table: 60, refused_type: 150, failing_stream: 10}


def run(case, seed):
    try:
        case(random.Random(seed))
    except BaseException as error:
        error.add_note(f"in {case.__name__}, with the seed {seed}")
        raise


@pytest.mark.parametrize("case", CASES, ids=lambda case: case.__name__)
def test_seeded(case):
    for seed in range(CASES[case]):
        run(case, seed)


if __name__ == "__main__":
    faulthandler.enable()
    end = time.monotonic() + float(sys.argv[1])
    first = seed = int(sys.argv[2]) if sys.argv[2:] else random.getrandbits(48)
    print(f"arrow: seeds from {first}", flush=True)
    while time.monotonic() < end:
        for case in CASES:
            run(case, seed)
        seed += 1
    print(f"arrow: {seed - first} seeds passed in each of {len(CASES)} cases")
