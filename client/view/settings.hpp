#pragma once

#include "client/view/input/bindings.hpp"
#include "shared/core/errors.hpp"
#include "shared/core/ratio.hpp"

#include <filesystem>
#include <set>

namespace skerry::view {

constexpr Range<int> volume_range{0, 100};
constexpr Range<int> weight_range{0, 100};
constexpr Range<int> zoom_range{60, 200};

/// The player's preferences, which are stored in `settings.json` in the profile.
struct Settings {
    std::string name;
    std::string last_invite;
    int volume = 70; ///< In percent, as is `zoom`.
    int zoom = 100;
    bool fullscreen = false;
    bool seen_hint = false; ///< The player knows the basics, and needs only the later lessons.
    Bindings bindings = Bindings::defaults();
    bool name_chosen = false; ///< The player chose the name, as opposed to its being a default.
    std::string relay;        ///< The relay for games that this player hosts, as they typed it.
    bool map_port = true;     ///< Whether hosting asks the router for a port.
    // These four are shares of `volume`, in percent.
    int effects_volume = 100;
    int cues_volume = 100;
    int ambience_volume = 100;
    int music_volume = 100;
    // These three say how much weight a hit has, in percent.
    int hit_pause = 100;
    int shake = 100;
    int particles = 100;
    std::string last_world;        ///< The world that this player last hosted.
    std::string last_server;       ///< The name of the world that `last_invite` led to.
    std::set<std::string> lessons; ///< The names of the lessons that the player has done or skipped.

    bool operator==(const Settings&) const = default;
};

/// Returns the defaults if there is no settings file.
Result<Settings> load_settings(const std::filesystem::path& profile);
/// Keeps the keys that this release does not know, and never replaces a file that it cannot read.
Result<Done> save_settings(const std::filesystem::path& profile, const Settings& settings);

/// Returns the relay without the spaces around it, which is empty if there is none, or what is wrong with it.
Result<std::string> relay_of(const Settings& settings);

/// Picks one of 256 names, so that friends can be told apart. Each is one word, so a host needs no quotes.
std::string made_up_name();

/// Sets the player's name to the `given` one, or else the stored one, or else a made-up one. The login name
/// is used only if the player chose it. Returns a notice for the player if a stored name was dropped.
std::optional<std::string> settle_name(Settings& settings, const std::string& given);

} // namespace skerry::view
