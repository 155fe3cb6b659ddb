#pragma once

#include <string>
#include <string_view>

namespace skerry::net {

/// Replaces each invite, and anything else that could be a secret, with the same number of stars.
std::string without_invites(std::string_view text);

} // namespace skerry::net
