#pragma once

#include "tests/support/process.hpp"

// The window and the bot, for the rules that hold of both.

namespace skerry::test {

inline std::vector<std::string> headless() {
    return {"SDL_VIDEODRIVER=dummy", "SDL_AUDIODRIVER=none", "SDL_NO_SIGNAL_HANDLERS"};
}

/// Runs one of them until it has joined, or failed to.
inline Finished visit_with(const std::string& client, std::vector<std::string> arguments) {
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

} // namespace skerry::test
