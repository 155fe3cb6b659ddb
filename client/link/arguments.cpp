#include "client/link/arguments.hpp"

#include "shared/core/user_path.hpp"

#include <unistd.h>

#include <algorithm>
#include <cctype>
#include <iostream>

namespace skerry::link {
namespace {

constexpr std::string_view invite_scheme = "skerry://";
/// Longer than any number that a message has reason to quote.
constexpr std::size_t shortest_secret_part = 11;
/// An invite with every alternate address at its longest is shorter.
constexpr std::size_t longest_invite_line = 8192;

/// Where the text goes on after an invite's scheme.
std::optional<std::size_t> after_scheme(std::string_view text) {
    const auto found = std::ranges::search(text, invite_scheme, {},
                                           [](unsigned char letter) { return std::tolower(letter); });
    return found.empty() ? std::nullopt : std::optional<std::size_t>(found.end() - text.begin());
}

} // namespace

std::vector<std::string> take_arguments(int argc, char** argv) {
    std::vector<std::string> arguments;
    for (int i = 1; i < argc; ++i) {
        const std::string& argument = arguments.emplace_back(argv[i]);
        std::string shown = net::without_invites(argument);
        // To the very end, because a pasted invite may have a line break in its secret.
        const std::size_t kept = after_scheme(argument).value_or(shown.size());
        shown.replace(kept, shown.size(), shown.size() - kept, '*');
        shown.copy(argv[i], argument.size());
    }
    return arguments;
}

bool holds_invite(std::string_view text) {
    return after_scheme(text).has_value();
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
    if (isatty(STDIN_FILENO) != 0) {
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
        if (holds_invite(path->native())) {
            return Error{"an invite was given where a file or folder belongs: see --help"};
        }
        const Result<std::filesystem::path> meant = core::user_path(path->native());
        if (!meant) {
            return meant.error();
        }
        *path = *meant;
    }
    return Done{};
}

} // namespace skerry::link
