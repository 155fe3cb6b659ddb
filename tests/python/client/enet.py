"""One connection over stock libenet, with none of its settings changed."""

import ctypes
import ctypes.util
from ctypes import POINTER, byref, c_char_p, c_int, c_size_t, c_uint8, c_uint16, c_uint32, c_void_p

RELIABLE, UNSEQUENCED = 1, 2
_CONNECT, _DISCONNECT, _RECEIVE = 1, 2, 3


class _Address(ctypes.Structure):
    _fields_ = (("host", c_uint32), ("port", c_uint16))


class _Packet(ctypes.Structure):
    _fields_ = (("references", c_size_t), ("flags", c_uint32), ("data", c_void_p), ("length", c_size_t))


class _Event(ctypes.Structure):
    _fields_ = (
        ("type", c_int),
        ("peer", c_void_p),
        ("channel", c_uint8),
        ("data", c_uint32),
        ("packet", POINTER(_Packet)),
    )


_lib = ctypes.CDLL(ctypes.util.find_library("enet"))
for _name, _result, *_arguments in (
    ("enet_address_set_host", c_int, POINTER(_Address), c_char_p),
    ("enet_host_create", c_void_p, c_void_p, c_size_t, c_size_t, c_uint32, c_uint32),
    ("enet_host_connect", c_void_p, c_void_p, POINTER(_Address), c_size_t, c_uint32),
    ("enet_host_service", c_int, c_void_p, POINTER(_Event), c_uint32),
    ("enet_host_destroy", None, c_void_p),
    ("enet_packet_create", POINTER(_Packet), c_char_p, c_size_t, c_uint32),
    ("enet_packet_destroy", None, POINTER(_Packet)),
    ("enet_peer_send", c_int, c_void_p, c_uint8, POINTER(_Packet)),
):
    getattr(_lib, _name).restype = _result
    getattr(_lib, _name).argtypes = _arguments
_lib.enet_initialize()


class Peer:
    """The other end. Nothing is sent or received except within `receive`."""

    def __init__(self, host, port, channels):
        address = _Address(port=port)
        if _lib.enet_address_set_host(byref(address), host.encode()) != 0:
            raise ConnectionError(f"{host} was not found")
        self._host = _lib.enet_host_create(None, 1, channels, 0, 0)
        self._peer = _lib.enet_host_connect(self._host, byref(address), channels, 0)
        self.connected = False
        self.ended = False

    def send(self, channel, data, flags):
        packet = _lib.enet_packet_create(data, len(data), flags)
        if _lib.enet_peer_send(self._peer, channel, packet) != 0:
            _lib.enet_packet_destroy(packet)

    def receive(self, milliseconds):
        """Waits at most this long for news, and yields (channel, bytes) for each packet that has come."""
        event = _Event()
        while _lib.enet_host_service(self._host, byref(event), milliseconds) > 0:
            milliseconds = 0
            self.connected |= event.type == _CONNECT
            self.ended |= event.type == _DISCONNECT
            if event.type == _RECEIVE:
                data = ctypes.string_at(event.packet.contents.data, event.packet.contents.length)
                _lib.enet_packet_destroy(event.packet)
                yield event.channel, data

    def close(self):
        """Tells the other end nothing, like a crash."""
        _lib.enet_host_destroy(self._host)
        self._host = None
