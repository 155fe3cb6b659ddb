#pragma once

#include "shared/core/result.hpp"
#include "shared/net/wire.hpp"
#include "shared/replica/inspection.hpp"
#include "shared/replica/page.hpp"

#include <cstdint>
#include <optional>
#include <string>
#include <variant>
#include <vector>

// Every message behind the seal, as plain data. Pages and inputs are sent unreliably, all else reliably.

namespace skerry::replica {

using net::Bytes;
using net::ByteView;

constexpr std::size_t max_client_message_bytes = 1024;
constexpr std::size_t max_catalogue_bytes = std::size_t{16} << 20U;
constexpr std::size_t max_inputs_per_message = 16;
constexpr std::size_t max_acknowledgements_per_message = 48;

/// A kind of message that a later release added. It is ignored.
struct Unknown {
    bool operator==(const Unknown&) const = default;
};

/// The first message of a connection. It comes again when a client that fell silent speaks.
struct Welcome {
    Seat seat{};
    bool resumed = false; ///< The seat was held, and its character is as it was left.

    bool operator==(const Welcome&) const = default;
};

struct CataloguePiece {
    std::uint32_t offset = 0;
    std::uint32_t total = 0;
    Bytes bytes;

    bool operator==(const CataloguePiece&) const = default;
};

struct Member {
    Seat seat{};
    std::string name;
    bool connected = false;

    bool operator==(const Member&) const = default;
};

struct Roster {
    std::vector<Member> members; ///< Every seat that is taken or held, in order.

    bool operator==(const Roster&) const = default;
};

struct Chat {
    std::optional<Seat> seat; ///< Absent when the server itself speaks.
    std::string name;
    std::string text;

    bool operator==(const Chat&) const = default;
};

/// Of `count` parts of that tick, from the one numbered `first`, the client holds all that it was sent. Later
/// pages may build on them.
struct Acknowledgement {
    Ticks tick;
    std::uint16_t first = 0;
    std::uint16_t count = 0;

    bool operator==(const Acknowledgement&) const = default;
};

/// The pages that have arrived on a connection. They are running totals, so a lost receipt loses nothing.
struct Receipt {
    std::uint32_t newest = 0; ///< The highest number of any that came after its catalogue.
    std::uint32_t pages = 0;
    std::uint32_t first_pages = 0; ///< Those that were the first of their tick.

    bool operator==(const Receipt&) const = default;
};

/// Consecutive inputs, oldest first: the newest, and before it those not yet known to be applied.
struct Inputs {
    std::uint32_t first_sequence = 1; ///< Each connection counts from 1.
    std::vector<world::Input> inputs;
    std::vector<Acknowledgement> acknowledgements;
    std::optional<Receipt> receipt;

    bool operator==(const Inputs&) const = default;
};

struct Say {
    std::string text;

    bool operator==(const Say&) const = default;
};

/// Asks for one Inspection.
struct Inspect {
    ActorId enemy{};

    bool operator==(const Inspect&) const = default;
};

using ServerMessage = std::variant<Unknown, Welcome, CataloguePiece, Roster, Chat, Page, Inspection>;
using ClientMessage = std::variant<Unknown, Inputs, Say, Inspect>;

Bytes encode(const Welcome& welcome);
Bytes encode(const CataloguePiece& piece);
Bytes encode(const Roster& roster);
Bytes encode(const Chat& chat);
/// Lists as many attacks and behaviors as fit in a message.
Bytes encode(const Inspection& inspection);

Bytes encode(const Inputs& inputs);
Bytes encode(const Say& say);
Bytes encode(const Inspect& inspect);

/// The bytes may be anything, at any alignment. Text comes out plain and within its limit. A page may
/// build on earlier ones, so a connection's messages need a Decoder.
Result<ServerMessage> decode_server_message(ByteView bytes);
/// Absent for any other message, which it does not spend time on.
std::optional<Chat> decode_chat(ByteView bytes);
Result<ClientMessage> decode_client_message(ByteView bytes);

} // namespace skerry::replica
