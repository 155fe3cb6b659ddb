#pragma once

#include "client/view/input/bindings.hpp"
#include "shared/core/ratio.hpp"
#include "shared/core/result.hpp"

#include <filesystem>

namespace skerry::view {

constexpr Range<int> volume_range{0, 100};
constexpr Range<int> zoom_range{60, 200};

/// What the window remembers, in `settings.json` in the profile.
struct Settings {
    std::string name;
    std::string last_invite;
    int volume = 70; ///< In percent, as is `zoom`.
    int zoom = 100;
    bool fullscreen = false;
    bool seen_hint = false;
    Bindings bindings = Bindings::defaults();
    bool name_chosen = false; ///< Whether the player gave the name, and it is no default.

    bool operator==(const Settings&) const = default;
};

/// A missing file gives the defaults.
Result<Settings> load_settings(const std::filesystem::path& profile);
/// Keeps the keys that this release does not know, and never replaces a file that it cannot read.
Result<Done> save_settings(const std::filesystem::path& profile, const Settings& settings);

} // namespace skerry::view
