#include "client/link/command_line/arguments.hpp"

#include "shared/platform/directories.hpp"
#include "shared/platform/process.hpp"
#include "shared/text/text.hpp"

#include <cctype>
#include <iostream>

namespace skerry::link {
namespace {

/// A run of this many hexadecimal digits is longer than any number that a message has reason to quote.
constexpr std::size_t shortest_secret_part = 11;
/// An invite with every alternate address at its longest is shorter.
constexpr std::size_t longest_invite_line = 8192;

} // namespace

bool holds_invite(std::string_view text) {
    return text::lower_case(text).find("skerry://") != std::string::npos;
}

std::string without_secrets(std::string text) {
    std::size_t digits = 0;
    for (std::size_t at = 0; at < text.size(); ++at) {
        digits = std::isxdigit(static_cast<unsigned char>(text[at])) != 0 ? digits + 1 : 0;
        if (digits >= shortest_secret_part) {
            text.replace(at + 1 - digits, digits, digits, '*');
        }
    }
    return text;
}

Result<std::string> invite_argument(const std::string& argument) {
    if (argument != "-") {
        return argument;
    }
    if (platform::is_terminal(platform::standard_input)) {
        std::cerr << "Paste the invite: ";
    }
    std::string line;
    for (char letter = 0; line.size() < longest_invite_line && std::cin.get(letter) && letter != '\n';) {
        line += letter;
    }
    if (line.empty()) {
        return Error{"there is no invite on the first line of standard input"};
    }
    return line;
}

Result<net::Invite> read_invite(std::string_view text) {
    Result<net::Invite> invite = net::parse_invite(text);
    if (!invite) {
        return Error{without_secrets(invite.error().message)};
    }
    return invite;
}

Result<Done> resolve_paths(std::initializer_list<std::filesystem::path*> paths) {
    for (std::filesystem::path* path : paths) {
        if (holds_invite(path->string())) {
            return Error{"an invite was given where a file or folder belongs: see --help"};
        }
        const Result<std::filesystem::path> meant = platform::user_path(path->string());
        if (!meant) {
            return meant.error();
        }
        *path = *meant;
    }
    return Done{};
}

} // namespace skerry::link
