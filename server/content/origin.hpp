#pragma once

#include <map>
#include <optional>
#include <string>

namespace skerry::content {

/// The files that content was loaded from, so that a capture can carry it. No name is a path on any machine.
struct Origin {
    struct Scenario {
        std::string name;
        std::string text;
    };

    std::map<std::string, std::string> files; ///< By name: "enemies/ID.json".
    std::optional<Scenario> scenario;
};

} // namespace skerry::content
