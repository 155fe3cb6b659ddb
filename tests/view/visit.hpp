#pragma once

#include "client/link/attended_link.hpp"
#include "shared/net/invite.hpp"
#include "tests/harness/server.hpp"

namespace skerry::test {

/// A file for `skerry-server --scenario`: two places to stand, and one guard that notices nobody.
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

/// Another player, who stands by and sees what the server makes of the window's character.
class Witness {
public:
    explicit Witness(const std::string& invite)
        : link_({.invite = *net::parse_invite(invite), .name = "Witness"}) {}

    const link::View& look() { return link_.frame({}); }
    void say(const std::string& text) { link_.say(text); }

    /// The window's character, which is the one that is not this one's.
    const link::Player* other() {
        const link::View& view = look();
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
        return std::ranges::any_of(look().chat, [&](const replica::Chat& line) { return line.text == text; });
    }

private:
    link::AttendedLink link_;
};

} // namespace skerry::test
