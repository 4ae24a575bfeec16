//! The system's choice of light or dark, contrast and motion.

use crate::app::theme::SystemTaste;
use bevy::ecs::system::NonSendMarker;
use bevy::prelude::*;
use bevy::window::{WindowCreated, WindowThemeChanged};

pub fn plugin(app: &mut App) {
    app.add_systems(PreUpdate, follow_window_theme);
    #[cfg(target_os = "linux")]
    app.add_plugins(portal::plugin);
}

fn follow_window_theme(
    (mut created, mut changed): (MessageReader<WindowCreated>, MessageReader<WindowThemeChanged>),
    mut taste: ResMut<SystemTaste>,
    _: NonSendMarker,
) {
    for entity in created.read().map(|created| created.window).chain(changed.read().map(|changed| changed.window)) {
        if let Some(theme) = bevy::winit::WINIT_WINDOWS.with_borrow(|windows| windows.get_window(entity)?.theme()) {
            taste.light = theme == winit::window::Theme::Light;
        }
    }
}

/// On Linux the window knows no theme, but the desktop's settings portal does.
#[cfg(target_os = "linux")]
mod portal {
    use crate::app::{pacing::Waker, theme::SystemTaste};
    use bevy::prelude::*;
    use bevy::tasks::{IoTaskPool, Task, futures::check_ready};
    use std::collections::HashMap;
    use zbus::zvariant::OwnedValue;

    const APPEARANCE: &str = "org.freedesktop.appearance";

    #[derive(Resource)]
    struct Enquiry(Task<zbus::Result<SystemTaste>>);

    pub fn plugin(app: &mut App) {
        app.insert_resource(Enquiry(IoTaskPool::get().spawn(ask(app.world().resource::<Waker>().clone()))));
        app.add_systems(PreUpdate, take_reply.run_if(resource_exists::<Enquiry>));
    }

    async fn ask(waker: Waker) -> zbus::Result<SystemTaste> {
        let (service, path, interface) =
            ("org.freedesktop.portal.Desktop", "/org/freedesktop/portal/desktop", "org.freedesktop.portal.Settings");
        let reply = zbus::Connection::session()
            .await?
            .call_method(Some(service), path, Some(interface), "ReadAll", &(vec![APPEARANCE],))
            .await?;
        let all: HashMap<String, HashMap<String, OwnedValue>> = reply.body().deserialize()?;
        let number = |key: &str| all.get(APPEARANCE).and_then(|settings| u32::try_from(settings.get(key)?).ok());
        waker.wake();
        // For the colour scheme, 0 is no preference, 1 dark and 2 light. Desktops that are light say 0.
        Ok(SystemTaste {
            light: matches!(number("color-scheme"), Some(0 | 2)),
            contrast: number("contrast") == Some(1),
            still: number("reduced-motion") == Some(1),
        })
    }

    fn take_reply(mut enquiry: ResMut<Enquiry>, mut taste: ResMut<SystemTaste>, mut commands: Commands) {
        if let Some(reply) = check_ready(&mut enquiry.0) {
            *taste = reply.unwrap_or(*taste);
            commands.remove_resource::<Enquiry>();
        }
    }
}
