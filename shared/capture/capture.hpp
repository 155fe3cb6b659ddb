#pragma once

#include "shared/core/ids.hpp"
#include "shared/core/names.hpp"
#include "shared/core/ticks.hpp"
#include "shared/net/wire.hpp"

#include <chrono>
#include <cstdint>
#include <string>
#include <vector>

// What a capture holds, as plain data. It is a timed stream of the wire's own server messages, so whatever
// can show a connection can show a capture.

namespace skerry::capture {

using net::Bytes;
using net::ByteView;

/// Since the capture began.
using Time = std::chrono::microseconds;

constexpr Time time_of(Ticks ticks) {
    return Time{std::int64_t{ticks.count} * 1'000'000 / core::ticks_per_second};
}
constexpr double seconds_in(Time time) {
    return std::chrono::duration<double>(time).count();
}

/// The format that this release writes. It reads every earlier one too.
constexpr std::uint32_t format_version = 1;

enum class Kind : std::uint8_t {
    server, ///< One docking, with every tick whole. Its times are the game's.
    client, ///< The messages of one player's connections, as they arrived.
};
constexpr auto names_of(Kind /*tag*/) {
    return core::names("server", "client");
}

struct Header {
    Kind kind{};
    std::chrono::sys_time<std::chrono::milliseconds> began;
    std::uint64_t session = 0; ///< Random. The captures of one run of a server share it.
    std::string release;
    std::uint32_t protocol = 0;
    std::uint32_t revision = 0; ///< Of the simulation; 0 if the capture cannot be simulated again.
    std::string land_id;        ///< The writer takes these two from the first catalogue.
    std::string land_name;

    bool operator==(const Header&) const = default;
};

/// For a capture that this release begins now, in a session of its own.
Header new_header(Kind kind);

enum class RecordKind : std::uint8_t {
    message,    ///< A ServerMessage.
    reconnect,  ///< No bytes. The messages after it belong to a new connection.
    simulation, ///< For server/record, and of no use to a viewer.
    summary,    ///< The reader keeps these to itself.
};

struct Record {
    Time time{};
    RecordKind kind{};
    Bytes bytes;

    bool operator==(const Record&) const = default;
};

enum class MarkKind : std::uint8_t { down, wipe, boss_kill };
constexpr auto names_of(MarkKind /*tag*/) {
    return core::names("down", "wipe", "boss_kill");
}

/// A moment that is worth finding again.
struct Mark {
    MarkKind kind{};
    Time time{};
    Ticks tick;
    ActorId actor{};  ///< Who went down or was killed.
    Seat seat{};      ///< Of a player who went down.
    std::string boss; ///< The name of a boss that was killed.

    bool operator==(const Mark&) const = default;
};

struct Participant {
    Seat seat{};
    std::string name;

    bool operator==(const Participant&) const = default;
};

/// What can be said of a capture without playing it.
struct Summary {
    Time length{};
    Ticks first_tick;
    Ticks last_tick;
    Ticks ticks;                      ///< How far the game went on while there was a connection.
    std::vector<Participant> players; ///< In the order in which they came.
    std::vector<Mark> marks;          ///< In order of time.

    bool operator==(const Summary&) const = default;
};

} // namespace skerry::capture
