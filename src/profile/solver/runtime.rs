//! What a solver runs on, which decides what can be expected of it.

/// The language of a solver. The same code takes longer in some than in others.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(Serialize), serde(rename_all = "kebab-case"))]
#[non_exhaustive]
pub enum Language {
    /// Machine code, such as that of Rust, C or Go.
    #[default]
    Compiled,
    /// Python.
    Python,
    /// JavaScript.
    Javascript,
    /// Any other. No cost is then called high for it, since it may be the language's.
    Unknown,
}

impl Language {
    /// Whether it is Python or JavaScript, whose interpreters hide what the processor does.
    pub(super) fn is_script(self) -> bool {
        matches!(self, Self::Python | Self::Javascript)
    }

    /// About how many times as long as in Rust a lean loop takes. `docs/profile.md` has the method.
    pub(super) fn slowness(self) -> Option<f64> {
        match self {
            Self::Compiled => Some(1.0),
            Self::Python | Self::Javascript => Some(20.0),
            Self::Unknown => None,
        }
    }
}

/// What a solver's time holds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(Serialize), serde(rename_all = "kebab-case"))]
#[non_exhaustive]
pub enum Launch {
    /// A call of a function, in a process that is running already.
    #[default]
    Function,
    /// A whole run of a program, which solves all its parts.
    Program,
    /// A whole run of a program for each part that is asked for.
    ProgramPerPart,
}

/// The seconds that are no fault to spend on an input before its first move or state.
pub(super) fn fair_start(language: Language, launch: Launch) -> f64 {
    let process = match language {
        Language::Compiled => 0.02,
        Language::Python | Language::Javascript => 0.2,
        Language::Unknown => 1.0,
    };
    let processes = match launch {
        Launch::Function => 0.0,
        Launch::Program => 1.0,
        Launch::ProgramPerPart => 2.0,
    };
    processes * process + 1e-3 * language.slowness().unwrap_or(100.0)
}
