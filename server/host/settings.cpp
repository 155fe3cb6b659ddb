#include "server/host/settings.hpp"

#include "server/content/document/parse.hpp"
#include "server/host/small_file.hpp"

#include <fmt/core.h>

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

} // namespace

Result<Settings> resolve_settings(const Texts& flags, const Texts& environment) {
    Layer layer = flags_and_environment(flags, environment);
    if (const auto config = layer.find("config"); config != layer.end()) {
        auto from_file = read_config(config->second.text);
        if (!from_file) {
            return from_file.error();
        }
        layer.merge(*from_file);
    }

    Settings settings{.state_dir = default_state_dir(environment)};
    for (const Option& option : options()) {
        const auto given = layer.find(option.name);
        const std::string_view expected = given == layer.end() ? "" : option.apply(given->second, settings);
        if (!expected.empty()) {
            return Error{fmt::format("{}: expected {}, not {}", given->second.where, expected,
                                     content::in_quotes(given->second.text))};
        }
    }
    if (settings.state_dir.empty()) {
        return Error{"there is no HOME to keep the server's state in: give --state-dir"};
    }
    if (!settings.scenario.empty() && !settings.land.empty()) {
        return Error{"a scenario chooses its own land: give --scenario or --land, not both"};
    }
    return settings;
}

} // namespace skerry::host
