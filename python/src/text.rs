//! Inputs as Python holds them.

use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::pybacked::{PyBackedBytes, PyBackedStr};
use pyo3::types::{PyBytes, PyMemoryView, PyString};

/// The bytes of an input, which any thread may read without the GIL. Those of a `bytes` or of an
/// ASCII `str` are not copied.
pub enum Text {
    Str(PyBackedStr),
    Bytes(PyBackedBytes),
}

impl AsRef<[u8]> for Text {
    fn as_ref(&self) -> &[u8] {
        match self {
            Self::Str(text) => text.as_bytes(),
            Self::Bytes(bytes) => bytes,
        }
    }
}

impl FromPyObject<'_, '_> for Text {
    type Error = PyErr;

    fn extract(object: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        if let Ok(text) = object.cast::<PyString>() {
            // A lone surrogate has no UTF-8. The parser gets a U+FFFD, and says where it is.
            let replaced = || PyString::new(object.py(), &text.to_string_lossy()).try_into();
            return text.to_owned().try_into().or_else(|_| replaced()).map(Self::Str);
        }
        if object.is_instance_of::<PyMemoryView>() {
            let bytes = object.call_method0("tobytes")?.cast_into::<PyBytes>()?;
            return Ok(Self::Bytes(bytes.into()));
        }
        if let Ok(bytes) = object.extract() {
            return Ok(Self::Bytes(bytes));
        }
        let hint = if object.hasattr("read_bytes")? {
            "; pass `path.read_bytes()`"
        } else if object.hasattr("read")? {
            "; pass `file.read()`"
        } else {
            ""
        };
        let found = object.get_type().name()?;
        Err(PyTypeError::new_err(format!("found {found}; expected an input as str or bytes{hint}")))
    }
}
