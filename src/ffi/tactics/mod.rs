//! Tactics
