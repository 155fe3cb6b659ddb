#include "client/view/player_name.hpp"

#include "client/view/platform.hpp"
#include "shared/core/names.hpp"
#include "shared/net/text.hpp"

#include <algorithm>
#include <random>

namespace skerry::view {
namespace {

/// One word, so that a host can type it with no quotes, and one of 256, so that friends can be told apart.
std::string made_up_name() {
    constexpr auto kinds = core::names("Amber", "Bold", "Brisk", "Calm", "Dusky", "Fleet", "Grey", "Hardy",
                                       "Keen", "Merry", "Misty", "Quiet", "Rusty", "Salty", "Swift", "Wild");
    constexpr auto animals =
        core::names("Auk", "Crab", "Curlew", "Eider", "Fulmar", "Gannet", "Gull", "Heron", "Orca", "Otter",
                    "Petrel", "Plover", "Puffin", "Seal", "Skua", "Tern");
    std::random_device draw;
    const std::string kind(kinds[draw() % kinds.size()]);
    return kind + std::string(animals[draw() % animals.size()]);
}

bool is_account_name(const std::string& name) {
    return std::ranges::count(account_names(), name, net::plain_name) > 0;
}

} // namespace

std::optional<std::string> settle_name(Settings& settings, const std::string& given) {
    if (!given.empty()) {
        settings.name = net::plain_name(given);
        settings.name_chosen = true;
        return std::nullopt;
    }
    // Release 0.1 stored the login name of every player who gave none.
    const bool from_account = !settings.name_chosen && is_account_name(settings.name);
    if (from_account || settings.name.empty()) {
        settings.name = made_up_name();
        settings.name_chosen = false;
    }
    if (!from_account) {
        return std::nullopt;
    }
    return "Others no longer see your login name: you are now " + settings.name +
           ". Choose any name on the start screen, or with --name.";
}

} // namespace skerry::view
