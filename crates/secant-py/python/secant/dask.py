"""Verification of a partitioned frame with Dask. It needs the extra `secant[dask]`."""

from typing import TYPE_CHECKING, Any

import secant

try:
    import dask.dataframe as dd
    import pandas as pd
    import pyarrow as pa
except ImportError as _error:
    raise ImportError(
        f"secant.dask needs the extra secant[dask]: {_error}", name=_error.name
    ) from _error

if TYPE_CHECKING:
    from secant._native import _SignatureFormat

__all__ = ["verify"]


def verify(
    frame: dd.DataFrame,
    curve: secant.Curve | str,
    *,
    key: str | secant.PublicKey = "key",
    digest: str = "digest",
    signature: str = "signature",
    format: "_SignatureFormat" = "der",
    low_s: bool = False,
    output: str = "valid",
) -> dd.DataFrame:
    """Gives `frame` with the verdicts of `secant.verify_batch` in a new column, `output`.

    `key`, `digest` and `signature` name columns of bytes; `key` may instead be one PublicKey for
    every row. A verdict is a nullable boolean, null where any of the row's three values is.
    If those columns hold Python objects, they get Arrow's binary type, which Dask can write to
    Parquet. Nothing is computed until the result is, but the arguments are checked at once.
    """
    if not isinstance(frame, dd.DataFrame):
        raise TypeError(f"frame: expected a Dask DataFrame, not {type(frame).__name__}")
    sources = {"key": key, "digest": digest, "signature": signature}
    for argument, source in sources.items():
        if not (argument == "key" and isinstance(source, secant.PublicKey)):
            _check_column(frame, argument, source)
    _check_name("output", output)
    if output in frame.columns:
        raise secant.InvalidArgument(f"output: the frame already has a column {output!r}")

    options = {"curve": secant.Curve(curve), "format": format, "low_s": low_s}
    # A run on no rows gives the result's type, and checks the options.
    meta = _with_verdicts(frame._meta, sources, options, output)
    return frame.map_partitions(_with_verdicts, sources, options, output, meta=meta)


def _check_name(argument: str, name: object) -> None:
    if not isinstance(name, str):
        raise TypeError(f"{argument}: expected a column's name, not {type(name).__name__}")


def _check_column(frame: dd.DataFrame, argument: str, name: object) -> None:
    _check_name(argument, name)
    count = list(frame.columns).count(name)
    if count != 1:
        raise secant.InvalidArgument(f"{argument}: the frame has {count} columns named {name!r}")
    if isinstance(frame.dtypes[name], pd.StringDtype):
        raise TypeError(
            f"{argument}: the column {name!r} holds strings, not bytes. Dask turns a column of"
            " objects into strings unless its setting dataframe.convert-string is False"
        )


def _with_verdicts(
    partition: pd.DataFrame,
    sources: dict[str, str | secant.PublicKey],
    options: dict[str, Any],
    output: str,
) -> pd.DataFrame:
    """A pure function of the partition, so Dask may run it again after losing a worker."""
    keys, digests, signatures = (
        _as_column(partition[source]) if isinstance(source, str) else source
        for source in sources.values()
    )
    columns: dict[str, Any] = {"keys": keys, "digests": digests, "signatures": signatures}
    verdicts = pa.array(secant.verify_batch(**columns, **options), pa.bool_())
    result = partition.copy(deep=False)
    for source in sources.values():
        if isinstance(source, str) and partition.dtypes[source] == "object":
            array = pa.array(partition[source], pa.binary(), from_pandas=True)
            result[source] = pd.arrays.ArrowExtensionArray(array)
    result[output] = pd.BooleanDtype().__from_arrow__(verdicts)
    return result


def _as_column(column: pd.Series) -> list[Any] | pa.Array | pa.ChunkedArray | pd.Series:
    if isinstance(column.dtype, pd.ArrowDtype):
        array = pa.array(column)
        return array.cast(array.type.value_type) if pa.types.is_dictionary(array.type) else array
    if column.dtype.kind == "S":
        # `verify_batch` refuses NumPy's byte strings. As objects they would lose their last zeros.
        return column
    # Python's bytes are read where they are. pyarrow would copy them, and encode any str among them.
    return list(column.astype(object).where(column.notna(), None))
