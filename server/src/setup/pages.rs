//! Plain HTTP routes that another crate adds to the server.

use std::borrow::Cow;
use std::collections::HashMap;
use std::sync::Arc;

use hyper::body::Bytes;

/// The answer to a GET request.
#[derive(Clone)]
pub struct Page {
    pub(crate) headers: Vec<(&'static str, String)>,
    pub(crate) body: Bytes,
}

impl Page {
    /// A page with this `Content-Type` and body.
    pub fn new(content_type: &'static str, body: impl Into<Cow<'static, [u8]>>) -> Self {
        let body = match body.into() {
            Cow::Borrowed(bytes) => Bytes::from_static(bytes),
            Cow::Owned(bytes) => bytes.into(),
        };
        Self { headers: vec![("content-type", content_type.to_owned())], body }
    }

    /// Adds a header to the response.
    #[must_use]
    pub fn header(mut self, name: &'static str, value: impl Into<String>) -> Self {
        self.headers.push((name, value.into()));
        self
    }
}

type Handler = Arc<dyn Fn(&str, &str) -> Option<Page> + Send + Sync>;

type FileHandler = Arc<dyn Fn(&[u8]) -> Page + Send + Sync>;

/// A route that takes a file.
#[derive(Clone)]
pub(crate) struct Upload {
    pub(crate) most_bytes: usize,
    pub(crate) handler: FileHandler,
}

/// Routes that obey the server's rules for Host, Origin and the access token.
#[derive(Clone, Default)]
pub struct Pages {
    pub(crate) token_form: Option<Arc<dyn Fn() -> Page + Send + Sync>>,
    pub(crate) assets: HashMap<String, Page>,
    pub(crate) pages: HashMap<String, Page>,
    pub(crate) handler: Option<Handler>,
    pub(crate) uploads: HashMap<String, Upload>,
}

impl Pages {
    /// Serves `page` at `path`, to clients that have the access token.
    #[must_use]
    pub fn page(mut self, path: impl Into<String>, page: Page) -> Self {
        self.pages.insert(path.into(), page);
        self
    }

    /// A script, style or picture. A browser sends no access token for those, so none is needed.
    #[must_use]
    pub fn asset(mut self, path: impl Into<String>, page: Page) -> Self {
        self.assets.insert(path.into(), page);
        self
    }

    /// Answers a POST to `path`. The handler is given its body, and may block. A body longer than
    /// `most_bytes` is refused.
    #[must_use]
    pub fn upload(
        mut self,
        path: impl Into<String>,
        most_bytes: usize,
        handler: impl Fn(&[u8]) -> Page + Send + Sync + 'static,
    ) -> Self {
        self.uploads.insert(path.into(), Upload { most_bytes, handler: Arc::new(handler) });
        self
    }

    /// Answers every other path. It is given the path and the query, and may block.
    #[must_use]
    pub fn dynamic(
        self,
        handler: impl Fn(&str, &str) -> Option<Page> + Send + Sync + 'static,
    ) -> Self {
        Self { handler: Some(Arc::new(handler)), ..self }
    }

    /// Makes the page that a browser gets, with status 401, if it lacks the access token.
    #[must_use]
    pub fn token_form(self, page: impl Fn() -> Page + Send + Sync + 'static) -> Self {
        Self { token_form: Some(Arc::new(page)), ..self }
    }
}
