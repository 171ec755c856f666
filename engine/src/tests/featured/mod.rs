//! Extra healing, levitation, paralysis and the nurse.
