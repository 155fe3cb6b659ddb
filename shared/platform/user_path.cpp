#include "shared/platform/directories.hpp"

#include "shared/platform/process.hpp"

#include <algorithm>
#include <cctype>

namespace skerry::platform {
namespace {

constexpr std::string_view separators = is_windows ? "/\\" : "/";

bool names_something(const std::filesystem::path& path) {
    std::error_code ignored;
    return std::filesystem::exists(std::filesystem::symlink_status(path, ignored));
}

std::string in_quotes(std::string_view text) {
    std::string shown = "\"";
    for (const char letter : text) {
        if (letter == '\r' || letter == '\n') {
            shown += letter == '\r' ? "\\r" : "\\n";
        } else {
            shown += letter;
        }
    }
    return shown + '"';
}

std::string_view without_wrapping(std::string_view text) {
    constexpr std::string_view blanks = " \t\r\n";
    text.remove_prefix(std::min(text.find_first_not_of(blanks), text.size()));
    text = text.substr(0, text.find_last_not_of(blanks) + 1);
    const bool quoted = text.size() >= 2 && (text[0] == '"' || text[0] == '\'') && text.back() == text[0];
    return quoted ? text.substr(1, text.size() - 2) : text;
}

/// Returns the rest of the text if it starts with a name for the home folder.
std::optional<std::string_view> after_home(std::string_view text) {
    const std::string_view first = text.substr(0, text.find_first_of(separators));
    if (first != "~" && first != "$HOME" && first != "${HOME}") {
        return std::nullopt;
    }
    return text.substr(first.size());
}

bool has_variable(std::string_view name) {
    const auto starts_word = [&](std::size_t at) {
        return at < name.size() && (std::isalpha(static_cast<unsigned char>(name[at])) != 0 ||
                                    std::string_view("_{(").find(name[at]) != std::string_view::npos);
    };
    for (std::size_t at = name.find('$'); at != std::string_view::npos; at = name.find('$', at + 1)) {
        if (starts_word(at + 1)) {
            return true;
        }
    }
    // Windows writes %APPDATA%, and systemd %h.
    return name.starts_with('%') && starts_word(1);
}

/// Says why one component of a path looks as if it was written for a shell, or returns an empty string.
std::string_view shell_syntax_in(std::string_view name, bool first) {
    if (first && name.starts_with('~')) {
        return "only ~ and ~/ stand for a home folder here";
    }
    if (first && name == "file:") {
        return "it is a URL";
    }
    if (!is_windows && first && name.size() == 2 && name.back() == ':') {
        return "it starts at a drive of another system";
    }
    if (name.starts_with("“") || name.starts_with("‘") || name.starts_with("„")) {
        return "its quotes are a word processor's";
    }
    if (has_variable(name)) {
        return "no variable but a leading $HOME is expanded here";
    }
    if (name.starts_with('\'') || name.find_first_of("\"`") != std::string_view::npos) {
        return "quotes may only surround the whole of it";
    }
    if (!is_windows && name.find('\\') != std::string_view::npos) {
        return "a backslash neither escapes a letter nor parts folders here";
    }
    if (name.find(" # ") != std::string_view::npos) {
        return "a comment cannot follow it on its line";
    }
    if (std::ranges::any_of(name, [](unsigned char letter) { return std::iscntrl(letter) != 0; })) {
        return "it holds a control character";
    }
    return {};
}

} // namespace

Result<std::filesystem::path> user_path(std::string_view text, const std::filesystem::path& base) {
    std::string_view rest = without_wrapping(text);
    std::filesystem::path meant;
    if (const auto below = after_home(rest)) {
        meant = variable("HOME");
        if (meant.empty()) {
            return Error{in_quotes(text) +
                         " starts at the home folder, but HOME is not set: give the full path"};
        }
        rest = below->substr(std::min(below->find_first_not_of(separators), below->size()));
    }
    for (const std::filesystem::path& name : std::filesystem::path(rest)) {
        const std::string_view why = shell_syntax_in(name.string(), meant.empty());
        meant /= name;
        if (!why.empty() && !names_something(meant)) {
            return Error{"cannot use the path " + in_quotes(text) + ": " + std::string(why) +
                         ". Give the full path, as it is spelled on the disk"};
        }
    }
    // MinGW's paths know no \\server\share, and lose one of its backslashes when they are taken apart.
    if (is_windows && rest.starts_with(R"(\\)")) {
        meant = rest;
    }
    // A world may already have been played in a folder that is really named "~".
    if (const std::filesystem::path literal(text); literal != meant && names_something(literal)) {
        std::error_code ignored;
        const std::string found = in_quotes(std::filesystem::absolute(literal, ignored).string());
        return Error{
            in_quotes(text) + " means " + in_quotes(meant.string()) + ", but " + found +
            " exists, as an earlier release would have made it. Move it to where it was meant to be, " +
            "or give its full path, in quotes, to go on using it"};
    }
    if (std::error_code ignored;
        meant != text && !base.empty() && std::filesystem::exists(base / text, ignored)) {
        return Error{
            "this means " + meant.string() + ", but " + (base / text).string() +
            " exists. Move that to where it was meant to be, or give its full path to go on using it"};
    }
    return meant;
}

} // namespace skerry::platform
