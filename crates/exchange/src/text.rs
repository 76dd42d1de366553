//! Reading a file's bytes, and turning them into text.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use encoding_rs::{Encoding, UTF_8};
use sandtable_model::limits::SOURCE_FILE_BYTES;

use crate::ImportError;

pub(crate) fn read(path: &Path) -> Result<Vec<u8>, ImportError> {
    let mut bytes = Vec::new();
    File::open(path)
        .and_then(|file| file.take(SOURCE_FILE_BYTES + 1).read_to_end(&mut bytes))
        .map_err(|cause| ImportError::Unreadable {
            path: path.to_owned(),
            cause,
        })?;
    if bytes.len() as u64 > SOURCE_FILE_BYTES {
        let limit = format!("{} MiB a file", SOURCE_FILE_BYTES >> 20);
        return Err(ImportError::past("the file's size", limit));
    }
    Ok(bytes)
}

pub(crate) fn decode(bytes: &[u8], label: Option<&str>) -> Result<String, ImportError> {
    let named = |label: &str| {
        Encoding::for_label(label.as_bytes())
            .ok_or_else(|| ImportError::UnknownEncoding(label.to_owned()))
    };
    let (text, encoding, is_damaged) = label.map_or(Ok(UTF_8), named)?.decode(bytes);
    let is_damage = |c| c == '\0' || (is_damaged && c == char::REPLACEMENT_CHARACTER);
    let Some(at) = text.find(is_damage) else {
        return Ok(text.into_owned());
    };
    let line = text[..at].matches('\n').count() + 1;
    // UTF-16 has a NUL beside every line break.
    if !is_damaged && !text.contains("\n\0") && !text.contains("\0\n") && text.contains('\n') {
        let stray = format_args!("line {line} has a NUL character, which is no part of any text");
        return Err(ImportError::content(stray));
    }
    Err(ImportError::Encoding {
        encoding: encoding.name(),
        line,
    })
}
