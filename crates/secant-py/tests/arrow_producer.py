"""A producer for Arrow's C data interface that takes every liberty which the format allows.

Each buffer ends at a page that cannot be read, and is overwritten when its array is released.
"""

import ctypes as c
import itertools
import mmap
import struct
from dataclasses import dataclass, field

NUMBERS = dict(zip("cCsSiIlLfg", "bBhHiIqQfd", strict=True))
OFFSETS = {"z": "i", "u": "i", "Z": "q", "U": "q"}
ROOM = 16 * mmap.PAGESIZE


@dataclass
class Type:
    format: str
    name: str = ""
    metadata: dict | None = None
    children: list = field(default_factory=list)
    dictionary: "Type | None" = None


@dataclass
class Data:
    length: int
    null_count: int
    offset: int
    buffers: list
    children: list = field(default_factory=list)
    dictionary: "Data | None" = None


def encode(chance, kind, rows):
    """The rows stand after some that are sliced off. A table's row is a tuple, and a null is None."""
    offset = chance.choice([0, 0, 1, 7, 8, chance.randrange(20)]) if rows else 0
    slots = chance.choices([*rows, None], k=offset) + rows
    nulls = rows.count(None)
    data = Data(len(rows), chance.choice([nulls, -1]), offset, [])
    if kind.format == "n":
        data.null_count = nulls
        return data
    bits = sum((slot is not None) << place for place, slot in enumerate(slots))
    bits |= chance.getrandbits(8) << len(slots)
    validity = bits.to_bytes(len(slots) // 8 + 2, "little")[: -(-len(slots) // 8)]
    if nulls == 0 and chance.random() < 0.5:
        data.null_count, validity = 0, None
    data.buffers = [validity]

    if kind.format == "+s":
        # Under a null, and past the end, a column may hold what looks like a row.
        spare = [row for row in rows if row] or [(None,) * len(kind.children)]
        slots = [slot or chance.choice(spare) for slot in slots + [None] * chance.randrange(2)]
        for place, child in enumerate(kind.children):
            data.children.append(encode(chance, child, [slot[place] for slot in slots]))
    elif kind.dictionary:
        values = list(dict.fromkeys([*slots, None]))
        values = chance.sample(values, len(values))
        data.dictionary = encode(chance, kind.dictionary, values)
        # A row that is null by its bit may have any index. Any other may point at a null.
        places = [chance.randrange(128) if s is None else values.index(s) for s in slots]
        if validity is None or chance.random() < 0.3:
            places = [values.index(slot) for slot in slots]
            data.null_count, data.buffers = 0, [None]
        data.buffers += value_buffers(chance, kind.format, places)
    else:
        data.buffers += value_buffers(chance, kind.format, slots)
    return data


def value_buffers(chance, format, slots):
    if format in NUMBERS:
        numbers = [chance.randrange(128) if slot is None else slot for slot in slots]
        return [struct.pack(f"={len(slots)}{NUMBERS[format]}", *numbers)]
    if format.startswith("w:"):
        width = int(format[2:])
        return [b"".join(chance.randbytes(width) if slot is None else slot for slot in slots)]
    slots = [b"?" * chance.randrange(20) if slot is None else slot for slot in slots]
    if format in OFFSETS:
        unused = b"?" * chance.choice([0, 3])
        ends = itertools.accumulate(map(len, slots), initial=len(unused))
        return [struct.pack(f"={len(slots) + 1}{OFFSETS[format]}", *ends), unused + b"".join(slots)]
    assert format in ("vz", "vu")
    is_needed = any(len(slot) > 12 for slot in slots)
    heaps, views = [b""] * chance.randint(is_needed, 3), b""
    for slot in slots:
        if len(slot) <= 12:
            views += struct.pack("=i12s", len(slot), slot)
            continue
        # Views may share their bytes.
        heap = chance.randrange(len(heaps))
        heaps[heap] += b"" if slot in heaps[heap] else b"?" * chance.randrange(3) + slot
        views += struct.pack("=i4sii", len(slot), slot, heap, heaps[heap].index(slot))
    return [views, *heaps, struct.pack(f"={len(heaps)}q", *map(len, heaps))]


def structure(pointers_first="", numbers="", pointers=""):
    groups = (pointers_first, c.c_char_p), (numbers, c.c_int64), (pointers, c.c_void_p)
    fields = [(name, kind) for names, kind in groups for name in names.split()]
    return type("Structure", (c.Structure,), {"_fields_": fields})


LAST = "children dictionary release private_data"
Schema = structure("format name metadata", "flags n_children", LAST)
Array = structure("", "length null_count offset n_buffers n_children", f"buffers {LAST}")
Stream = structure(pointers="get_schema get_next get_last_error release private_data")

new_capsule = c.PYFUNCTYPE(c.py_object, c.c_void_p, c.c_char_p, c.c_void_p)(
    ("PyCapsule_New", c.pythonapi)
)
free_ends = []


def fenced_end():
    """The address of a page that cannot be read, with ROOM bytes before it."""
    if free_ends:
        return free_ends.pop()
    pages = mmap.mmap(-1, ROOM + mmap.PAGESIZE)
    # Python would unmap them.
    c.pythonapi.Py_IncRef(c.py_object(pages))
    end = c.addressof(c.c_char.from_buffer(pages)) + ROOM
    assert c.CDLL(None).mprotect(c.c_void_p(end), c.c_size_t(mmap.PAGESIZE), 0) == 0
    return end


class Producer:
    """`unreleased` ends at 0 if the consumer releases each structure once."""

    def __init__(self, chance, kind, chunks):
        self.chance, self.kind, self.chunks = chance, kind, chunks
        self.kept, self.unreleased = [], 0

    def address(self, value):
        self.kept.append(value)
        return c.addressof(value)

    def pointers(self, addresses):
        return self.address((c.c_void_p * len(addresses))(*addresses))

    def callback(self, function, result, count):
        self.kept.append(c.CFUNCTYPE(result, *[c.c_void_p] * count)(function))
        return c.cast(self.kept[-1], c.c_void_p).value

    def owning(self, value, buffers=()):
        def release(address):
            type(value).from_address(address).release = None
            self.unreleased -= 1
            for start, end in buffers:
                c.memset(start, 0xFF, end - start)
                free_ends.append(end)

        self.unreleased += 1
        value.release = self.callback(release, None, 1)
        return value

    def link(self, value, source, build):
        """Only a parent may release its children, so that counts against a consumer which does."""

        def child(each):
            made = self.owning(build(each))
            self.unreleased -= 1
            return self.address(made)

        value.n_children = len(source.children)
        value.children = self.pointers([*map(child, source.children)]) if source.children else None
        value.dictionary = source.dictionary and child(source.dictionary)
        self.kept.append(value)
        return value

    def schema(self, kind):
        schema = Schema(kind.format.encode(), kind.name.encode() or None, flags=2)
        if kind.metadata is not None:
            texts = itertools.chain(*kind.metadata.items())
            pairs = b"".join(struct.pack("=i", len(text)) + text for text in texts)
            schema.metadata = struct.pack("=i", len(kind.metadata)) + pairs
        return self.link(schema, kind, self.schema)

    def array(self, data):
        spans = []

        def place(buffer):
            if buffer is None or (not buffer and self.chance.random() < 0.5):
                return None
            assert len(buffer) <= ROOM
            end = fenced_end()
            spans.append((end - len(buffer), end))
            return c.memmove(end - len(buffer), buffer, len(buffer))

        def build(data):
            array = Array(data.length, data.null_count, data.offset, len(data.buffers))
            array.buffers = self.pointers([*map(place, data.buffers)]) if data.buffers else None
            return self.link(array, data, build)

        return self.owning(build(data), spans)

    def capsule(self, value, name):
        self.kept.append(name)
        return new_capsule(self.address(value), name, None)


class ArrayProducer(Producer):
    def __arrow_c_array__(self, requested_schema=None):
        [data] = self.chunks
        schema = self.capsule(self.owning(self.schema(self.kind)), b"arrow_schema")
        return schema, self.capsule(self.array(data), b"arrow_array")


class StreamProducer(Producer):
    """A chunk that is None stands for a failure."""

    def __arrow_c_stream__(self, requested_schema=None):
        chunks = list(self.chunks)
        reason = self.chance.choice([None, self.address(c.create_string_buffer(b"\xff gone"))])

        def give(out, value):
            c.memmove(out, c.addressof(value), c.sizeof(value))
            return 0

        def get_schema(_, out):
            return give(out, self.owning(self.schema(self.kind)))

        def get_next(_, out):
            if not chunks:
                return give(out, Array())
            data = chunks.pop(0)
            return give(out, self.array(data)) if data else 5

        getters = [self.callback(getter, c.c_int, 2) for getter in (get_schema, get_next)]
        stream = Stream(*getters, self.callback(lambda _: reason, c.c_void_p, 1))
        return self.capsule(self.owning(stream), b"arrow_array_stream")
