//! On Linux the window knows no theme, but the desktop's settings portal does.

use crate::app::{pacing::Waker, theme::SystemTaste};
use bevy::prelude::*;
use bevy::tasks::IoTaskPool;
use std::collections::HashMap;
use std::sync::{Arc, OnceLock};
use zbus::zvariant::OwnedValue;

const SERVICE: &str = "org.freedesktop.portal.Desktop";
const PATH: &str = "/org/freedesktop/portal/desktop";
const INTERFACE: &str = "org.freedesktop.portal.Settings";
const APPEARANCE: &str = "org.freedesktop.appearance";

pub fn plugin(app: &mut App) {
    let (reply, waker) = (Arc::new(OnceLock::new()), app.world().resource::<Waker>().clone());
    let awaited = reply.clone();
    let enquiry = async move {
        if ask().await.is_ok_and(|taste| reply.set(taste).is_ok()) {
            waker.wake();
        }
    };
    IoTaskPool::get().spawn(enquiry).detach();
    app.add_systems(PreUpdate, move |mut taste: ResMut<SystemTaste>| *taste = *awaited.get().unwrap_or(&taste));
}

async fn ask() -> zbus::Result<SystemTaste> {
    let bus = zbus::Connection::session().await?;
    let reply = bus.call_method(Some(SERVICE), PATH, Some(INTERFACE), "ReadAll", &(vec![APPEARANCE],)).await?;
    let all: HashMap<String, HashMap<String, OwnedValue>> = reply.body().deserialize()?;
    let number = |key: &str| all.get(APPEARANCE).and_then(|settings| u32::try_from(settings.get(key)?).ok());
    Ok(SystemTaste {
        // 0 is no preference, 1 dark and 2 light. GNOME says 0 when it is light.
        light: matches!(number("color-scheme"), Some(0 | 2)),
        contrast: number("contrast") == Some(1),
        still: number("reduced-motion") == Some(1),
    })
}
