#pragma once

#include "shared/core/errors.hpp"
#include "shared/net/invite.hpp"

#include <filesystem>
#include <initializer_list>

// The window and the bot share these functions for their command lines, which may hold an invite's secret.

namespace skerry::link {

bool holds_invite(std::string_view text);

/// Replaces with stars all that could be even part of a secret, in a message that may quote the user.
std::string without_secrets(std::string text);

/// Returns the argument itself, or a line of standard input if the argument is "-".
Result<std::string> invite_argument(const std::string& argument);

/// Parses an invite as `net::parse_invite` does, with an error that is safe to log.
Result<net::Invite> read_invite(std::string_view text);

/// Replaces each path with what the user meant by it, as `platform::user_path` reads it.
Result<Done> resolve_paths(std::initializer_list<std::filesystem::path*> paths);

} // namespace skerry::link
