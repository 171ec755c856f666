//! Enums in which each value stands for a fixed text.

/// The wording of a named message.
#[derive(Debug)]
pub struct Text(pub &'static str);

/// Like `named!`, for rows that begin with a text. Each value is documented by quoting that text.
macro_rules! worded {
    (
        $(#[$meta:meta])*
        pub enum $name:ident as $noun:literal: $row:ty {
            $(
                $(#[$doc:meta])*
                $variant:ident $id:literal => $make_row:ident($text:literal $(, $more:literal)*),
            )*
            $([other games] $(
                $(#[$other_doc:meta])*
                $other:ident $other_id:literal =>
                    $make_other_row:ident($other_text:literal $(, $other_more:literal)*),
            )*)?
        }
    ) => {
        quaff_catalog::named! {
            $(#[$meta])*
            pub enum $name as $noun: $row {
                $(
                    $(#[$doc])*
                    #[doc = concat!("\"", $text, $("\", \"", $more,)* "\"")]
                    $variant $id => $make_row($text $(, $more)*),
                )*
                $([other games] $(
                    $(#[$other_doc])*
                    #[doc = concat!("\"", $other_text, $("\", \"", $other_more,)* "\"")]
                    $other $other_id => $make_other_row($other_text $(, $other_more)*),
                )*)?
            }
        }
    };
}

pub(crate) use worded;
