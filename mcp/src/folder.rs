//! The one folder under which a model may read and write.

use std::fs;
use std::path::{Component, Path, PathBuf};

use anyhow::{Context, bail, ensure};
use quaff_protocol::Scenario;

const LONGEST_PATH: usize = 1000;
/// Where files go for which the model names no place.
const OUTPUT: &str = "quaff-out";

#[derive(Clone)]
pub(crate) struct Folder {
    /// With no link in it.
    root: PathBuf,
}

/// A path that lies under the folder, with its links followed.
pub(crate) struct Inside {
    pub(crate) absolute: PathBuf,
    /// From the folder. It begins with a dot, so that it cannot pass for a flag, a name or a command.
    pub(crate) relative: String,
}

impl Folder {
    pub(crate) fn open(path: &Path) -> anyhow::Result<Self> {
        let root = path.canonicalize().with_context(|| format!("--dir {}", path.display()))?;
        ensure!(root.is_dir(), "--dir {} is not a folder", path.display());
        Ok(Self { root })
    }

    pub(crate) fn root(&self) -> &Path {
        &self.root
    }

    /// `field` is the argument that gave the path. The path need not exist.
    pub(crate) fn resolve(&self, field: &str, path: &str) -> anyhow::Result<Inside> {
        ensure!(!path.is_empty() && !path.contains('\0'), "{field}: {path:?} is not a path");
        ensure!(path.len() <= LONGEST_PATH, "{field}: a path has at most {LONGEST_PATH} bytes");
        let absolute = self.follow(Path::new(path));
        let below = absolute.as_ref().and_then(|it| it.strip_prefix(&self.root).ok()?.to_str());
        let Some((absolute, below)) = absolute.as_ref().zip(below) else {
            let root = self.root.display();
            bail!(
                "{field}: {path} is outside {root}, the only folder that this server may use (--dir)"
            );
        };
        // Reading a pipe or a device could take for ever.
        let is_ordinary = !absolute.exists() || absolute.is_file() || absolute.is_dir();
        ensure!(is_ordinary, "{field}: {path} is neither a file nor a folder");
        let relative = if below.is_empty() { ".".into() } else { format!("./{below}") };
        Ok(Inside { absolute: absolute.clone(), relative })
    }

    /// `None` for a link that leads nowhere, through which a file could be made anywhere.
    fn follow(&self, path: &Path) -> Option<PathBuf> {
        let mut real = self.root.clone();
        for component in path.components() {
            match component {
                Component::CurDir => {}
                Component::ParentDir => _ = real.pop(),
                _ => real.push(component),
            }
            if real.is_symlink() {
                real = real.canonicalize().ok()?;
            }
        }
        Some(real)
    }

    pub(crate) fn existing(&self, field: &str, path: &str) -> anyhow::Result<Inside> {
        let inside = self.resolve(field, path)?;
        ensure!(inside.absolute.exists(), "{field}: there is no {path} in {}", self.root.display());
        Ok(inside)
    }

    /// `None` for the name of a built-in scenario.
    pub(crate) fn scenario_file(&self, name: &str) -> anyhow::Result<Option<Inside>> {
        let Err(unknown) = Scenario::built_in(name) else { return Ok(None) };
        let file = self.resolve("scenario", name)?;
        ensure!(file.absolute.is_file(), "scenario: {unknown}, and there is no file of that name");
        Ok(Some(file))
    }

    /// Refuses a folder with a link that leads outside. Hidden folders are passed over, as the lab
    /// does, and so are the entries that are not `is_used`.
    pub(crate) fn check_links(
        &self,
        field: &str,
        folder: &Inside,
        is_used: impl Fn(&Path) -> bool,
    ) -> anyhow::Result<()> {
        let mut unread = Vec::from_iter(folder.absolute.is_dir().then(|| folder.absolute.clone()));
        while let Some(folder) = unread.pop() {
            let cannot_read = || format!("{field}: cannot read {}", folder.display());
            for entry in fs::read_dir(&folder).with_context(cannot_read)? {
                let entry = entry.with_context(cannot_read)?;
                let (path, kind) = (entry.path(), entry.file_type().with_context(cannot_read)?);
                if kind.is_dir() && !entry.file_name().as_encoded_bytes().starts_with(b".") {
                    unread.push(path);
                } else if !kind.is_file() && is_used(&path) {
                    let target = self.resolve(field, &path.to_string_lossy())?;
                    let is_linked_folder = kind.is_symlink() && target.absolute.is_dir();
                    ensure!(!is_linked_folder, "{field}: {} is a link to a folder", path.display());
                }
            }
        }
        Ok(())
    }

    /// A path in the output folder that nothing has yet, such as `quaff-out/eval-3`.
    pub(crate) fn unused(&self, stem: &str, ending: &str) -> anyhow::Result<Inside> {
        let output = self.resolve("the output folder", OUTPUT)?;
        fs::create_dir_all(&output.absolute).with_context(|| format!("cannot make {OUTPUT}"))?;
        let mut names = (1_u64..).map(|number| format!("{stem}-{number}{ending}"));
        let name = names.find(|name| output.absolute.join(name).symlink_metadata().is_err());
        self.resolve("the output folder", &format!("{OUTPUT}/{}", name.unwrap_or_default()))
    }
}
