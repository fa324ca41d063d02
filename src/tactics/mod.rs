//! Movement and targeting on square and hex grids.
