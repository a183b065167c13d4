//! Reading a column of byte strings in place.
//!
//! The interface does not state the lengths of most buffers, so every consumer must trust the
//! producer to follow the format. What can be checked is checked.

use std::{ffi::CStr, mem, slice};

use pyo3::{exceptions::PyTypeError, prelude::*, types::PyCapsule};

use super::abi::{Array, Schema, Stream};
use crate::{
    Any,
    error::{invalid, wrong_type},
};

/// The bytes in a view, and the most that it holds in itself.
const VIEW_LEN: usize = 16;
const INLINE_LEN: usize = 12;

#[derive(Clone, Copy)]
enum Layout {
    /// What pyarrow infers for a column with no values.
    Null,
    Offsets32,
    Offsets64,
    Fixed(usize),
    Views,
}

/// An array or a chunked array, kept alive.
pub struct Chunks {
    layout: Layout,
    /// Each has at least one row, and comes with the number of rows before it.
    chunks: Vec<(usize, Array)>,
    len: usize,
}

impl Chunks {
    /// `None` if the value does not speak Arrow.
    pub fn import(argument: &str, value: &Any) -> PyResult<Option<Self>> {
        if value.hasattr("__arrow_c_array__")? {
            let (schema, array): (Any, Any) = value.call_method0("__arrow_c_array__")?.extract()?;
            // SAFETY: the interface gives each of these names to that structure.
            let (schema, array) = unsafe {
                (
                    take::<Schema>(argument, &schema, c"arrow_schema")?,
                    take::<Array>(argument, &array, c"arrow_array")?,
                )
            };
            let mut chunks = Self::new(argument, &schema)?;
            chunks.push(argument, array)?;
            Ok(Some(chunks))
        } else if value.hasattr("__arrow_c_stream__")? {
            let capsule = value.call_method0("__arrow_c_stream__")?;
            // SAFETY: the interface gives this name to that structure.
            let stream = unsafe { take(argument, &capsule, c"arrow_array_stream") }?;
            Self::drain(value.py(), argument, stream).map(Some)
        } else {
            Ok(None)
        }
    }

    fn drain(py: Python, argument: &str, mut stream: Stream) -> PyResult<Self> {
        let (Some(_), Some(get_schema), Some(get_next)) =
            (stream.release, stream.get_schema, stream.get_next)
        else {
            return Err(malformed(argument));
        };
        let mut schema = Schema::default();
        // SAFETY: the stream is live, and `schema` holds nothing that could leak.
        if unsafe { get_schema(&mut stream, &mut schema) } != 0 {
            return Err(stream_failure(argument, &mut stream));
        }
        let mut chunks = Self::new(argument, &schema)?;
        loop {
            let mut array = Array::default();
            // SAFETY: the stream is live and has not failed, and `array` holds nothing.
            if py.detach(|| unsafe { get_next(&mut stream, &mut array) }) != 0 {
                return Err(stream_failure(argument, &mut stream));
            }
            if array.release.is_none() {
                return Ok(chunks);
            }
            chunks.push(argument, array)?;
            py.check_signals()?;
        }
    }

    fn new(argument: &str, schema: &Schema) -> PyResult<Self> {
        if schema.release.is_none() || schema.format.is_null() {
            return Err(malformed(argument));
        }
        // SAFETY: the format of a live schema is a C string.
        let format = unsafe { CStr::from_ptr(schema.format) }.to_string_lossy();
        let refusal = |found: &str| {
            let wanted = "expected an Arrow column of a binary type";
            Err(PyTypeError::new_err(format!(
                "{argument}: {wanted}, not {found}"
            )))
        };
        let layout = match &*format {
            _ if !schema.dictionary.is_null() => return refusal("a dictionary; cast it to binary"),
            // SAFETY: the schema is live.
            _ if unsafe { is_extension(schema) } => {
                return refusal(
                    "an extension type; give its storage, if those are the bytes you mean",
                );
            }
            "n" => Layout::Null,
            "z" => Layout::Offsets32,
            "Z" => Layout::Offsets64,
            "vz" => Layout::Views,
            "u" | "U" | "vu" => return refusal("strings"),
            "+s" => return refusal("a table or a struct"),
            other => match other.strip_prefix("w:").map(str::parse) {
                Some(Ok(width)) => Layout::Fixed(width),
                _ => return refusal(&format!("one of the format {other:?}")),
            },
        };
        Ok(Self {
            layout,
            chunks: Vec::new(),
            len: 0,
        })
    }

    fn push(&mut self, argument: &str, array: Array) -> PyResult<()> {
        let has_buffers = match self.layout {
            Layout::Null => true,
            _ if array.buffers.is_null() => false,
            Layout::Offsets32 | Layout::Offsets64 => array.n_buffers == 3,
            Layout::Fixed(_) => array.n_buffers == 2,
            Layout::Views => array.n_buffers >= 3,
        };
        let is_sound = array.release.is_some() && has_buffers && array.offset >= 0;
        let len = usize::try_from(array.length).ok().filter(|_| is_sound);
        let end = len.and_then(|len| self.len.checked_add(len));
        let end = end.ok_or_else(|| malformed(argument))?;
        if end > self.len {
            self.chunks.push((self.len, array));
            self.len = end;
        }
        Ok(())
    }

