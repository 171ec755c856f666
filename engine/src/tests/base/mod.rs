//! The game that the featured mechanics stand on.
