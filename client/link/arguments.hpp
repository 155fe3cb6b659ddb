#pragma once

#include "shared/core/result.hpp"
#include "shared/net/invite.hpp"

#include <filesystem>
#include <initializer_list>
#include <string>
#include <vector>

// What the window and the bot share in reading a command line, which may hold an invite's secret.

namespace skerry::link {

/// Gives the arguments after the program's name, and wipes every secret from the originals, which anyone on
/// the machine can read in the process list. Call it before anything else.
std::vector<std::string> take_arguments(int argc, char** argv);

bool holds_invite(std::string_view text);

/// For a message that may quote what the user gave: stars for all that could be even part of a secret.
std::string without_secrets(std::string text);

/// The argument itself, or for "-" a line of standard input.
Result<std::string> invite_argument(const std::string& argument);

/// As `net::parse_invite`, with an error that is fit for a log.
Result<net::Invite> read_invite(std::string_view text);

/// Makes each path what the user meant by it: see `core::user_path`.
Result<Done> resolve_paths(std::initializer_list<std::filesystem::path*> paths);

} // namespace skerry::link
