#pragma once

#include "shared/core/ids.hpp"
#include "shared/core/ticks.hpp"
#include "shared/net/protocol.hpp"

#include <chrono>
#include <cstdint>
#include <string>
#include <vector>

// These types are what a capture holds, as plain data. A capture is a timed stream of the server's own
// messages, and of ticks that decode to pages, so whatever can show a connection can show a capture.

namespace skerry::capture {

/// Times count from the start of the capture.
using Time = std::chrono::microseconds;

constexpr Time time_of(Ticks ticks) {
    return Time{std::int64_t{ticks.count} * 1'000'000 / core::ticks_per_second};
}
constexpr double seconds_in(Time time) {
    return std::chrono::duration<double>(time).count();
}

/// This release writes this format, and reads every earlier one too.
constexpr std::uint32_t format_version = 2;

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
    std::uint32_t revision = 0; ///< The simulation's revision, or 0 if it cannot be simulated again.
    std::string land_id;        ///< The writer takes these two from the first catalogue.
    std::string land_name;

    bool operator==(const Header&) const = default;
};

/// Makes the header of a capture that begins now, in a new session.
Header new_header(Kind kind);

enum class RecordKind : std::uint8_t {
    message,    ///< A ServerMessage.
    reconnect,  ///< No bytes. The messages after it belong to a new connection.
    simulation, ///< Input for simulating the game again, which a viewer ignores.
    summary,    ///< The summary so far. Reader never passes these on.
    tick,       ///< The whole state of one tick, for a TickDecoder.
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

/// Marks a moment that a viewer may want to jump to.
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

/// Describes a capture, so that it can be listed without being played.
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
