#pragma once

#include "client/view/settings.hpp"

namespace skerry::view {

/// Leaves the settings with a name to play by: the `given` one, the stored one, or one that is made up. It is
/// the account's only if the player chose that. Gives what to tell the player, if a stored name was dropped.
std::optional<std::string> settle_name(Settings& settings, const std::string& given);

} // namespace skerry::view
