"""A stand-in for the desktop's settings portal, on the tests' own message bus."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from gi.repository import Gio, GLib

PATH = "/org/freedesktop/portal/desktop"
SETTINGS = "org.freedesktop.portal.Settings"
APPEARANCE = "org.freedesktop.appearance"
INTERFACE = f"""<node><interface name="{SETTINGS}"><method name="ReadAll">
<arg type="as" direction="in"/><arg type="a{{sa{{sv}}}}" direction="out"/></method></interface></node>"""


@contextmanager
def settings_portal(colour_scheme: int, animates: bool = True) -> Iterator[Callable[[int], None]]:
    """Yields the way to change the colour scheme."""
    settings = {
        APPEARANCE: {"color-scheme": GLib.Variant("u", colour_scheme)},
        "org.gnome.desktop.interface": {"enable-animations": GLib.Variant("b", animates)},
    }
    bus = Gio.bus_get_sync(Gio.BusType.SESSION)
    interface = Gio.DBusNodeInfo.new_for_xml(INTERFACE).interfaces[0]
    served = bus.register_object(
        PATH, interface, lambda *call: call[-1].return_value(GLib.Variant("(a{sa{sv}})", (settings,)))
    )
    name = Gio.bus_own_name_on_connection(bus, "org.freedesktop.portal.Desktop", Gio.BusNameOwnerFlags.REPLACE)

    def change_scheme(scheme: int) -> None:
        value = settings[APPEARANCE]["color-scheme"] = GLib.Variant("u", scheme)
        news = GLib.Variant("(ssv)", (APPEARANCE, "color-scheme", value))
        bus.emit_signal(None, PATH, SETTINGS, "SettingChanged", news)

    try:
        yield change_scheme
    finally:
        Gio.bus_unown_name(name)
        bus.unregister_object(served)
