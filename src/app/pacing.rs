//! Frames are drawn only when something has happened.

use bevy::prelude::*;
use bevy::render::{Render, RenderApp, render_resource::PipelineCache};
use bevy::winit::{EventLoopProxy, EventLoopProxyWrapper, UpdateMode, WinitSettings, WinitUserEvent};
use std::time::Duration;

/// Asks for a frame, from any thread. Without a real window it does nothing.
#[derive(Resource, Clone)]
pub struct Waker(Option<EventLoopProxy<WinitUserEvent>>);

impl Waker {
    pub fn wake(&self) {
        // This fails only once the window has closed.
        self.0.as_ref().map(|proxy| proxy.send_event(WinitUserEvent::WakeUp));
    }
}

pub fn plugin(app: &mut App) {
    let asleep = UpdateMode::reactive_low_power(Duration::from_secs(3600));
    let waker = Waker(app.world().get_resource::<EventLoopProxyWrapper>().map(|proxy| (**proxy).clone()));
    app.insert_resource(WinitSettings { focused_mode: asleep, unfocused_mode: asleep }).insert_resource(waker.clone());
    if let Some(render_app) = app.get_sub_app_mut(RenderApp) {
        render_app.insert_resource(waker).add_systems(Render, stay_awake_while_shaders_compile);
    }
}

fn stay_awake_while_shaders_compile(pipelines: Res<PipelineCache>, waker: Res<Waker>, mut was_waiting: Local<bool>) {
    let is_waiting = pipelines.waiting_pipelines().next().is_some();
    if std::mem::replace(&mut *was_waiting, is_waiting) || is_waiting {
        waker.wake();
    }
}
