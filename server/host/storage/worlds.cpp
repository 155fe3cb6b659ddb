#include "server/host/storage/worlds.hpp"

#include "server/host/storage/state_dir.hpp"
#include "shared/core/ids.hpp"
#include "shared/text/text.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace skerry::host {
namespace {

/// Windows takes these for devices in any folder, even with an extension.
bool is_device_name(std::string_view name) {
    const std::string stem = text::folded(name.substr(0, name.find('.')));
    const bool is_port = stem.size() == 4 && (stem.starts_with("com") || stem.starts_with("lpt")) &&
                         stem.back() >= '0' && stem.back() <= '9';
    return is_port ||
           std::ranges::count(core::names("con", "prn", "aux", "nul", "conin$", "conout$"), stem) > 0;
}

std::string world_name_of(std::string_view folder) {
    std::string name;
    while (!folder.empty()) {
        unsigned char byte = 0;
        const bool escaped =
            folder.size() >= 3 && folder.front() == '%' &&
            std::from_chars(folder.data() + 1, folder.data() + 3, byte, 16).ptr == folder.data() + 3;
        name += escaped ? static_cast<char>(byte) : folder.front();
        folder.remove_prefix(escaped ? 3 : 1);
    }
    return text::plain_text(name, name.size());
}

/// Lists the first world, and then every folder of worlds/, whether or not each has a save.
std::vector<WorldFolder> world_folders(const std::filesystem::path& state_dir) {
    std::vector<WorldFolder> worlds;
    std::error_code error;
    for (std::filesystem::directory_iterator entry(state_dir / "worlds", error);
         !error && entry != end(entry); entry.increment(error)) {
        worlds.push_back({world_name_of(entry->path().filename().string()), entry->path()});
    }
    std::ranges::sort(worlds, {}, &WorldFolder::path);
    worlds.insert(worlds.begin(), {std::string(first_world_name), state_dir});
    return worlds;
}

} // namespace

Result<std::string> checked_world_name(std::string_view typed) {
    std::string name = text::plain_text(typed, typed.size());
    if (text::folded(name).empty()) {
        return Error{"a world's name needs at least one character that can be seen"};
    }
    if (name != text::plain_text(name, text::max_world_name_length)) {
        return Error{
            fmt::format("a world's name may have at most {} characters", text::max_world_name_length)};
    }
    return name;
}

std::string folder_name_for(std::string_view world_name) {
    constexpr std::string_view never_plain = R"(<>:"/\|?*%)";
    std::string folder;
    for (std::size_t i = 0; i < world_name.size(); ++i) {
        const char c = world_name[i];
        const bool at_an_end = i == 0 || i + 1 == world_name.size();
        if (never_plain.find(c) != std::string_view::npos || (c == '.' && at_an_end) ||
            (i == 0 && is_device_name(world_name))) {
            folder += fmt::format("%{:02X}", static_cast<unsigned char>(c));
        } else {
            folder += c;
        }
    }
    return folder;
}

std::vector<WorldFolder> worlds_in(const std::filesystem::path& state_dir) {
    std::vector<WorldFolder> worlds = world_folders(state_dir);
    std::erase_if(worlds, [](const WorldFolder& world) { return is_absent(world.save_file()); });
    return worlds;
}

WorldFolder find_world(const std::filesystem::path& state_dir, std::string_view name) {
    const std::vector<WorldFolder> worlds = world_folders(state_dir);
    // Folders that were copied by hand may differ only in case, so an exact match comes first.
    auto found = name.empty() ? worlds.begin() : std::ranges::find(worlds, name, &WorldFolder::name);
    if (found == worlds.end()) {
        found = std::ranges::find(worlds, text::folded(name),
                                  [](const WorldFolder& world) { return text::folded(world.name); });
    }
    return found != worlds.end()
               ? *found
               : WorldFolder{std::string(name), state_dir / "worlds" / folder_name_for(name)};
}

} // namespace skerry::host
