pub use quaff_server::LocalSession;
