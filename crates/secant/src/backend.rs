//! Which implementation of the arithmetic runs.

use core::fmt;

use secant_engine::BackendError;

use crate::Error;

macro_rules! backends {
    ($($(#[$doc:meta])* $variant:ident = $name:literal, $package:ident, if $condition:meta;)*) => {
        /// An implementation of the arithmetic. Every back end gives the same bytes.
        ///
        /// ```
        /// println!("the arithmetic runs on {}", secant::Backend::active()?);
        /// # Ok::<(), secant::Error>(())
        /// ```
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum Backend {
            $($(#[$doc])* $variant,)*
        }

        impl Backend {
            /// Its name in `SECANT_BACKEND`.
            pub fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => $name,)*
                }
            }

            #[inline]
            fn of_engine(backend: secant_engine::Backend) -> Self {
                match backend {
                    $(secant_engine::Backend::$variant => Self::$variant,)*
                }
            }
        }
    };
}

secant_engine::with_backends!(backends);

impl Backend {
    /// The back end in use: the one that the environment variable `SECANT_BACKEND` names, or else
    /// the fastest that this CPU has. The variable is read once.
    ///
    /// # Errors
    ///
    /// If the variable names no back end, or one that cannot run here. Every constructor of a key
    /// then fails in the same way.
    #[inline]
    pub fn active() -> Result<Self, Error> {
        match secant_engine::Backend::active() {
            Ok(backend) => Ok(Self::of_engine(backend)),
            Err(BackendError::Unknown) => Err(Error::UnknownBackend),
            Err(BackendError::Unsupported(backend)) => {
                Err(Error::UnsupportedBackend(Self::of_engine(backend)))
            }
        }
    }
}

impl fmt::Display for Backend {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
