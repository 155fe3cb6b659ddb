#include "proto/server_message_generated.h"
#include "shared/replica/board/part_codec.hpp"
#include "shared/replica/snapshot/page_codec.hpp"
#include "shared/text/text.hpp"

#include <algorithm>

namespace skerry::replica {
namespace {

template <typename Body>
Bytes server_message(Builder& builder, Offset<Body> body) {
    return finish(builder, proto::CreateServerMessage(builder, proto::ServerBodyTraits<Body>::enum_value,
                                                      body.Union()));
}

Bytes encode_whole(const Inspection& inspection) {
    Builder builder;
    const auto attacks = write_all(builder, inspection.attacks, [&](const AttackReadiness& attack) {
        return proto::CreateAttackReadinessDirect(builder, attack.name.c_str(), attack.range.min,
                                                  attack.range.max, attack.charges, attack.ready_in.count);
    });
    const auto behaviors = write_all(builder, inspection.behaviors, [&](const BehaviorVerdict& verdict) {
        return proto::CreateBehaviorVerdictDirect(builder, verdict.name.c_str(), verdict.holds,
                                                  verdict.running, verdict.why.c_str(),
                                                  verdict.source.c_str());
    });
    const auto unless_empty = [&](const std::string& text) {
        return text.empty() ? 0 : builder.CreateString(text);
    };
    const auto leash = unless_empty(inspection.leash);
    const auto protection = unless_empty(inspection.protection);
    const auto notes = inspection.notes.empty() ? 0 : builder.CreateVectorOfStrings(inspection.notes);
    return server_message(builder,
                          proto::CreateInspection(builder, raw(inspection.enemy), inspection.tick.count,
                                                  to_wire<proto::Phase>(inspection.phase), inspection.hp,
                                                  inspection.max_hp, raw(inspection.target),
                                                  inspection.target_distance, argument(inspection.post),
                                                  inspection.leash_radius, inspection.detection_range,
                                                  attacks, behaviors, leash, protection, notes));
}

Welcome read(CheckedReader& reader, const proto::Welcome& wire) {
    return {reader.seat(wire.seat()), wire.resumed()};
}

CataloguePiece read(CheckedReader& reader, const proto::CataloguePiece& wire) {
    reader.require(std::max(wire.total(), wire.plain_size()) <= max_catalogue_bytes,
                   "its catalogue is too long");
    reader.require(std::uint64_t{wire.offset()} + wire.bytes()->size() <= wire.total(),
                   "its piece lies beyond the catalogue's end");
    return {wire.offset(),
            wire.total(),
            {wire.bytes()->data(), wire.bytes()->data() + wire.bytes()->size()},
            wire.plain_size(),
            wire.is_patch()};
}

Roster read(CheckedReader& reader, const proto::Roster& wire) {
    Roster roster{reader.all(wire.members(), [&](const proto::Member* member) {
        return Member{reader.seat(member->seat()), reader.text(member->name(), text::max_name_length),
                      member->connected()};
    })};
    reader.require(std::ranges::adjacent_find(roster.members, std::greater_equal{}, &Member::seat) ==
                       roster.members.end(),
                   "its seats are out of order");
    return roster;
}

Chat read(CheckedReader& reader, const proto::Chat& wire) {
    return {wire.seat() ? std::optional(reader.seat(*wire.seat())) : std::nullopt,
            reader.text(wire.name(), text::max_name_length), reader.text(wire.text(), text::max_chat_length)};
}

AttackReadiness read(CheckedReader& reader, const proto::AttackReadiness& wire) {
    return {reader.text(wire.name()),
            {reader.length(wire.min_range()), reader.length(wire.max_range())},
            reader.amount(wire.charges()),
            reader.duration(wire.ready_in())};
}

BehaviorVerdict read(CheckedReader& reader, const proto::BehaviorVerdict& wire) {
    return {reader.text(wire.name()), wire.holds(), wire.running(), reader.text(wire.why()),
            reader.text(wire.source())};
}

Inspection read(CheckedReader& reader, const proto::Inspection& wire) {
    const auto read_entry = [&](const auto* entry) { return read(reader, *entry); };
    return {.enemy = ActorId{wire.enemy()},
            .tick = reader.moment(wire.tick()),
            .phase = known<world::Phase>(wire.phase()),
            .hp = reader.amount(wire.hp()),
            .max_hp = reader.amount(wire.max_hp()),
            .target = ActorId{wire.target()},
            .target_distance = reader.length(wire.target_distance()),
            .post = reader.vec(*wire.post()),
            .leash_radius = reader.length(wire.leash_radius()),
            .detection_range = reader.length(wire.detection_range()),
            .attacks = reader.all(wire.attacks(), read_entry),
            .behaviors = reader.all(wire.behaviors(), read_entry),
            .leash = reader.text(wire.leash()),
            .protection = reader.text(wire.protection()),
            .notes =
                reader.all(wire.notes(), [&](const flatbuffers::String* note) { return reader.text(note); })};
}

ServerMessage read_body(CheckedReader& reader, const proto::ServerMessage* wire) {
    using Body = proto::ServerBody;
    if (wire == nullptr ||
        !reader.require(wire->body_type() != Body::NONE && wire->body() != nullptr, "it has no body")) {
        return Unknown{};
    }
    switch (wire->body_type()) {
    case Body::Welcome: return read(reader, *wire->body_as_Welcome());
    case Body::CataloguePiece: return read(reader, *wire->body_as_CataloguePiece());
    case Body::Roster: return read(reader, *wire->body_as_Roster());
    case Body::Chat: return read(reader, *wire->body_as_Chat());
    case Body::Page: return replica::read(reader, *wire->body_as_Page());
    case Body::Inspection: return read(reader, *wire->body_as_Inspection());
    case Body::BoardPart: return replica::read(reader, *wire->body_as_BoardPart());
    default: return Unknown{};
    }
}

} // namespace

Bytes encode(const Welcome& welcome) {
    Builder builder;
    return server_message(builder, proto::CreateWelcome(builder, raw(welcome.seat), welcome.resumed));
}

Bytes encode(const CataloguePiece& piece) {
    Builder builder;
    return server_message(builder,
                          proto::CreateCataloguePieceDirect(builder, piece.offset, piece.total, &piece.bytes,
                                                            piece.plain_size, piece.is_patch));
}

Bytes encode(const Roster& roster) {
    Builder builder;
    const auto members = write_all(builder, roster.members, [&](const Member& member) {
        return proto::CreateMemberDirect(builder, raw(member.seat), member.name.c_str(), member.connected);
    });
    return server_message(builder, proto::CreateRoster(builder, members));
}

Bytes encode(const Chat& chat) {
    Builder builder;
    const auto name = builder.CreateString(chat.name);
    const auto text = builder.CreateString(chat.text);
    proto::ChatBuilder wire(builder);
    wire.add_name(name);
    wire.add_text(text);
    if (chat.seat) {
        wire.add_seat(raw(*chat.seat));
    }
    return server_message(builder, wire.Finish());
}

Bytes encode(const Inspection& inspection) {
    Inspection shown = inspection;
    Bytes bytes = encode_whole(shown);
    while (bytes.size() > net::max_reliable_message) {
        shown.attacks.resize(shown.attacks.size() * 3 / 4);
        shown.behaviors.resize(shown.behaviors.size() * 3 / 4);
        shown.notes.resize(shown.notes.size() * 3 / 4);
        bytes = encode_whole(shown);
    }
    return bytes;
}

Bytes encode(const BoardPart& part) {
    Builder builder;
    return server_message(builder, write(builder, part));
}

std::optional<Chat> decode_chat(ByteView bytes) {
    CheckedReader reader("chat", bytes, net::max_reliable_message);
    const auto* const wire = reader.root<proto::ServerMessage>();
    if (wire == nullptr || wire->body_as_Chat() == nullptr) {
        return std::nullopt;
    }
    const Result<Chat> chat = reader.result(read(reader, *wire->body_as_Chat()));
    return chat ? std::optional(*chat) : std::nullopt;
}

Result<ServerMessage> decode_server_message(ByteView bytes) {
    CheckedReader reader("message from the server", bytes, net::max_reliable_message);
    return reader.result(read_body(reader, reader.root<proto::ServerMessage>()));
}

} // namespace skerry::replica
