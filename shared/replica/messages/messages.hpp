#pragma once

#include "shared/core/errors.hpp"
#include "shared/net/protocol.hpp"
#include "shared/replica/board/part.hpp"
#include "shared/replica/messages/inspection.hpp"
#include "shared/replica/snapshot/page.hpp"

#include <cstdint>
#include <optional>
#include <string>
#include <variant>
#include <vector>

// These are the game's messages as plain data. Pages and inputs are sent unreliably, and the rest reliably.

namespace skerry::replica {

constexpr std::size_t max_client_message_bytes = 1024;
constexpr std::size_t max_catalogue_bytes = std::size_t{16} << 20U;
constexpr std::size_t max_inputs_per_message = 16;
constexpr std::size_t max_acknowledgements_per_message = 48;

/// Stands for a kind of message that a later release added, which the receiver ignores.
struct Unknown {
    bool operator==(const Unknown&) const = default;
};

/// The first message of a connection. The server sends it again when a silent client is heard from again.
struct Welcome {
    Seat seat{};
    bool resumed = false; ///< The seat was held, and its character is as it was left.

    bool operator==(const Welcome&) const = default;
};

struct CataloguePiece {
    std::uint32_t offset = 0;
    std::uint32_t total = 0;
    Bytes bytes;
    /// Unless it is 0, the pieces make up a zstd frame that unpacks to this size.
    std::uint32_t plain_size = 0;
    bool is_patch = false; ///< The frame builds on the previous catalogue.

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

/// Says that the client holds all that it was sent of `count` parts of a tick, starting at part `first`. The
/// server may pack later pages against them.
struct Acknowledgement {
    Ticks tick;
    std::uint16_t first = 0;
    std::uint16_t count = 0;

    bool operator==(const Acknowledgement&) const = default;
};

/// Counts the pages that a client has received. The counts are running totals, so a lost receipt does no
/// harm.
struct Receipt {
    std::uint32_t newest = 0; ///< The highest number of a page that arrived after its catalogue.
    std::uint32_t pages = 0;
    std::uint32_t first_pages = 0; ///< How many of the pages were the first of their tick.

    bool operator==(const Receipt&) const = default;
};

/// Consecutive inputs, oldest first: the newest, and before it those not yet known to be applied.
struct Inputs {
    std::uint32_t first_sequence = 1; ///< Each connection counts from 1.
    std::vector<world::Input> inputs;
    std::vector<Acknowledgement> acknowledgements;
    std::optional<Receipt> receipt;
    std::uint16_t known_fields = field_count; ///< A client of an older release may know fewer.
    bool takes_updates = true;                ///< The client can unpack updates of single enemies.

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

using ServerMessage =
    std::variant<Unknown, Welcome, CataloguePiece, Roster, Chat, Page, Inspection, BoardPart>;
using ClientMessage = std::variant<Unknown, Inputs, Say, Inspect, world::Request>;

Bytes encode(const Welcome& welcome);
Bytes encode(const CataloguePiece& piece);
Bytes encode(const Roster& roster);
Bytes encode(const Chat& chat);
/// Lists as many attacks and behaviors as fit in a message.
Bytes encode(const Inspection& inspection);

Bytes encode(const Inputs& inputs);
Bytes encode(const Say& say);
Bytes encode(const Inspect& inspect);
Bytes encode(const world::Request& request);

/// Decodes untrusted bytes at any alignment. Text comes out plain and within its limit. This leaves pages
/// packed, so use a Decoder for the messages of a connection.
Result<ServerMessage> decode_server_message(ByteView bytes);
/// Gives nothing for any other kind of message, without spending time on decoding it.
std::optional<Chat> decode_chat(ByteView bytes);
Result<ClientMessage> decode_client_message(ByteView bytes);

} // namespace skerry::replica