    pub fn len(&self) -> usize {
        self.len
    }

    /// The bytes of a row, or `None` if it is null.
    pub fn get(&self, argument: &str, row: usize) -> PyResult<Option<&[u8]>> {
        assert!(row < self.len, "columns are as long as their batch");
        let (start, array) = &self.chunks[self.chunks.partition_point(|chunk| chunk.0 <= row) - 1];
        let slot = array.offset as usize + (row - start);
        // SAFETY: `push` has checked the array against the layout, and the slot is one of its rows.
        unsafe { read(self.layout, array, slot) }.ok_or_else(|| malformed(argument))
    }
}

/// Whether the type gives its bytes a meaning of its own, such as a pickle or an address.
///
/// # Safety
/// The schema must be live.
unsafe fn is_extension(schema: &Schema) -> bool {
    let mut next = schema.metadata.cast::<u8>();
    if next.is_null() {
        return false;
    }
    // SAFETY: by the format, metadata is a count of pairs, then each key and each value after its
    // length. The numbers have 32 bits, and need not be aligned.
    unsafe {
        let number =
            |at: *const u8| usize::try_from(at.cast::<i32>().read_unaligned()).unwrap_or(0);
        let pairs = number(next);
        next = next.add(4);
        let mut text = || {
            let text = slice::from_raw_parts(next.add(4), number(next));
            next = text.as_ptr_range().end;
            text
        };
        (0..pairs).any(|_| (text(), text()).0 == b"ARROW:extension:name")
    }
}

/// `None` if the array breaks the format.
///
/// # Safety
/// The array must be live and have the buffers of `layout`, and `slot` must be within them.
unsafe fn read(layout: Layout, array: &Array, slot: usize) -> Option<Option<&[u8]>> {
    // SAFETY: by the format, the first buffer has a bit for each slot, unless it is null; the second
    // has a value, a view or an offset for each, and one more offset; offsets lie within the third;
    // and the last buffer of views has the length of each one between. Nothing need be aligned.
    unsafe {
        let buffer =
            |index: usize| Some(*array.buffers.add(index)).filter(|start| !start.is_null());
        let int32 = |start: *const u8, index: usize| {
            usize::try_from(start.cast::<i32>().add(index).read_unaligned()).ok()
        };
        let int64 = |start: *const u8, index: usize| {
            usize::try_from(start.cast::<i64>().add(index).read_unaligned()).ok()
        };
        // A buffer with no bytes may be null.
        let bytes = |index, start: usize, end: usize| match end.checked_sub(start)? {
            0 => Some(&[][..]),
            len => Some(slice::from_raw_parts(buffer(index)?.add(start), len)),
        };
        let is_null = || buffer(0).is_some_and(|bits| *bits.add(slot / 8) >> (slot % 8) & 1 == 0);
        match layout {
            Layout::Null => return Some(None),
            _ if array.null_count != 0 && is_null() => return Some(None),
            Layout::Offsets32 => bytes(2, int32(buffer(1)?, slot)?, int32(buffer(1)?, slot + 1)?),
            Layout::Offsets64 => bytes(2, int64(buffer(1)?, slot)?, int64(buffer(1)?, slot + 1)?),
            Layout::Fixed(width) => bytes(1, slot * width, (slot + 1) * width),
            Layout::Views => {
                // Four 32-bit fields: the length, a prefix, the buffer and the offset.
                let view = buffer(1)?.add(slot * VIEW_LEN);
                let len = int32(view, 0)?;
                if len <= INLINE_LEN {
                    return Some(Some(slice::from_raw_parts(view.add(4), len)));
                }
                let (index, start) = (int32(view, 2)?, int32(view, 3)?);
                let last = array.n_buffers as usize - 1;
                if 2 + index >= last || start + len > int64(buffer(last)?, index)? {
                    return None;
                }
                bytes(2 + index, start, start + len)
            }
        }
        .map(Some)
    }
}

/// Moves a structure out of its capsule, and leaves a released one there.
///
/// # Safety
/// A capsule of this name must hold a `T`.
unsafe fn take<T: Default>(argument: &str, capsule: &Any, name: &CStr) -> PyResult<T> {
    let refusal = || {
        wrong_type(
            argument,
            &format!("an Arrow export in a capsule {name:?}"),
            capsule,
        )
    };
    let capsule = capsule.cast::<PyCapsule>().map_err(|_| refusal())?;
    let pointer = capsule.pointer_checked(Some(name)).map_err(|_| refusal())?;
    // SAFETY: the capsule is alive and holds a `T`, which nothing else touches while we are attached.
    Ok(mem::take(unsafe { pointer.cast::<T>().as_mut() }))
}

fn malformed(argument: &str) -> PyErr {
    invalid(argument, "the Arrow data is malformed or already released")
}

fn stream_failure(argument: &str, stream: &mut Stream) -> PyErr {
    // SAFETY: the stream's last call failed, so this gives null or a C string that lasts until the next.
    let reason = unsafe {
        let reason = stream.get_last_error.map(|get| get(stream));
        let reason = reason.filter(|reason| !reason.is_null());
        reason.map_or(c"no reason given", |reason| CStr::from_ptr(reason))
    };
    invalid(argument, format!("the Arrow stream failed: {reason:?}"))
}
