//! On Linux the window knows no theme, but the desktop's settings portal does.

use crate::app::{pacing::Waker, theme::SystemPreferences};
use bevy::prelude::*;
use bevy::tasks::IoTaskPool;
use bevy::tasks::futures_lite::StreamExt;
use std::collections::HashMap;
use std::sync::{Arc, Mutex};
use zbus::zvariant::OwnedValue;

const SERVICE: &str = "org.freedesktop.portal.Desktop";
const PATH: &str = "/org/freedesktop/portal/desktop";
const INTERFACE: &str = "org.freedesktop.portal.Settings";
const APPEARANCE: &str = "org.freedesktop.appearance";
/// Older versions of GNOME have only a key of their own for motion.
const GNOME: &str = "org.gnome.desktop.interface";

pub fn plugin(app: &mut App) {
    let (news, waker) = (Arc::new(Mutex::new(None)), app.world().resource::<Waker>().clone());
    let awaited = news.clone();
    let tell = move |preferences| {
        *news.lock().expect("nothing panics with it") = Some(preferences);
        waker.wake();
    };
    // A desktop with no portal has no preferences to follow.
    IoTaskPool::get().spawn(async move { follow(tell).await.ok() }).detach();
    app.add_systems(PreUpdate, move |mut preferences: ResMut<SystemPreferences>| {
        *preferences = awaited.lock().expect("nothing panics with it").take().unwrap_or(*preferences);
    });
}

async fn follow(tell: impl Fn(SystemPreferences)) -> zbus::Result<()> {
    let bus = zbus::Connection::session().await?;
    let rule = zbus::MatchRule::builder().msg_type(zbus::message::Type::Signal).interface(INTERFACE)?.build();
    let mut changes = zbus::MessageStream::for_match_rule(rule, &bus, None).await?;
    tell(ask(&bus).await?);
    while changes.next().await.is_some() {
        tell(ask(&bus).await?);
    }
    Ok(())
}

async fn ask(bus: &zbus::Connection) -> zbus::Result<SystemPreferences> {
    let reply = bus.call_method(Some(SERVICE), PATH, Some(INTERFACE), "ReadAll", &(vec![APPEARANCE, GNOME],)).await?;
    let all: HashMap<String, HashMap<String, OwnedValue>> = reply.body().deserialize()?;
    let number = |key: &str| all.get(APPEARANCE).and_then(|settings| u32::try_from(settings.get(key)?).ok());
    let animates = all.get(GNOME).and_then(|settings| bool::try_from(settings.get("enable-animations")?).ok());
    Ok(SystemPreferences {
        // 0 is no preference, 1 dark and 2 light. GNOME says 0 when it is light.
        light: matches!(number("color-scheme"), Some(0 | 2)),
        contrast: number("contrast") == Some(1),
        still: number("reduced-motion") == Some(1) || animates == Some(false),
    })
}
