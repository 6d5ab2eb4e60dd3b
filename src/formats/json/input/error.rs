use crate::record::diagnostic::Code;

/// Why a document is no record.
pub(super) struct DocumentError {
    pub code: Code,
    pub message: String,
    pub at: usize,
}

impl From<String> for DocumentError {
    fn from(message: String) -> DocumentError {
        DocumentError { code: Code::BadJson, message, at: 0 }
    }
}
