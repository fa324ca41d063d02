//! The search kernels. They decide how fast an answer comes, never what a step is.

mod astar;
mod best_first;
mod marks;
mod queue;
mod range;

pub use astar::{could_stop, nearest_stop, retrace};
pub use best_first::{NO_PARENT, Node, Search};
pub use marks::Marks;
pub use range::move_range;
