#pragma once

#include "shared/net/invite.hpp"
#include "shared/relay/protocol.hpp"

#include <variant>

// The datagrams of the relay's protocol. Each is a header, and then its struct's fields in order.

namespace skerry::relay {

/// A keyed hash, which only its key's holder can make or check.
using Tag = std::array<std::uint8_t, 16>;

enum class Reason : std::uint8_t { full, not_allowed, not_registered, wrong_invite };
/// A host's opinion of the secret that a friend has proved.
enum class Verdict : std::uint8_t { wrong, current, retired };

/// An end asks for a cookie. The padding makes this as large as the answer.
struct Hello {
    std::array<std::uint8_t, 34> padding{};
};
/// The relay answers a hello of another version. These two keep their headers in every version.
struct WrongVersion {};
/// The relay answers a hello. An end proves its address by returning the cookie.
struct Challenge {
    Tag cookie{};
    Address seen;
};
/// A host takes or renews its room, which is named by the fingerprint of its key.
struct Register {
    Tag cookie{};
    net::PublicKey server{};
    net::Signature signature{};
};
struct Registered {};
struct Unregister {
    net::Fingerprint room;
};
/// A friend asks for a session. It may hold both an invite's secret and a newer one, so it proves two.
struct Dial {
    Tag cookie{};
    net::Fingerprint room;
    std::array<Tag, 2> proofs{};
};
/// The relay asks a host whether a caller is its friend.
struct Knock {
    Token session{};
    Address caller;
    std::array<Tag, 2> proofs{};
};
struct Answer {
    net::Fingerprint room;
    Token session{};
    Address caller;
    Verdict verdict{};
};
struct Connected {
    Address host;
};
/// A friend ends its session.
struct HangUp {};
struct Refused {
    Reason reason{};
};
/// A datagram of the game's. The relay passes it on unchanged.
struct Data {
    ByteView payload;
};
/// The relay answers `Data` that belongs to no session of its sender's address.
struct NoSession {};

/// A kind's number on the wire is its index here, so add only at the end.
using Body = std::variant<Hello, WrongVersion, Challenge, Register, Registered, Unregister, Dial, Knock,
                          Answer, Connected, HangUp, Refused, Data, NoSession>;

struct Message {
    /// This is the session's token, except in what a host and the relay say about the host's room.
    Token token{};
    Body body;
    std::uint8_t version = protocol_version;

    template <typename Kind>
    const Kind* as() const {
        return std::get_if<Kind>(&body);
    }
};

/// Refuses a datagram that is cut short, too large or of an unknown kind. It ignores bytes after the last
/// field, so that a later release can add one. Of another version, it reads only `Hello` and `WrongVersion`.
std::optional<Message> decode(ByteView datagram);

/// The bytes of one message. It allocates nothing.
class Encoded {
public:
    explicit Encoded(const Message& message);

    ByteView bytes() const { return ByteView(bytes_).first(size_); }

private:
    std::array<std::uint8_t, max_datagram> bytes_;
    std::size_t size_ = 0;
};

Status status_for(Reason reason);

} // namespace skerry::relay
