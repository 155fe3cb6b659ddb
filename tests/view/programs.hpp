#pragma once

#include "client/link/keepalive_link.hpp"
#include "shared/net/invite.hpp"
#include "tests/harness/server.hpp"
#include "tests/support/process.hpp"

namespace skerry::test {

// Helpers for the tests that run the real programs.

inline std::vector<std::string> headless() {
    return {"SDL_VIDEODRIVER=dummy", "SDL_AUDIODRIVER=none", "SDL_NO_SIGNAL_HANDLERS"};
}

/// Runs `skerry` or `skerry-bot` until it has joined, or has failed to.
inline Finished run_client(const std::string& client, std::vector<std::string> arguments) {
    const TempDir dir;
    arguments.insert(arguments.begin(), program(client));
    if (client == "skerry") {
        arguments.insert(arguments.end(),
                         {"--screenshot", dir / "shot.png", "--width", "480", "--height", "320"});
    } else {
        arguments.insert(arguments.end(), {"--seconds", "1", "--json"});
    }
    return run(arguments, headless());
}

/// Writes a scenario with two places to stand, and one guard that notices nobody.
inline std::string quiet_arena(const TempDir& dir) {
    write_file(dir / "arena.json", R"({
      "seconds": 600, "arena": { "size": [60, 30] },
      "players": [ { "at": [20, 15], "invulnerable": true }, { "at": [20, 25], "invulnerable": true } ],
      "enemies": [ { "id": "bulwark", "at": [27, 15], "facing": 0,
                     "set": { "hp": 5000, "speed": 0, "idle": "guard", "detection_range": 1 } } ] })");
    return dir / "arena.json";
}

/// A server capture of twenty seconds, in which one player is felled after five and the other after nine.
inline std::filesystem::path lost_fight(const TempDir& dir) {
    write_file(dir / "fight.json", R"({
      "seconds": 20, "arena": { "size": [80, 40] },
      "players": [ { "at": [20, 15], "script": [ { "t": 4, "move_to": [26, 15] } ] },
                   { "at": [50, 25], "script": [ { "t": 8, "move_to": [56, 25] } ] } ],
      "enemies": [ { "id": "bulwark", "at": [27, 15], "facing": 180, "set": { "attack": 999, "detection_range": 3 } },
                   { "id": "bulwark", "at": [57, 25], "facing": 180, "set": { "attack": 999, "detection_range": 3 } } ] })");
    // The name needs quoting in a shell.
    std::filesystem::path file = dir / "Ada's fight.skcap";
    run({program("skerry-lab"), "sim", dir / "fight.json", "--record", file});
    return file;
}

/// A second player, through whose view a test sees what the server makes of the window's character.
class Observer {
public:
    explicit Observer(const std::string& invite)
        : link_({.invite = *net::parse_invite(invite), .name = "Observer"}) {}

    const link::View& poll() { return link_.frame({}); }
    void say(const std::string& text) { link_.say(text); }

    /// Returns the other player, which is the window's character, or null.
    const link::Player* other() {
        const link::View& view = poll();
        const auto found = std::ranges::find_if(
            view.players, [&](const link::Player& player) { return player.seat != view.seat; });
        return found != view.players.end() ? &*found : nullptr;
    }
    bool sees(const std::function<bool(const link::Player&)>& condition) {
        return eventually([&] {
            const link::Player* player = other();
            return player != nullptr && condition(*player);
        });
    }
    bool has_heard(std::string_view text) {
        return std::ranges::any_of(poll().chat, [&](const replica::Chat& line) { return line.text == text; });
    }

private:
    link::KeepaliveLink link_;
};

} // namespace skerry::test
