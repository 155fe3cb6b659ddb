"""Between bytes and the objects that flatc generates from the schemas."""

import flatbuffers


def make(kind, /, **fields):
    table = kind()
    for name, value in fields.items():
        if not hasattr(table, name):
            raise AttributeError(f"{kind.__name__} has no field {name}")
        setattr(table, name, value)
    return table


def encode(table, identifier=None):
    builder = flatbuffers.Builder()
    builder.Finish(table.Pack(builder), identifier)
    return bytes(builder.Output())


def decode(kind, data):
    return kind.InitFromBuf(bytearray(data), int.from_bytes(data[:4], "little"))


def identifier_of(data):
    return data[4:8]
