//! Finding the way, with the same result on every platform.
//!
//! [`Costs`] are stamped into a [`Window`] of the ground, and a [`FlowField`] integrates them towards
//! one goal. Any number of walkers then share that work. Places are X and Z, in metres. A [`Graph`]
//! suits streets, and walkers who each have a goal of their own.
//!
//! ```
//! use tickhost_core::math::{Vec2, vec2};
//! use tickhost_nav::{Costs, FlowField, Footprint, Window};
//!
//! let mut costs = Costs::level(Window::around(Vec2::ZERO));
//! costs.close(Footprint::square(vec2(0.0, -20.0), vec2(1.0, 30.0)));
//! let field = FlowField::new(costs, vec2(10.0, 0.0));
//!
//! // The wall is in the way, so the walker makes for its end.
//! let next = field.waypoint(vec2(-10.0, 0.0)).unwrap();
//! assert!(next.y > 4.0);
//! ```

mod costs;
mod field;
mod footprint;
mod graph;
mod route;
mod window;

pub use costs::Costs;
pub use field::FlowField;
pub use footprint::Footprint;
pub use graph::Graph;
pub use window::Window;
