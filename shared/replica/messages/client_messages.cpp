#include "proto/client_message_generated.h"
#include "shared/replica/flatbuffer_io.hpp"
#include "shared/text/text.hpp"

namespace skerry::replica {
namespace {

template <typename Body>
Bytes client_message(Builder& builder, Offset<Body> body) {
    return finish(builder, proto::CreateClientMessage(builder, proto::ClientBodyTraits<Body>::enum_value,
                                                      body.Union()));
}

// Any value of any field is safe: the simulation clamps the view tick and the walk, and ignores a technique
// that players do not have.
world::Input read_input(const proto::Input* wire) {
    return {.view_tick = {wire->view_tick()},
            .move_x = wire->move_x(),
            .move_y = wire->move_y(),
            .aim = {wire->aim()},
            .strike = wire->strike(),
            .dodge = wire->dodge(),
            .cast = wire->cast(),
            .toggle_ready = wire->toggle_ready(),
            .technique = world::TechniqueId{wire->technique()}};
}

Inputs read(CheckedReader& reader, const proto::Inputs& wire) {
    constexpr std::uint32_t last_first = std::numeric_limits<std::uint32_t>::max() - max_inputs_per_message;
    reader.require(wire.first_sequence() >= 1 && wire.first_sequence() <= last_first,
                   "its sequence number is out of range");
    reader.require(VectorLength(wire.inputs()) <= max_inputs_per_message, "it has too many inputs");
    reader.require(VectorLength(wire.acknowledgements()) <= max_acknowledgements_per_message,
                   "it has too many acknowledgements");
    std::optional<Receipt> receipt;
    if (const proto::Receipt* const given = wire.receipt()) {
        receipt = {given->newest(), given->pages(), given->first_pages()};
    }
    return {wire.first_sequence(),
            reader.all(wire.inputs(), read_input),
            reader.all(wire.acknowledgements(),
                       [&](const proto::Acknowledgement* held) {
                           return Acknowledgement{reader.moment(held->tick()), held->first(), held->count()};
                       }),
            receipt,
            wire.known_fields(),
            wire.takes_updates()};
}

world::Request read(CheckedReader& reader, const proto::Request& wire) {
    return {known<world::RequestKind>(wire.kind()), wire.epoch(), wire.index(),
            wire.at() != nullptr ? reader.vec(*wire.at()) : Vec2{}};
}

ClientMessage read_body(CheckedReader& reader, const proto::ClientMessage* wire) {
    using Body = proto::ClientBody;
    if (wire == nullptr ||
        !reader.require(wire->body_type() != Body::NONE && wire->body() != nullptr, "it has no body")) {
        return Unknown{};
    }
    switch (wire->body_type()) {
    case Body::Inputs: return read(reader, *wire->body_as_Inputs());
    case Body::Say: return Say{reader.text(wire->body_as_Say()->text(), text::max_chat_length)};
    case Body::Inspect: return Inspect{ActorId{wire->body_as_Inspect()->enemy()}};
    case Body::Request: return read(reader, *wire->body_as_Request());
    default: return Unknown{};
    }
}

} // namespace

Bytes encode(const Inputs& inputs) {
    Builder builder;
    const auto written = write_all(builder, inputs.inputs, [&](const world::Input& input) {
        return proto::CreateInput(builder, input.view_tick.count, input.move_x, input.move_y, input.aim.turns,
                                  input.strike, input.dodge, input.cast, input.toggle_ready,
                                  raw(input.technique));
    });
    const auto acknowledgements =
        write_all(builder, inputs.acknowledgements, [](const Acknowledgement& held) {
            return proto::Acknowledgement(held.tick.count, held.first, held.count);
        });
    const auto [newest, pages, first_pages] = inputs.receipt.value_or(Receipt{});
    const proto::Receipt receipt(newest, pages, first_pages);
    return client_message(builder, proto::CreateInputs(builder, inputs.first_sequence, written,
                                                       acknowledgements, inputs.receipt ? &receipt : nullptr,
                                                       inputs.known_fields, inputs.takes_updates));
}

Bytes encode(const Say& say) {
    Builder builder;
    return client_message(builder, proto::CreateSay(builder, builder.CreateString(say.text)));
}

Bytes encode(const Inspect& inspect) {
    Builder builder;
    return client_message(builder, proto::CreateInspect(builder, raw(inspect.enemy)));
}

Bytes encode(const world::Request& request) {
    Builder builder;
    return client_message(builder, proto::CreateRequest(builder, to_wire<proto::RequestKind>(request.kind),
                                                        request.epoch, request.index, argument(request.at)));
}

Result<ClientMessage> decode_client_message(ByteView bytes) {
    CheckedReader reader("message from a client", bytes, max_client_message_bytes);
    return reader.result(read_body(reader, reader.root<proto::ClientMessage>()));
}

} // namespace skerry::replica
