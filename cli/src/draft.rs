//! Writes a command's output file whole or not at all.

use std::io::{BufWriter, Write};
use std::path::Path;

use anyhow::Context;
use flate2::Compression;
use flate2::write::GzEncoder;
use tempfile::NamedTempFile;

/// A file on its way to disk. It is opened before the work, so that a bad path is reported
/// at once, and it replaces an older file only when it is whole.
pub(crate) struct Draft<'a> {
    path: &'a Path,
    file: NamedTempFile,
}

impl<'a> Draft<'a> {
    pub(crate) fn begin(path: &'a Path) -> anyhow::Result<Self> {
        let open = || {
            anyhow::ensure!(!path.exists() || path.is_file(), "it is not a regular file");
            let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty());
            let folder = folder.unwrap_or(Path::new("."));
            anyhow::ensure!(folder.is_dir(), "there is no folder {}", folder.display());
            // Made like any other file, so that it gets the usual permissions.
            Ok(tempfile::Builder::new().make_in(folder, |name| std::fs::File::create_new(name))?)
        };
        Ok(Self { path, file: open().with_context(|| format!("cannot write {}", path.display()))? })
    }

    /// A name that ends in `.gz` gets compressed content.
    pub(crate) fn finish(
        self,
        write: impl FnOnce(&mut dyn Write) -> anyhow::Result<()>,
    ) -> anyhow::Result<()> {
        let Self { path, file } = self;
        let save = || -> anyhow::Result<()> {
            let mut out = BufWriter::new(file.as_file());
            if path.extension().is_some_and(|extension| extension == "gz") {
                let mut compressed = GzEncoder::new(&mut out, Compression::default());
                write(&mut compressed)?;
                compressed.finish()?;
            } else {
                write(&mut out)?;
            }
            out.into_inner().map_err(|error| error.into_error())?;
            file.persist(path)?;
            Ok(())
        };
        save().with_context(|| format!("cannot write {}", path.display()))
    }
}
