//! Runs the examples as programs, the way their users do.

mod folder;
mod gateway;
mod reports;
mod seal_file;
#[cfg(all(target_os = "linux", target_arch = "x86_64"))]
mod seal_file_faults;
#[cfg(unix)]
mod seal_file_outputs;
mod seal_image;
mod sensor;
mod vectors;
