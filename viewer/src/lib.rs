//! The page that shows quaff games in a browser.
