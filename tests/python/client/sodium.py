"""The functions of stock libsodium that the protocol uses."""

import ctypes
import ctypes.util
from ctypes import c_size_t, c_ulonglong
from ctypes import create_string_buffer as buffer
from typing import NamedTuple

TAG_SIZE = 16

_lib = ctypes.CDLL(ctypes.util.find_library("sodium"))
_lib.sodium_init()


class KeyPair(NamedTuple):
    public: bytes
    secret: bytes


def kx_keypair(seed):
    public, secret = buffer(32), buffer(32)
    _lib.crypto_kx_seed_keypair(public, secret, seed)
    return KeyPair(public.raw, secret.raw)


def kx_client_session_keys(own, server_public):
    rx, tx = buffer(32), buffer(32)
    if len(server_public) != 32 or _lib.crypto_kx_client_session_keys(rx, tx, *own, server_public) != 0:
        raise ConnectionError("the server's key is not usable")
    return rx.raw, tx.raw


def sign_keypair(seed):
    public, secret = buffer(32), buffer(64)
    _lib.crypto_sign_seed_keypair(public, secret, seed)
    return KeyPair(public.raw, secret.raw)


def sign_detached(message, secret):
    signature = buffer(64)
    _lib.crypto_sign_detached(signature, None, message, c_ulonglong(len(message)), secret)
    return signature.raw


def sign_verify_detached(signature, message, public):
    if (len(signature), len(public)) != (64, 32):
        return False
    return _lib.crypto_sign_verify_detached(signature, message, c_ulonglong(len(message)), public) == 0


def generichash(message, key=b"", size=32):
    out = buffer(size)
    _lib.crypto_generichash(out, c_size_t(size), message, c_ulonglong(len(message)), key, c_size_t(len(key)))
    return out.raw


def encrypt(plain, nonce, key):
    out = buffer(len(plain) + TAG_SIZE)
    _lib.crypto_aead_chacha20poly1305_ietf_encrypt(
        out, None, plain, c_ulonglong(len(plain)), None, c_ulonglong(0), None, nonce, key
    )
    return out.raw


def decrypt(cipher, nonce, key):
    """None if it does not open."""
    out = buffer(max(len(cipher) - TAG_SIZE, 0))
    status = _lib.crypto_aead_chacha20poly1305_ietf_decrypt(
        out, None, None, cipher, c_ulonglong(len(cipher)), None, c_ulonglong(0), nonce, key
    )
    return out.raw if status == 0 else None
