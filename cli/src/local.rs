pub use quaff_session::LocalSession;
