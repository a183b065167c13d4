import hashlib
import os
import signal

import dask
import dask.dataframe as dd
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from distributed import Client, LocalCluster

import secant
import secant.dask

CURVE = "secp192k1"


def readings(ids):
    """Every seventh signature is another row's, and every eleventh digest is null."""
    keys = [secant.SecretKey.from_int(CURVE, 1 + row % 50) for row in ids]
    digests = [hashlib.sha256(b"%d" % row).digest() for row in ids]
    signatures = secant.sign_batch(CURVE, keys, digests)
    return pa.table(
        {
            "id": list(ids),
            "key": [key.public_key().to_bytes() for key in keys],
            "digest": [None if row % 11 == 0 else digests[at] for at, row in enumerate(ids)],
            "signature": [signatures[at - (row % 7 == 0)] for at, row in enumerate(ids)],
        }
    )


def verdicts(ids):
    return [None if row % 11 == 0 else row % 7 != 0 for row in ids]


@pytest.fixture
def frame():
    table = readings(range(40)).to_pandas(types_mapper=pd.ArrowDtype)
    return dd.from_pandas(table, npartitions=3)


def test_parquet_to_parquet_survives_a_killed_worker(tmp_path):
    parts, rows = 12, 300
    source, log, killed = tmp_path / "in", tmp_path / "log", tmp_path / "killed"
    source.mkdir()
    log.mkdir()
    for part in range(parts):
        pq.write_table(readings(range(part * rows, (part + 1) * rows)), source / f"{part}.parquet")

    def die_midway(partition):
        """Once, a worker dies with verdicts that it has not written."""
        (log / f"{partition['id'].iloc[0]}-{os.getpid()}").touch()
        if len(os.listdir(log)) >= parts // 2:
            try:
                killed.mkdir()
            except FileExistsError:
                return partition
            os.kill(os.getpid(), signal.SIGKILL)
        return partition

    with (
        LocalCluster(
            n_workers=2,
            threads_per_worker=1,
            processes=True,
            host="127.0.0.1",
            dashboard_address="127.0.0.1:0",
            scheduler_kwargs={"dashboard": False},
            local_directory=tmp_path / "scratch",
        ) as cluster,
        Client(cluster) as client,
    ):
        client.wait_for_workers(2)
        assert len(set(client.run(os.getpid).values()) - {os.getpid()}) == 2
        judged = secant.dask.verify(dd.read_parquet(source), CURVE)
        judged.map_partitions(die_midway, meta=judged._meta).to_parquet(tmp_path / "out")

    assert killed.exists()
    assert len(os.listdir(log)) > parts, "a partition was verified again"
    result = pq.read_table(tmp_path / "out").sort_by("id")
    assert result["id"].to_pylist() == list(range(parts * rows))
    assert result["key"].type == pa.binary()
    assert result["valid"].to_pylist() == verdicts(range(parts * rows))


@pytest.mark.parametrize(
    "dtype",
    [
        object,
        "category",
        pd.ArrowDtype(pa.large_binary()),
        pd.ArrowDtype(pa.dictionary(pa.int32(), pa.binary())),
    ],
    ids=str,
)
def test_each_type_of_column(dtype):
    table = readings(range(40)).to_pandas().astype({"key": dtype, "digest": dtype})
    table.index = [row // 2 for row in range(40)]
    with dask.config.set({"dataframe.convert-string": False}):
        frame = dd.from_pandas(table.rename(columns={"digest": "hash"}), npartitions=3)
        judged = secant.dask.verify(frame, CURVE, digest="hash", output="ok")
        result = judged.compute(scheduler="sync")
    assert judged.dtypes["ok"] == result.dtypes["ok"] == "boolean"
    assert pa.array(result["ok"]).to_pylist() == verdicts(range(40))
    assert "ok" not in frame.compute(scheduler="sync")


def test_one_key_and_empty_partitions(frame):
    key = secant.SecretKey.from_int(CURVE, 2).public_key()
    judged = secant.dask.verify(frame[frame["id"] < 3].drop(columns="key"), key.curve, key=key)
    assert pa.array(judged["valid"].compute()).to_pylist() == [None, True, False]


def test_arguments_are_checked_before_anything_runs(frame):
    for kind, argument, options in (
        (TypeError, "frame", {"frame": frame.compute()}),
        (TypeError, "key", {"key": b"\x04"}),
        (TypeError, "digest", {"frame": frame.assign(digest=frame["id"].astype("string"))}),
        (TypeError, "digest", {"digest": "id"}),
        (secant.InvalidCurve, "curve", {"curve": "P-257"}),
        (secant.InvalidArgument, "signature", {"signature": "absent"}),
        (secant.InvalidArgument, "format", {"format": "pem"}),
        (secant.InvalidArgument, "output", {"output": "id"}),
    ):
        with pytest.raises(kind, match=f"^{argument}s?: "):
            secant.dask.verify(**{"frame": frame, "curve": CURVE, **options})
