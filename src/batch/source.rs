//! An input that a worker reads for itself.

use std::borrow::Cow;

use crate::{Error, Input};

/// An input of a [`Stream`](crate::Stream). Anything that is `AsRef<[u8]>` is one. Implement it
/// yourself to have the workers do the reading, or to carry a name along.
///
/// ```
/// use std::borrow::Cow;
/// use amphibox::{Error, Input, Solver, Source};
///
/// struct Measured {
///     text: &'static str,
///     width: Option<usize>,
/// }
///
/// impl Source for Measured {
///     fn load(&mut self) -> Result<Cow<'_, [u8]>, Error> {
///         Ok(self.text.as_bytes().into())
///     }
///
///     fn on_parsed(&mut self, input: &Input) {
///         if let Input::Warehouse(warehouse) = input {
///             self.width = Some(warehouse.board().width());
///         }
///     }
/// }
///
/// let mut stream = Solver::new().stream([Measured { text: "#@O.#\n\n>\n", width: None }]);
/// assert_eq!(stream.next().unwrap().0.width, Some(5));
/// ```
pub trait Source: Send + 'static {
    /// The input's bytes. It is called once, on a worker thread.
    ///
    /// # Errors
    ///
    /// An error becomes this input's result. [`Error`] converts from [`std::io::Error`].
    fn load(&mut self) -> Result<Cow<'_, [u8]>, Error>;

    /// Shows the source what its bytes held, if that is a valid puzzle. It is called after
    /// [`load`](Self::load), on the same thread, so work that is done here runs in parallel too.
    fn on_parsed(&mut self, _input: &Input) {}

    /// The bytes that this value holds while it waits.
    #[doc(hidden)]
    fn held_bytes(&self) -> usize {
        0
    }
}

impl<T: AsRef<[u8]> + Send + 'static> Source for T {
    fn load(&mut self) -> Result<Cow<'_, [u8]>, Error> {
        Ok(Cow::Borrowed((*self).as_ref()))
    }

    fn held_bytes(&self) -> usize {
        self.as_ref().len()
    }
}
