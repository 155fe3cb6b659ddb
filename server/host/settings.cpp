#include "server/host/settings.hpp"

#include "server/content/document/parse.hpp"
#include "server/host/number.hpp"
#include "server/host/small_file.hpp"
#include "shared/core/user_path.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <vector>

namespace skerry::host {
namespace {

/// By option name.
using Layer = std::map<std::string_view, Given>;

/// An empty variable counts as unset, as it does in a compose file.
std::string_view lookup(const Texts& environment, std::string_view name) {
    const auto found = environment.find(name);
    return found == environment.end() ? std::string_view() : found->second;
}

Layer flags_and_environment(const Texts& flags, const Texts& environment) {
    Layer layer;
    for (const Option& option : options()) {
        if (const auto flag = flags.find(option.name); flag != flags.end()) {
            layer[option.name] = {flag->second, fmt::format("--{}", option.name)};
        } else if (const std::string_view text = lookup(environment, option.variable()); !text.empty()) {
            layer[option.name] = {std::string(text), option.variable()};
        }
    }
    return layer;
}

void read_key(const content::Value& member, const std::filesystem::path& file, Layer& layer,
              content::Findings& findings) {
    std::vector<std::string_view> names;
    std::ranges::transform(options(), std::back_inserter(names), &Option::name);
    std::erase(names, "config");
    std::string key = member.key;
    std::ranges::replace(key, '_', '-');

    const auto name = std::ranges::find(names, key);
    if (name == names.end()) {
        findings.error(member, "there is no such option; " + content::suggestion(key, names));
    } else if (member.kind == content::ValueKind::list || member.kind == content::ValueKind::object) {
        findings.error(member, "this must be text, a number, true or false");
    } else if (member.kind != content::ValueKind::null) {
        const Given given{member.text, member.source().text() + ": " + member.key, file.parent_path()};
        if (!layer.try_emplace(*name, given).second) {
            findings.error(member, "this option is given twice");
        }
    }
}

Result<Layer> read_config(const std::filesystem::path& file) {
    const std::optional<std::string> bytes = read_small_file(file);
    if (!bytes) {
        return Error{"cannot read the config file " + file.string()};
    }
    content::Findings findings;
    Layer layer;
    if (const auto root = content::parse(file.string(), *bytes, findings)) {
        for (const content::Value& member : root->items) {
            // The parser has already checked the file's version.
            if (member.key != "format") {
                read_key(member, file, layer, findings);
            }
        }
    }
    if (findings.errors() > 0) {
        return Error{content::text_of(findings.problems())};
    }
    return layer;
}

std::filesystem::path default_state_dir(const Texts& environment) {
    if (const std::filesystem::path state = lookup(environment, "XDG_STATE_HOME"); state.is_absolute()) {
        return state / "skerry";
    }
    const std::filesystem::path home = lookup(environment, "HOME");
    return home.empty() ? home : home / ".local" / "state" / "skerry";
}

Error bad_value(const Given& given, std::string_view expected) {
    return {fmt::format("{}: expected {}, not {}", given.where, expected, content::in_quotes(given.text))};
}

/// No shell has seen a path in a config file or an env file, or one that follows `--option=`.
Result<Done> read_paths_as_meant(Layer& layer) {
    for (const Option& option : options()) {
        const auto found = layer.find(option.name);
        if (option.is_path() && found != layer.end()) {
            Given& given = found->second;
            const auto meant = core::user_path(given.text);
            if (!meant) {
                return Error{given.where + ": " + meant.error().message};
            }
            // A world may already have been played in a folder named "~", beside the config file.
            if (std::error_code ignored; *meant != given.text && !given.base.empty() &&
                                         std::filesystem::exists(given.base / given.text, ignored)) {
                return Error{
                    fmt::format("{}: this means {}, but {} exists. Move that to where it was meant to be, "
                                "or give its full path to go on using it",
                                given.where, meant->string(), (given.base / given.text).string())};
            }
            given.text = meant->string();
        }
    }
    return Done{};
}

Result<Settings> apply_layer(Layer layer, const Texts& environment) {
    Settings settings{.state_dir = default_state_dir(environment)};
    for (const Option& option : options()) {
        const auto given = layer.find(option.name);
        const std::string_view expected = given == layer.end() ? "" : option.apply(given->second, settings);
        if (!expected.empty()) {
            return bad_value(given->second, expected);
        }
    }
    if (!layer.contains("container")) {
        // A server on loopback is meant for no friend, and so needs no warning that none can reach it.
        settings.in_container = !settings.bind.is_loopback() && looks_like_a_container(environment);
    }
    const Given sidecar{std::string(lookup(environment, "AGONES_SDK_HTTP_PORT")), "AGONES_SDK_HTTP_PORT"};
    if (!sidecar.text.empty() &&
        (!read_number(sidecar.text, settings.agones_port.emplace()) || settings.agones_port == 0)) {
        return bad_value(sidecar, "a port from 1 to 65535");
    }
    settings.given = std::move(layer);
    return settings;
}

} // namespace

Texts process_environment() {
    Texts variables;
    for (char* const* entry = environ; *entry != nullptr; ++entry) {
        const std::string_view text = *entry;
        if (const std::size_t equals = text.find('='); equals != std::string_view::npos) {
            variables.emplace(text.substr(0, equals), text.substr(equals + 1));
        }
    }
    return variables;
}

bool looks_like_a_container(const Texts& environment) {
    std::error_code ignored;
    return !lookup(environment, "container").empty() ||
           !lookup(environment, "KUBERNETES_SERVICE_HOST").empty() ||
           std::filesystem::exists("/.dockerenv", ignored) ||
           std::filesystem::exists("/run/.containerenv", ignored);
}

Result<Settings> resolve_settings(const Texts& flags, const Texts& environment) {
    Layer layer = flags_and_environment(flags, environment);
    if (const auto read = read_paths_as_meant(layer); !read) {
        return read.error();
    }
    if (const auto config = layer.find("config"); config != layer.end()) {
        auto from_file = read_config(config->second.text);
        if (!from_file) {
            return from_file.error();
        }
        std::erase_if(*from_file, [&](const auto& overridden) { return layer.contains(overridden.first); });
        if (const auto read = read_paths_as_meant(*from_file); !read) {
            return read.error();
        }
        layer.merge(*from_file);
    }

    auto settings = apply_layer(std::move(layer), environment);
    if (!settings) {
        return settings;
    }
    if (settings->state_dir.empty()) {
        return Error{"there is no HOME to keep the server's state in: give --state-dir or SKERRY_STATE_DIR"};
    }
    if (!settings->scenario.empty() && !settings->land.empty()) {
        return Error{"a scenario chooses its own land: give --scenario or --land, not both"};
    }
    return settings;
}

std::vector<std::string> unknown_variables(const Texts& environment) {
    std::vector<std::string> variables;
    std::ranges::transform(options(), std::back_inserter(variables), &Option::variable);
    const std::vector<std::string_view> known(variables.begin(), variables.end());

    std::vector<std::string> warnings;
    for (const auto& [name, value] : environment) {
        if (name.starts_with("SKERRY_") && std::ranges::count(known, name) == 0) {
            const std::string_view meant = content::likeliest(name, known);
            warnings.push_back(fmt::format("{} is no option and is ignored; {}", content::excerpt(name),
                                           meant.empty() ? "skerry-server --help lists them"
                                                         : fmt::format("did you mean {}?", meant)));
        }
    }
    return warnings;
}

} // namespace skerry::host
