//! Every algorithm of the lab against a plain reference, and the command.

mod commands;
mod fields;
mod oracle;
mod points;
mod recodings;
mod schemes;
