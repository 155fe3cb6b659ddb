#include "server/host/config/settings.hpp"

#include "server/content/load.hpp"
#include "server/document/files.hpp"
#include "shared/platform/directories.hpp"
#include "shared/platform/resources.hpp"
#include "shared/text/text.hpp"

#include <algorithm>

namespace skerry::host {
namespace {

using platform::Environment;
/// Holds the values that one or more sources give, by option name.
using Layer = std::map<std::string_view, OptionValue>;

/// An empty variable counts as unset, as it does in a compose file.
Layer flags_and_environment(const Flags& flags, const Environment& environment) {
    Layer layer;
    for (const Option& option : options()) {
        if (const auto flag = flags.find(option.name); flag != flags.end()) {
            layer[option.name] = {flag->second, fmt::format("--{}", option.name)};
        } else if (const std::string text = platform::variable(option.variable(), environment);
                   !text.empty()) {
            layer[option.name] = {text, option.variable()};
        }
    }
    return layer;
}

void read_key(const document::Value& member, const std::filesystem::path& file, Layer& layer,
              document::Findings& findings) {
    std::vector<std::string_view> names;
    std::ranges::transform(options(), std::back_inserter(names), &Option::name);
    std::erase(names, "config");
    std::string key = member.key;
    std::ranges::replace(key, '_', '-');

    const auto name = std::ranges::find(names, key);
    if (name == names.end()) {
        findings.error(member, "there is no such option; " + document::suggestion(key, names));
    } else if (member.kind == document::ValueKind::list || member.kind == document::ValueKind::object) {
        findings.error(member, "this must be text, a number, true or false");
    } else if (member.kind != document::ValueKind::null) {
        const OptionValue given{member.text, member.source().text() + ": " + member.key, file.parent_path()};
        if (!layer.try_emplace(*name, given).second) {
            findings.error(member, "this option is given twice");
        }
    }
}

Result<Layer> read_config(const std::filesystem::path& file) {
    const Result<std::string> bytes = content::read_named_file(file);
    if (!bytes) {
        return Error{"cannot read the config file " + file.string() + ": " + bytes.error().message};
    }
    document::Findings findings;
    Layer layer;
    if (const auto root = document::parse(file.string(), *bytes, findings)) {
        for (const document::Value& member : root->items) {
            // The parser has already checked the file's version.
            if (member.key != "format") {
                read_key(member, file, layer, findings);
            }
        }
    }
    if (findings.errors() > 0) {
        return Error{document::text_of(findings.problems())};
    }
    return layer;
}

Error bad_value(const OptionValue& given, std::string_view expected) {
    return {fmt::format("{}: expected {}, not {}", given.where, expected, document::in_quotes(given.text))};
}

/// Expands `~` and the like, because no shell has seen a path in a config file or after `--option=`.
Result<Done> expand_paths(Layer& layer) {
    for (const Option& option : options()) {
        const auto found = layer.find(option.name);
        if (option.is_path() && found != layer.end()) {
            OptionValue& given = found->second;
            const auto meant = platform::user_path(given.text, given.base);
            if (!meant) {
                return Error{given.where + ": " + meant.error().message};
            }
            given.text = meant->string();
        }
    }
    return Done{};
}

Result<Settings> apply_layer(Layer layer, const Environment& environment) {
    Settings settings{.state_dir = platform::default_state_dir(environment)};
    for (const Option& option : options()) {
        const auto given = layer.find(option.name);
        const Complaint complaint =
            given == layer.end() ? Complaint() : option.binding.parse(given->second, settings);
        if (!complaint.cause.empty()) {
            return Error{given->second.where + ": " + complaint.cause};
        }
        if (!complaint.expected.empty()) {
            return bad_value(given->second, complaint.expected);
        }
    }
    if (!layer.contains("container")) {
        // A server on loopback is not meant for friends, and so needs no warning that they cannot reach it.
        settings.in_container = !settings.bind.is_loopback() && platform::looks_like_a_container(environment);
    }
    const OptionValue sidecar{platform::variable("AGONES_SDK_HTTP_PORT", environment),
                              "AGONES_SDK_HTTP_PORT"};
    if (!sidecar.text.empty() &&
        (!text::read_number(sidecar.text, settings.agones_port.emplace()) || settings.agones_port == 0)) {
        return bad_value(sidecar, "a port from 1 to 65535");
    }
    settings.given = std::move(layer);
    return settings;
}

Fields setting_row(std::string_view name, std::string_view value, std::string_view source) {
    return {{"option", name}, Field::unless_empty("value", value), {"from", source}};
}

Fields describe_option(const Option& option, const Settings& settings) {
    if (const auto found = settings.given.find(option.name); found != settings.given.end()) {
        const OptionValue& given = found->second;
        return setting_row(option.name, option.is_path() ? (given.base / given.text).string() : given.text,
                           given.where);
    }
    // These defaults depend on where the server runs.
    if (option.name == "threads") {
        return setting_row(option.name, std::to_string(settings.tick_threads()), "detected");
    }
    if (option.name == "state-dir") {
        return setting_row(option.name, settings.state_dir.string(), "default");
    }
    if (option.name == "container") {
        return setting_row(option.name, settings.in_container ? "true" : "false",
                           option.binding.default_text);
    }
    return setting_row(option.name, option.binding.default_text, "default");
}

} // namespace

std::size_t Settings::tick_threads() const {
    // A tick has too few parts to keep more threads busy.
    constexpr std::size_t most_by_default = 8;
    return threads ? *threads : std::min(platform::usable_processors(), most_by_default);
}

Result<Settings> resolve_settings(const Flags& flags, const Environment& environment) {
    Layer layer = flags_and_environment(flags, environment);
    if (const auto read = expand_paths(layer); !read) {
        return read.error();
    }
    if (const auto config = layer.find("config"); config != layer.end()) {
        auto from_file = read_config(config->second.text);
        if (!from_file) {
            return from_file.error();
        }
        std::erase_if(*from_file, [&](const auto& overridden) { return layer.contains(overridden.first); });
        if (const auto read = expand_paths(*from_file); !read) {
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

std::vector<std::string> unknown_variables(const Environment& environment) {
    std::vector<std::string> variables;
    std::ranges::transform(options(), std::back_inserter(variables), &Option::variable);
    const std::vector<std::string_view> known(variables.begin(), variables.end());

    std::vector<std::string> warnings;
    for (const auto& [name, value] : environment) {
        if (name.starts_with("SKERRY_") && std::ranges::count(known, name) == 0) {
            const std::string_view meant = document::likeliest(name, known);
            warnings.push_back(fmt::format("{} is no option and is ignored; {}", document::excerpt(name),
                                           meant.empty() ? "skerry-server --help lists them"
                                                         : fmt::format("did you mean {}?", meant)));
        }
    }
    return warnings;
}

Report describe_settings(const Settings& settings) {
    std::vector<Fields> rows;
    for (const Option& option : options()) {
        rows.push_back(describe_option(option, settings));
    }
    if (settings.agones_port) {
        rows.push_back(
            setting_row("agones-port", std::to_string(*settings.agones_port), "AGONES_SDK_HTTP_PORT"));
    }
    const std::filesystem::path secret = settings.state_dir / "secret";
    std::error_code ignored;
    rows.push_back(
        setting_row("secret", std::filesystem::exists(secret, ignored) ? "(hidden)" : "", secret.string()));
    return Report::table(rows, "");
}

} // namespace skerry::host
