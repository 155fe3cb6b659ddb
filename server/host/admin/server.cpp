#include "server/host/admin/desk.hpp"
#include "shared/core/version.hpp"
#include "shared/net/text.hpp"

#include <algorithm>
#include <cmath>

// The commands about the server as a whole.

namespace skerry::host::admin {
namespace {

double to_thousandths(double value) {
    return std::round(value * 1000) / 1000;
}

} // namespace

Readings Desk::readings() const {
    const Game& game = host->game();
    const Seats& seats = game.party().seats();
    const std::vector<replica::Member> members = seats.roster().members;
    const std::size_t present = std::ranges::count(members, true, &replica::Member::connected);
    return {.ticks = ticks,
            .traffic = host->door().traffic(),
            .enemies = game.living_enemies(),
            .players = present,
            .held_seats = members.size() - present,
            .seats = seats.count(),
            .paused = game.paused()};
}

Result<std::string, Failure> chat_line(Arguments words) {
    std::string text;
    for (const std::string& word : words) {
        text += word + " ";
    }
    std::string line = net::plain_text(text, text.size());
    if (line != net::plain_text(text, net::max_chat_length)) {
        return bad_input(
            fmt::format("the text is longer than the limit of {} characters", net::max_chat_length));
    }
    return line;
}

Outcome status(Desk& desk, Arguments /*arguments*/) {
    const Game& game = desk.host->game();
    const Readings now = desk.readings();
    const double mean_tick =
        seconds_in(now.ticks.total) / static_cast<double>(std::max<std::uint64_t>(now.ticks.count, 1));
    return Report::of({
        {"version", core::release_version()},
        {"uptime_s", std::lround(seconds_in(net::Clock::now() - desk.started))},
        {"paused", now.paused},
        {"land", game.catalogue().land_id},
        {"difficulty", name_of(game.catalogue().difficulty)},
        {"cycle", game.state().docking.cycle},
        {"bank", game.state().docking.bank},
        {"players", now.players},
        {"held_seats", now.held_seats},
        {"seats", now.seats},
        {"enemies", now.enemies},
        {"tick", game.state().tick.count},
        {"mean_tick_ms", to_thousandths(mean_tick * 1000)},
        {"overruns", now.ticks.overruns},
        {"slowed_by_s", to_thousandths(seconds_in(now.ticks.written_off))},
    });
}

Outcome say(Desk& desk, Arguments arguments) {
    const auto line = chat_line(arguments);
    if (!line || line->empty()) {
        return line ? bad_input("there is nothing to say") : line.error();
    }
    desk.host->game().say(*line);
    return Report::of({{"said", *line}});
}

Outcome backup(Desk& desk, Arguments /*arguments*/) {
    const auto bytes = desk.host->game().copy_save();
    if (!bytes) {
        return cannot_run(bytes.error().message);
    }
    return Report{*bytes, *bytes};
}

Outcome stop(Desk& desk, Arguments /*arguments*/) {
    desk.stop_asked = true;
    return Parting{Report::of({{"stopped", true}})};
}

} // namespace skerry::host::admin
