//! Frames are drawn only when something has happened.

use super::{FramePhase, Notices, Play};
use bevy::material::descriptor::PipelineDescriptor;
use bevy::prelude::*;
use bevy::render::render_resource::PipelineCache;
use bevy::render::{Render, RenderApp};
use bevy::winit::{EventLoopProxy, EventLoopProxyWrapper, UpdateMode, WinitSettings, WinitUserEvent};
use std::time::Duration;

const SLEEP: Duration = Duration::from_secs(3600);

/// Asks for a frame, from any thread. Without a real window it does nothing.
#[derive(Resource, Clone)]
pub struct Waker(Option<EventLoopProxy<WinitUserEvent>>);

impl Waker {
    pub fn wake(&self) {
        let Some(proxy) = self.0.clone() else { return };
        // This fails only once the window has closed.
        let send = move || proxy.send_event(WinitUserEvent::WakeUp).unwrap_or(());
        // On the web, a wake-up sent during a frame would lie unread until some other event.
        #[cfg(target_family = "wasm")]
        wasm_bindgen_futures::spawn_local(async move { send() });
        #[cfg(not(target_family = "wasm"))]
        send();
    }
}

pub fn plugin(app: &mut App) {
    let asleep = UpdateMode::reactive_low_power(SLEEP);
    let waker = Waker(app.world().get_resource::<EventLoopProxyWrapper>().map(|proxy| (**proxy).clone()));
    app.insert_resource(WinitSettings { focused_mode: asleep, unfocused_mode: asleep }).insert_resource(waker.clone());
    app.add_systems(Update, set_the_alarm.in_set(FramePhase::Show));
    // With this, a frame's time is when the last one was drawn, which may be long ago.
    app.world_mut().remove_resource::<bevy::time::TimeReceiver>();
    if let Some(render_app) = app.get_sub_app_mut(RenderApp) {
        render_app.insert_resource(waker).add_systems(Render, stay_awake_while_shaders_compile);
    }
}

fn set_the_alarm(play: Res<Play>, notices: Res<Notices>, time: Res<Time<Real>>, mut settings: ResMut<WinitSettings>) {
    let expiry = notices.expires.map(|due| ((due - time.elapsed_secs_f64()) * 1000.0) as u64);
    let wait = super::live::next_frame(&play).into_iter().chain(expiry).min();
    let mode = UpdateMode::reactive_low_power(wait.map_or(SLEEP, |wait| Duration::from_millis(wait + 20)));
    settings.focused_mode = mode;
    settings.unfocused_mode = mode;
}

fn stay_awake_while_shaders_compile(pipelines: Res<PipelineCache>, waker: Res<Waker>, mut was_waiting: Local<bool>) {
    // On WebGL2 one of Bevy's compute pipelines waits for ever.
    let draws = |index| {
        pipelines
            .pipelines()
            .nth(index)
            .is_some_and(|pipeline| matches!(pipeline.descriptor, PipelineDescriptor::RenderPipelineDescriptor(_)))
    };
    let is_waiting = pipelines.waiting_pipelines().any(draws);
    if *was_waiting || is_waiting {
        waker.wake();
    }
    *was_waiting = is_waiting;
}
