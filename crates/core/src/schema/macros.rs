/// Declares a game's kinds of entity. Each becomes a module with a `KIND` and a typed
/// [`Field`](crate::Field) for each field. The options after a field's type are the methods of
/// [`FieldInfo`](crate::schema::FieldInfo). A kind whose name Rust reserves is written
/// `mod cube as "crate"`. With `static SCHEMA extends other::module;`, the kinds of that module's own
/// `SCHEMA` come first.
///
/// ```
/// use tickhost_core::math::{Quat, Vec3};
/// use tickhost_core::{EntityId, View, choice, schema};
///
/// choice! {
///     pub enum Mood { Calm, VeryCross }
/// }
///
/// schema! {
///     pub static SCHEMA;
///     pub mod goose {
///         POS: Vec3, step(0.004), fine(4), rate("vel");
///         VEL: Vec3, step(0.06);
///         ROT: Quat, step(0.004);
///         MOOD: Mood, owner_only();
///         FLOCK: Vec<Option<EntityId>>, capacity(4);
///     }
/// }
///
/// # fn main() {
/// let mut view = View::new(&SCHEMA);
/// view.fill(|view| {
///     view.add(EntityId::FIRST, goose::KIND).set(goose::MOOD, Mood::VeryCross);
/// });
/// assert_eq!(view.get(EntityId::FIRST).unwrap().get(goose::MOOD), Mood::VeryCross);
/// assert!(SCHEMA.to_json().contains(r#"["calm","very_cross"]"#));
/// # }
/// ```
#[macro_export]
macro_rules! schema {
    (
        $(#[$meta:meta])* $vis:vis static $schema:ident $(extends $($base:ident)::+)?;
        $($(#[$kind_meta:meta])* $kind_vis:vis mod $kind:ident $(as $name:literal)? {
            $($(#[$field_meta:meta])* $field:ident: $type:ty $(, $option:ident($($argument:expr)?))*;)*
        })*
    ) => {
        $(#[$meta])*
        $vis static $schema: ::std::sync::LazyLock<$crate::Schema> =
            ::std::sync::LazyLock::new(|| {
                let own: &[$crate::schema::KindInfo] = &[$($kind::info()),*];
                $crate::Schema::new([$($($base)::+::SCHEMA.kinds(),)? own].concat())
            });

        #[allow(non_camel_case_types, dead_code)]
        enum SchemaKinds { $($kind,)* End }

        const FIRST_KIND: u8 = [$($($base)::+::END_OF_KINDS,)? 0][0];
        #[doc(hidden)]
        #[allow(dead_code, unreachable_pub)]
        $vis const END_OF_KINDS: u8 = FIRST_KIND + SchemaKinds::End as u8;

        $(
            $(#[$kind_meta])*
            #[allow(unreachable_pub, unused_imports)]
            $kind_vis mod $kind {
                use super::*;

                #[allow(non_camel_case_types, clippy::upper_case_acronyms)]
                enum Fields { $($field),* }

                /// This kind.
                pub const KIND: $crate::Kind = $crate::Kind(super::FIRST_KIND + super::SchemaKinds::$kind as u8);
                $(
                    $(#[$field_meta])*
                    pub const $field: $crate::Field<$type> =
                        $crate::Field::at(KIND, Fields::$field as u8);
                )*

                pub(super) fn info() -> $crate::schema::KindInfo {
                    $crate::schema::KindInfo::new([$($name,)? stringify!($kind)][0], vec![$(
                        $crate::schema::FieldInfo::of::<$type>(stringify!($field))
                            $(.$option($($argument)?))*
                    ),*])
                }
            }
        )*
    };
}

/// Declares an enum that a field can hold. Its first variant is its default.
#[macro_export]
macro_rules! choice {
    (
        $(#[$meta:meta])* $vis:vis enum $name:ident {
            $(#[$first_meta:meta])* $first:ident $(, $(#[$rest_meta:meta])* $rest:ident)* $(,)?
        }
    ) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
        $vis enum $name {
            $(#[$first_meta])* #[default] $first,
            $($(#[$rest_meta])* $rest),*
        }

        impl $crate::schema::Discrete for $name {
            const SHAPE: $crate::schema::Shape = $crate::schema::Shape::Choice;
            const OPTIONS: &'static [&'static str] = &[stringify!($first) $(, stringify!($rest))*];

            fn to_lane(&self) -> i32 {
                *self as i32
            }

            fn from_lane(lane: i32) -> Self {
                [Self::$first $(, Self::$rest)*].get(lane as usize).copied().unwrap_or_default()
            }
        }
    };
}
