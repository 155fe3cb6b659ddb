#pragma once

#include "server/host/admin/commands.hpp"
#include "server/host/host.hpp"

// The commands themselves. Each is given as many arguments as its row in commands.cpp allows.

namespace skerry::host::admin {

/// All that a command can reach.
struct Desk {
    Host* host = nullptr;
    net::Time started;
    TickTimes ticks;
    bool stop_asked = false;
    std::optional<Result<Done>> stopped; ///< Once the host has stopped: whether it saved everything.

    Readings readings() const;
};

/// The lines that a server prints when it starts.
Fields invite_fields(const Advert& advert);
/// For a command whose change is in force already: answers with `report` once that is on the disk.
Later once_stored(Desk& desk, std::string_view change, std::function<Report()> report);
/// The words as one line of plain text, which must fit in a line of chat.
Result<std::string, Failure> chat_line(Arguments words);

// server.cpp
Outcome status(Desk& desk, Arguments arguments);
Outcome health(Desk& desk, Arguments arguments);
Outcome say(Desk& desk, Arguments arguments);
Outcome backup(Desk& desk, Arguments arguments);
Outcome restore(Desk& desk, Arguments arguments);
Outcome stop(Desk& desk, Arguments arguments);

// people.cpp
Outcome players(Desk& desk, Arguments arguments);
Outcome admitted(Desk& desk, Arguments arguments);
Outcome invite(Desk& desk, Arguments arguments);
Outcome rotate_invite(Desk& desk, Arguments arguments);
Outcome forget_absent(Desk& desk, Arguments arguments);
Outcome kick(Desk& desk, Arguments arguments);
Outcome ban(Desk& desk, Arguments arguments);
Outcome unban(Desk& desk, Arguments arguments);

// land.cpp
Outcome reload(Desk& desk, Arguments arguments);
Outcome spawn(Desk& desk, Arguments arguments);
Outcome next_land(Desk& desk, Arguments arguments);

} // namespace skerry::host::admin
