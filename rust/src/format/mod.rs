//! File and wire formats. Nothing here touches the outside world.

pub mod bytes;
pub mod date;
pub mod frontmatter;
pub mod hash;
pub mod json;
pub mod json_out;
pub mod table;
pub mod tsv;
mod yaml;
