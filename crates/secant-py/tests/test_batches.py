"""Batches over lists and Arrow arrays."""

import gc
import hashlib
import struct
from itertools import pairwise

import polars as pl
import pyarrow as pa
import pytest

import secant
from secant import SecretKey, derive_batch, sign_batch, verify_batch

CURVE = "secp160r1"
# More than two of the steps in which a batch is served.
ROWS = 2100


def chunked(rows):
    cuts = [0, 0, 3, 3, 1030, len(rows)]
    pieces = [[b"pad"] * 5 + rows[start:end] for start, end in pairwise(cuts)]
    return pa.chunked_array([pa.array(piece, pa.binary())[5:] for piece in pieces])


LAYOUTS = {
    "tuple": tuple,
    "binary": lambda rows: pa.array(rows, pa.binary()),
    "large": lambda rows: pa.array(rows, pa.large_binary()),
    "view": lambda rows: pa.array(rows, pa.binary_view()),
    "sliced": lambda rows: pa.array([None] * 11 + rows + [b"end"])[11:-1],
    "sliced large": lambda rows: pa.array([None] * 3 + rows, pa.large_binary())[3:],
    "sliced view": lambda rows: pa.array([None] * 13 + rows, pa.binary_view())[13:],
    "chunked": chunked,
    "polars": lambda rows: pl.Series(rows, dtype=pl.Binary),
    "polars chunked": lambda rows: pl.Series([None, *rows[:70]]).append(pl.Series(rows[70:]))[1:],
}


@pytest.fixture(scope="module")
def secrets():
    return [SecretKey.from_int(CURVE, 3**90 + row) for row in range(ROWS)]


@pytest.fixture(scope="module")
def digests():
    # Of 2 to 20 bytes, as views hold up to 12 in themselves.
    return [hashlib.sha1(b"%d" % row).digest()[: 2 + row % 19] for row in range(ROWS)]


@pytest.fixture(scope="module")
def claims(secrets, digests):
    """Three columns with each kind of bad and null row, and the right verdicts."""
    keys = [key.public_key().to_bytes(compressed=row % 2 == 0) for row, key in enumerate(secrets)]
    columns = [keys, list(digests), sign_batch(CURVE, secrets, digests)]
    verdicts = [True] * ROWS
    for row in range(0, ROWS, 5):
        column, fault = columns[row % 3], row % 4
        column[row] = [None, b"\xff" * 41, b"\x01", b"\x02" + column[row][::-1]][fault]
        if column is columns[1] and fault:
            column[row] = column[row][:20]
        verdicts[row] = False if fault else None
    return columns, verdicts


@pytest.mark.parametrize("layout", LAYOUTS)
def test_each_layout_gives_the_right_verdicts(claims, layout):
    columns, verdicts = claims
    result = verify_batch(CURVE, *map(LAYOUTS[layout], columns))
    assert isinstance(result, list if layout == "tuple" else secant.Column)
    assert list(result) == verdicts


def test_layouts_mix_and_results_go_back(claims):
    (keys, digests, signatures), verdicts = claims
    result = verify_batch(CURVE, keys, chunked(digests), pl.Series(signatures))
    assert (len(result), result[0], result[1], result[-5]) == (ROWS, None, True, False)
    for outside in (ROWS, -ROWS - 1, 2**70):
        with pytest.raises(IndexError):
            result[outside]
    array, series = pa.array(result), pl.Series(result)
    del result
    gc.collect()
    array.validate(full=True)
    assert (array.type, array.null_count) == (pa.bool_(), verdicts.count(None))
    assert array.to_pylist() == series.to_list() == verdicts


@pytest.mark.parametrize("layout", ["tuple", "chunked", "polars"])
def test_signing_and_deriving_equal_single_calls(secrets, digests, layout):
    keys = [None, *(key.to_bytes() for key in secrets[1:1100])]
    digests = [*digests[:1099], None]
    peers = [*(key.public_key().to_bytes() for key in secrets[1:1100]), None]
    column = LAYOUTS[layout]
    signatures = sign_batch(CURVE, column(keys), column(digests), deterministic=True)
    shared = derive_batch(CURVE, column(keys), column(peers))
    assert signatures[0] is signatures[-1] is shared[0] is shared[-1] is None
    for row in (1, 2, 1023, 1024, 1098):
        assert signatures[row] == secrets[row].sign_digest(digests[row], deterministic=True)
        assert shared[row] == secrets[row].derive(secrets[row + 1].public_key())
    pa.array(signatures).validate(full=True)
    assert pa.array(shared).to_pylist() == pl.Series(shared).to_list() == list(shared)


