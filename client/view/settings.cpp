#include "client/view/settings.hpp"
#include "shared/core/ids.hpp"
#include "shared/net/address.hpp"
#include "shared/platform/files.hpp"
#include "shared/platform/process.hpp"
#include "shared/text/text.hpp"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <fstream>
#include <random>

namespace skerry::view {
namespace {

namespace fs = std::filesystem;
using nlohmann::json;

/// Raise this only for a change that cannot be made by adding a key.
constexpr int settings_version = 1;
constexpr int deepest_nesting = 64;

struct BadSetting : std::runtime_error {
    using runtime_error::runtime_error;
};

struct PercentKey {
    const char* key;
    int Settings::* member;
    Range<int> range;
};

constexpr auto percent_keys = std::to_array<PercentKey>({
    {"volume", &Settings::volume, volume_range},
    {"effects_volume", &Settings::effects_volume, volume_range},
    {"cues_volume", &Settings::cues_volume, volume_range},
    {"ambience_volume", &Settings::ambience_volume, volume_range},
    {"music_volume", &Settings::music_volume, volume_range},
    {"zoom", &Settings::zoom, zoom_range},
    {"hit_pause", &Settings::hit_pause, weight_range},
    {"shake", &Settings::shake, weight_range},
    {"particles", &Settings::particles, weight_range},
});

const char* bindings_key(bool on_pad) {
    return on_pad ? "gamepad" : "keyboard";
}

template <typename Value>
void read_key(const json& object, const std::string& key, Value& value) {
    if (const auto found = object.find(key); found != object.end()) {
        const json expected = value;
        if (found->is_number() ? !expected.is_number() : found->type() != expected.type()) {
            throw BadSetting("\"" + key + "\" should be a " + expected.type_name());
        }
        found->get_to(value);
    }
}

void read_percent(const json& object, const std::string& key, Range<int> range, int& value) {
    double number = value;
    read_key(object, key, number);
    value = static_cast<int>(std::clamp<double>(number, range.min, range.max));
}

void read_bindings(const json& object, bool on_pad, Bindings& bindings) {
    json::object_t listed;
    read_key(object, bindings_key(on_pad), listed);
    std::vector<Action> chosen;
    for (const auto& [name, text] : listed) {
        const std::optional<Button> button =
            text.is_string() ? Button::parse(text.get<std::string>()) : std::nullopt;
        if (const std::optional<Action> action = core::from_name<Action>(name)) {
            if (!button || button->on_pad() != on_pad) {
                throw BadSetting(text.dump() + " is not a button of the " + bindings_key(on_pad));
            }
            bindings.bind(*action, *button);
            chosen.push_back(*action);
        }
    }
    bindings.place_later_actions(chosen, on_pad);
}

/// Throws BadSetting or one of the JSON library's exceptions.
std::pair<Settings, json> read_settings(const fs::path& file) {
    if (!fs::exists(file)) {
        return {Settings{}, json::object()};
    }
    const auto limit_depth = [](int depth, json::parse_event_t /*event*/, const json& /*value*/) {
        return depth <= deepest_nesting ? true : throw BadSetting("it is nested too deeply");
    };
    json object = json::parse(std::ifstream(file), limit_depth, true, true);
    if (!object.is_object()) {
        throw BadSetting("it should hold an object");
    }
    double version = settings_version;
    read_key(object, "version", version);
    if (version > settings_version) {
        throw BadSetting("a newer Skerry wrote it");
    }
    Settings settings;
    read_key(object, "name", settings.name);
    read_key(object, "name_chosen", settings.name_chosen);
    read_key(object, "last_invite", settings.last_invite);
    read_key(object, "last_server", settings.last_server);
    read_key(object, "last_world", settings.last_world);
    for (const PercentKey& percent : percent_keys) {
        read_percent(object, percent.key, percent.range, settings.*percent.member);
    }
    read_key(object, "fullscreen", settings.fullscreen);
    read_key(object, "seen_hint", settings.seen_hint);
    read_key(object, "lessons", settings.lessons);
    read_key(object, "relay", settings.relay);
    read_key(object, "map_port", settings.map_port);
    read_bindings(object, false, settings.bindings);
    read_bindings(object, true, settings.bindings);
    return {settings, std::move(object)};
}

void write_keys(const Settings& settings, json& object) {
    object["version"] = settings_version;
    object["name"] = settings.name;
    object["name_chosen"] = settings.name_chosen;
    object["last_invite"] = settings.last_invite;
    object["last_server"] = settings.last_server;
    object["last_world"] = settings.last_world;
    for (const PercentKey& percent : percent_keys) {
        object[percent.key] = settings.*percent.member;
    }
    object["fullscreen"] = settings.fullscreen;
    object["seen_hint"] = settings.seen_hint;
    object["lessons"] = settings.lessons;
    object["relay"] = settings.relay;
    object["map_port"] = settings.map_port;
    for (const bool on_pad : {false, true}) {
        json& listed = object[bindings_key(on_pad)];
        for (std::size_t i = 0; i < count_of<Action>; ++i) {
            const std::string name(name_of(static_cast<Action>(i)));
            const Button button = settings.bindings.button(static_cast<Action>(i), on_pad);
            listed[name] = button.text();
            if (button.device == Device::none) {
                listed.erase(name);
            }
        }
    }
}

/// Replaces the file atomically. Only its owner may read it, because the last invite is a secret.
void replace_file(const fs::path& file, const std::string& text) {
    const fs::path draft = fs::path(file) += "." + std::to_string(std::random_device{}());
    fs::create_directories(file.parent_path());
    std::ofstream out(draft);
    std::error_code ignored;
    ignored = platform::make_private(draft);
    out << text << '\n';
    out.close();
    if (!out) {
        fs::remove(draft, ignored);
        throw BadSetting("it cannot be written");
    }
    fs::rename(draft, file);
}

Error unusable(const fs::path& file, const std::exception& cause) {
    return {file.string() + " is left as it is, and settings are not saved: " + cause.what()};
}

} // namespace

Result<Settings> load_settings(const fs::path& profile) {
    const fs::path file = profile / "settings.json";
    try {
        return read_settings(file).first;
    } catch (const std::exception& cause) {
        return unusable(file, cause);
    }
}

Result<Done> save_settings(const fs::path& profile, const Settings& settings) {
    const fs::path file = profile / "settings.json";
    try {
        json object = read_settings(file).second;
        write_keys(settings, object);
        replace_file(file, object.dump(2, ' ', false, json::error_handler_t::replace));
        return Done{};
    } catch (const std::exception& cause) {
        return unusable(file, cause);
    }
}

Result<std::string> relay_of(const Settings& settings) {
    constexpr std::size_t longer_than_any_address = 300;
    const std::string relay = text::plain_text(settings.relay, longer_than_any_address);
    if (const Result<net::Endpoint> endpoint = net::parse_endpoint(relay, 1); !relay.empty() && !endpoint) {
        return Error{"the relay in your settings is mistyped: " + endpoint.error().message};
    }
    return relay;
}

std::string made_up_name() {
    constexpr auto kinds = core::names("Amber", "Bold", "Brisk", "Calm", "Dusky", "Fleet", "Grey", "Hardy",
                                       "Keen", "Merry", "Misty", "Quiet", "Rusty", "Salty", "Swift", "Wild");
    constexpr auto animals =
        core::names("Auk", "Crab", "Curlew", "Eider", "Fulmar", "Gannet", "Gull", "Heron", "Orca", "Otter",
                    "Petrel", "Plover", "Puffin", "Seal", "Skua", "Tern");
    std::random_device draw;
    const std::string kind(kinds[draw() % kinds.size()]);
    return kind + std::string(animals[draw() % animals.size()]);
}

namespace {

bool is_account_name(const std::string& name) {
    return std::ranges::count(platform::account_names(), name, text::plain_name) > 0;
}

} // namespace

std::optional<std::string> settle_name(Settings& settings, const std::string& given) {
    if (!given.empty()) {
        settings.name = text::plain_name(given);
        settings.name_chosen = true;
        return std::nullopt;
    }
    // Release 0.1 stored the login name of every player who gave none.
    const bool from_account = !settings.name_chosen && is_account_name(settings.name);
    if (from_account || settings.name.empty()) {
        settings.name = made_up_name();
        settings.name_chosen = false;
    }
    if (!from_account) {
        return std::nullopt;
    }
    return "Others no longer see your login name: you are now " + settings.name +
           ". Choose any name on the start screen, or with --name.";
}

} // namespace skerry::view
