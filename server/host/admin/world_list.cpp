#include "server/host/admin/world_list.hpp"

#include "server/content/load.hpp"
#include "server/host/storage/save_file.hpp"
#include "server/host/storage/worlds.hpp"

#include <fmt/chrono.h>

#include <algorithm>

namespace skerry::host {
namespace {

std::time_t last_played(const WorldFolder& world) {
    using namespace std::chrono;
    std::error_code error;
    const auto written = std::filesystem::last_write_time(world.save_file(), error);
    if (error) {
        return 0;
    }
    // Standard libraries differ in how they convert a file's time, but all can give its age.
    const auto age = duration_cast<system_clock::duration>(file_clock::now() - written);
    return system_clock::to_time_t(system_clock::now() - age);
}

Result<WorldProgress> progress_in(const std::filesystem::path& state_dir, const WorldFolder& world) {
    if (const auto name = checked_world_name(world.name);
        !name || find_world(state_dir, *name).path != world.path) {
        return Error{fmt::format("rename the folder {}, because {}", world.path.string(),
                                 name ? "another world has its name" : name.error().message)};
    }
    if (std::error_code ignored; !std::filesystem::is_regular_file(world.save_file(), ignored)) {
        return Error{fmt::format("the save {} is not a file", world.save_file().string())};
    }
    const auto save = read_save(world.save_file());
    return save ? Result<WorldProgress>(save->progress()) : Error{save.error().message};
}

Fields world_row(const Settings& settings, const WorldFolder& world, std::size_t chapters) {
    const Result<WorldProgress> read = progress_in(settings.state_dir, world);
    const WorldProgress progress = read ? *read : WorldProgress{};
    const auto figure = [&](std::string_view key, auto value) {
        return read ? Field(key, value) : Field(key);
    };
    return {{"name", world.name},
            figure("difficulty", name_of(progress.difficulty)),
            figure("campaign", progress.campaign.campaign + 1),
            figure("chapter", progress.campaign.chapter + 1),
            figure("chapters", chapters),
            figure("bank", progress.bank),
            figure("purchases", progress.campaign.owned.size()),
            figure("dockings", progress.cycle),
            {"last_played", fmt::format("{:%Y-%m-%dT%H:%M:%SZ}", fmt::gmtime(last_played(world)))},
            Field::unless_empty("problem", read ? "" : read.error().message)};
}

} // namespace

Report list_worlds(const Settings& settings) {
    std::vector<WorldFolder> worlds = worlds_in(settings.state_dir);
    std::ranges::sort(worlds, std::greater{},
                      [](const WorldFolder& world) { return FileStamp::of(world.save_file()).modified_ns; });
    const auto data = worlds.empty() ? nullptr : content::load(content::read_data(settings.data)).content;
    std::vector<Fields> rows;
    rows.reserve(worlds.size());
    for (const WorldFolder& world : worlds) {
        rows.push_back(world_row(settings, world, data ? data->campaign.chapters.size() : 0));
    }
    return Report::table(rows, "There are no worlds yet.");
}

} // namespace skerry::host
