//! The colors in which NetHack draws things.

named! {
    /// One of the terminal colors in which NetHack draws a monster or an item.
    #[non_exhaustive]
    pub enum Color as "color" {
        /// Drawn in black.
        Black "black",
        /// Drawn in red.
        Red "red",
        /// Drawn in green.
        Green "green",
        /// Drawn in brown.
        Brown "brown",
        /// Drawn in blue.
        Blue "blue",
        /// Drawn in magenta.
        Magenta "magenta",
        /// Drawn in cyan.
        Cyan "cyan",
        /// Drawn in gray.
        Gray "gray",
        /// Drawn in orange.
        Orange "orange",
        /// Drawn in bright green.
        BrightGreen "bright_green",
        /// Drawn in yellow.
        Yellow "yellow",
        /// Drawn in bright blue.
        BrightBlue "bright_blue",
        /// Drawn in bright magenta.
        BrightMagenta "bright_magenta",
        /// Drawn in bright cyan.
        BrightCyan "bright_cyan",
        /// Drawn in white.
        White "white",
    }
}
