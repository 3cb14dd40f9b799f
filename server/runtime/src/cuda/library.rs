//! Calls into a library that is opened at run time, and may be too old to have a function.

/// Declares C functions that return a status. `$library` finds the library, and `$check` makes a `Result` of a status.
macro_rules! functions {
    ($library:path, $check:path; $(fn $name:ident($($argument:ident: $type:ty),* $(,)?);)*) => {$(
        #[allow(non_snake_case, clippy::too_many_arguments)]
        pub unsafe fn $name($($argument: $type),*) -> crate::fault::Result<()> {
            static FUNCTION: std::sync::OnceLock<Option<unsafe extern "C" fn($($type),*) -> i32>> =
                std::sync::OnceLock::new();
            let (library, name) = ($library()?, stringify!($name));
            let function = FUNCTION.get_or_init(|| library.find(name)).ok_or_else(|| library.lacks(name))?;
            // SAFETY: the signature is the header's, and the caller vouches for the arguments.
            $check(name, unsafe { function($($argument),*) })
        }
    )*};
}

pub(super) use functions;

use crate::fault::{Fault, Result};

pub struct Library {
    handle: libloading::Library,
    title: &'static str,
}

impl Library {
    pub fn open(
        title: &'static str,
        file: impl AsRef<std::ffi::OsStr>,
    ) -> std::result::Result<Self, libloading::Error> {
        // SAFETY: NVIDIA's libraries are made to be loaded at any time.
        Ok(Self { handle: unsafe { libloading::Library::new(file.as_ref()) }?, title })
    }

    /// `F` must be a function pointer; calling it is what is unsafe.
    pub fn find<F: Copy>(&self, name: &str) -> Option<F> {
        // SAFETY: the library is never closed.
        unsafe { self.handle.get::<F>(name.as_bytes()) }.ok().map(|symbol| *symbol)
    }

    pub fn lacks(&self, name: &str) -> Fault {
        format!("this version of {} has no {name}", self.title).into()
    }

    pub fn require(&self, name: &str) -> Result<()> {
        self.find::<unsafe extern "C" fn()>(name).map(drop).ok_or_else(|| self.lacks(name))
    }
}

/// The value that `call` writes through its pointer.
pub fn output<T: Default>(call: impl FnOnce(*mut T) -> Result<()>) -> Result<T> {
    let mut value = T::default();
    call(&raw mut value).map(|()| value)
}
