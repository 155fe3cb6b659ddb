#include "shared/capture/anonymous.hpp"

#include "shared/replica/messages.hpp"

namespace skerry::capture {

// Only what is known to be harmless is kept. A notice may quote a name or a path, an inspection names the
// scenario's file, and what cannot be read might hold anything.
std::optional<Bytes> anonymous_message(ByteView bytes) {
    Result<replica::ServerMessage> message = replica::decode_server_message(bytes);
    if (!message) {
        return std::nullopt;
    }
    if (auto* roster = std::get_if<replica::Roster>(&*message)) {
        for (replica::Member& member : roster->members) {
            member.name = "Seat " + std::to_string(index_of(member.seat));
        }
        return encode(*roster);
    }
    if (const auto* welcome = std::get_if<replica::Welcome>(&*message)) {
        return encode(*welcome);
    }
    if (std::holds_alternative<replica::Page>(*message) ||
        std::holds_alternative<replica::CataloguePiece>(*message)) {
        return Bytes(bytes.begin(), bytes.end());
    }
    return std::nullopt;
}

Header anonymous_header(Header header) {
    header.began = {};
    header.session = 0;
    return header;
}

} // namespace skerry::capture
