//! The application's real systems, with no window: messages stand in for the devices.

mod devices;
mod flows;
mod learning;
mod monkey;
mod rig;
mod room;
mod screens;
mod text;
mod timing;
mod twice;
mod ways_back;
