//! The search kernels. They decide how fast an answer comes, never what a step is.

mod astar;
mod best_first;
mod jump_points;
mod marks;
mod queue;
mod range;
pub mod wavefront;

pub use astar::{could_enter, could_stop, least_distance, nearest_stop, retrace};
pub use best_first::{NO_PARENT, Node, Search};
pub use jump_points::jump_path;
pub use marks::Marks;
pub use range::move_range;
