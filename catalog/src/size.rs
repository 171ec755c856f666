//! How big a creature is.

named! {
    /// How big a creature is. Weapons roll other dice against large and huge ones.
    pub enum Size as "size" {
        /// As big as a newt or a bee.
        Tiny "tiny",
        /// As big as a jackal or a gnome.
        Small "small",
        /// As big as a human.
        Medium "medium",
        /// As big as a tiger or an ogre.
        Large "large",
        /// As big as a giant, or bigger.
        Huge "huge",
    }
}