def test_equal_rows_get_different_nonces():
    assert len(set(sign_batch(CURVE, [(7).to_bytes(21)] * ROWS, [b"d"] * ROWS))) == ROWS


@pytest.mark.parametrize("format", ["hinted", "star"])
def test_one_forgery_among_hinted_signatures_is_found(secrets, digests, format):
    keys = [key.public_key() for key in secrets]
    signatures = sign_batch(CURVE, secrets, digests, format=format)
    signatures[1500] = signatures[1501]
    verdicts = verify_batch(CURVE, keys, digests, signatures, format=format)
    assert verdicts == [row != 1500 for row in range(ROWS)]


def test_fixed_size_binary(key, public):
    digests = pa.array([b"skip", b"abcd", None, b"efgh"], pa.binary(4))[1:]
    signatures = pa.array(sign_batch("P-256", key, digests, format="raw")).cast(pa.binary(64))
    public.verify_digest(signatures[2].as_py(), b"efgh", format="raw")
    verdicts = verify_batch("P-256", public, digests, signatures, format="raw")
    assert list(verdicts) == [True, None, True]


def test_keys_may_be_objects(key, public):
    signature, foreign = key.sign_digest(b"d"), SecretKey.generate("K-283")
    keys = [public, None, bytearray(public.to_bytes()), foreign.public_key(), public.prepare(0)]
    verdicts = verify_batch("P-256", keys, [b"d"] * 5, [signature] * 5)
    assert verdicts == [True, None, True, False, True]
    peer = foreign.public_key()
    assert derive_batch("K-283", [foreign], peer, cofactor=True) == [
        foreign.derive(peer, cofactor=True)
    ]


def test_columns_with_no_values(key, public):
    assert verify_batch("P-256", [], [], []) == sign_batch("P-256", key, []) == []
    for empty in (pa.array([]), pa.chunked_array([], pa.binary()), pl.Series([], dtype=pl.Binary)):
        assert pa.array(verify_batch("P-256", empty, empty, empty)).to_pylist() == []
        assert pl.Series(sign_batch("P-256", key, empty)).to_list() == []
    for nulls in (pa.nulls(2), pl.Series([None, None])):
        assert list(verify_batch("P-256", public, nulls, [b"", b""])) == [None, None]
    blanks = pa.array([b"", b""])
    assert list(verify_batch("P-256", blanks, [b"d"] * 2, blanks)) == [False, False]


def test_arrow_input_is_read_in_place_and_released(key, public):
    """The digest changes after it is exported, and the verdict follows the change."""
    memory = bytearray(b"bad!")
    digests = pa.Array.from_buffers(pa.binary(4), 1, [None, pa.py_buffer(memory)])

    class Signatures:
        def __arrow_c_array__(self, requested_schema=None):
            memory[:] = b"good"
            return pa.array([key.sign_digest(b"good")]).__arrow_c_array__()

    before = pa.total_allocated_bytes()
    assert list(verify_batch("P-256", public, digests, Signatures())) == [True]
    assert pa.total_allocated_bytes() <= before


def test_a_broken_export_is_an_error(key):
    class Exporter:
        def __init__(self, capsules):
            self.__arrow_c_array__ = lambda: capsules

    capsules = pa.array([b"d"]).__arrow_c_array__()
    with pytest.raises(TypeError, match="^digests: "):
        sign_batch("P-256", key, Exporter(capsules[::-1]))
    assert len(sign_batch("P-256", key, Exporter(capsules))) == 1
    with pytest.raises(secant.InvalidArgument, match="^digests: .*already released"):
        sign_batch("P-256", key, Exporter(capsules))

    offsets = bytearray(struct.pack("=3i", 0, 1, 2))
    array = pa.Array.from_buffers(
        pa.binary(), 2, [None, pa.py_buffer(offsets), pa.py_buffer(b"ab")]
    )
    offsets[4:8] = struct.pack("=i", -1)
    with pytest.raises(secant.InvalidArgument, match="^digests: .*malformed"):
        sign_batch("P-256", key, array)


@pytest.mark.parametrize(
    "column",
    [
        pa.array(["text"]),
        pl.Series(["text"]),
        pa.array([1]),
        pa.array([b"d"]).dictionary_encode(),
        pa.table({"digest": [b"d"]}),
    ],
)
def test_other_arrow_types_are_refused(public, column):
    with pytest.raises(TypeError, match="^digests: expected an Arrow column of a binary type"):
        verify_batch("P-256", public, column, [b""])
