//! Xiangqi
