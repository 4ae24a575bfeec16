"""A stand-in for the desktop's settings portal, on the tests' own message bus."""

from collections.abc import Iterator
from contextlib import contextmanager

from gi.repository import Gio, GLib

INTERFACE = """<node><interface name="org.freedesktop.portal.Settings"><method name="ReadAll">
<arg type="as" direction="in"/><arg type="a{sa{sv}}" direction="out"/></method></interface></node>"""


@contextmanager
def settings_portal(appearance: dict[str, int]) -> Iterator[None]:
    values = {key: GLib.Variant("u", value) for key, value in appearance.items()}
    reply = GLib.Variant("(a{sa{sv}})", ({"org.freedesktop.appearance": values},))
    bus = Gio.bus_get_sync(Gio.BusType.SESSION)
    interface = Gio.DBusNodeInfo.new_for_xml(INTERFACE).interfaces[0]
    served = bus.register_object(
        "/org/freedesktop/portal/desktop", interface, lambda *call: call[-1].return_value(reply)
    )
    name = Gio.bus_own_name_on_connection(bus, "org.freedesktop.portal.Desktop", Gio.BusNameOwnerFlags.REPLACE)
    try:
        yield
    finally:
        Gio.bus_unown_name(name)
        bus.unregister_object(served)
