#include "server/host/config.hpp"

namespace skerry::host {
namespace {

Fields setting_row(std::string_view name, std::string_view value, std::string_view source) {
    return {{"option", name}, value.empty() ? Field("value") : Field("value", value), {"from", source}};
}

Fields describe_option(const Option& option, const Settings& settings) {
    if (const auto found = settings.given.find(option.name); found != settings.given.end()) {
        const Given& given = found->second;
        return setting_row(option.name, option.is_path() ? (given.base / given.text).string() : given.text,
                           given.where);
    }
    // These two defaults depend on where the server runs.
    if (option.name == "state-dir") {
        return setting_row(option.name, settings.state_dir.string(), "default");
    }
    if (option.name == "container") {
        return setting_row(option.name, settings.in_container ? "true" : "false", option.fallback);
    }
    return setting_row(option.name, option.fallback, "default");
}

} // namespace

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
