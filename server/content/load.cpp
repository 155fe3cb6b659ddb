#include "server/content/load.hpp"

#include "server/content/privacy.hpp"
#include "server/content/read/gear.hpp"
#include "server/content/read/pictures.hpp"
#include "server/content/read/tiled/map.hpp"

namespace skerry::content {
namespace {

/// A land holds a copy of home, so even a small file can make a large map.
constexpr std::size_t most_tiles = std::size_t{32} * world::max_map_size * world::max_map_size;

void check_tile_count(std::size_t tiles, Source blamed, Findings& findings) {
    if (tiles > most_tiles) {
        findings.give_up(std::move(blamed), "the lands, each joined to home, may have at most " +
                                                std::to_string(most_tiles) + " tiles in all");
    }
}

void add_lands(const DataFiles& files, Library& library, Findings& findings) {
    const FileKind home = home_file();
    if (const auto value = single_document(home, files, findings)) {
        library.home = read_home(*value, findings);
    }
    const Form form = land_file().form;
    std::multimap<std::int32_t, Land> by_order;
    std::size_t tiles = 0;
    tiled::Kit kit(files, findings);
    const std::vector<DataFile> lands = files_in("lands/", files, findings);
    check_tile_count(library.home ? lands.size() * library.home->map.tiles().size() : 0, {"home.json", 0},
                     findings);
    for (const DataFile& file : lands) {
        Document document = read_document(file, findings);
        if (document.value && tiled::is_accessory(*document.value)) {
            continue;
        }
        if (file.name.ends_with(".tmj") && files.bytes.contains("lands/" + file.id + ".json")) {
            findings.add({Severity::error,
                          {file.name, 0},
                          "",
                          "lands/" + file.id + ".json is the same land; keep one of the two"});
        }
        if (document.value && tiled::is_map(*document.value)) {
            document.value = tiled::as_land_file(*document.value, form, kit);
        }
        LandFile read;
        if (document.value) {
            check(*document.value, form, findings);
            read = read_land(*document.value, library, findings);
        }
        tiles += read.land.map.tiles().size();
        check_tile_count(tiles, {file.name, 0}, findings);
        read.land.id = document.id;
        read.land.name = read.land.name.empty() ? document.id : read.land.name;
        by_order.emplace(read.order, std::move(read.land));
    }
    for (auto& [order, land] : by_order) {
        library.content.lands.push_back(std::move(land));
    }
    if (findings.errors() == 0 && (!library.home || library.content.lands.empty())) {
        findings.add({Severity::error,
                      {library.home ? "lands" : "home.json", 0},
                      "",
                      "missing: the data needs a home and at least one land"});
    }
}

/// The files as a capture keeps them. A picture that no sheet uses may be anything, and is left out.
std::map<std::string, std::string> files_to_keep(const DataFiles& files, const Content& content) {
    std::map<std::string, std::string> kept;
    for (const auto& [name, bytes] : files.bytes) {
        const auto uses = [file = file_name_in(name)](const world::Sheet& sheet) {
            return sheet.image == file;
        };
        if (!name.ends_with(".png") || std::ranges::any_of(content.sheets, uses)) {
            kept[name] = without_paths(name, bytes);
        }
    }
    return kept;
}

} // namespace

Library read_library(const DataFiles& files, Findings& findings) {
    Library library;
    library.sources = read_definitions(files, library.content, findings);
    add_pictures(files, library, findings);
    library.content.origin.files = files_to_keep(files, library.content);
    for (const TuningFile<Tuning>& file : {player_file, docking_file, waves_file}) {
        file.read(files, library.content.tuning, findings);
    }
    add_buildings(files, library.content, findings);
    add_purchases(files, library.content, findings);
    const std::size_t errors = findings.errors();
    add_lands(files, library, findings);
    if (findings.errors() == errors && library.home && !findings.gave_up()) {
        warn_of_absent_enemies(library, findings);
    }
    add_campaign(files, library.content, findings);
    return library;
}

std::vector<FileKind> file_kinds() {
    return {enemy_file(),
            overlay_file(),
            model_file(),
            voice_file(),
            technique_file(),
            purchase_file(),
            building_file(),
            land_file(),
            home_file(),
            ai_file.kind(),
            enemy_rules_file.kind(),
            player_file.kind(),
            statuses_file.kind(),
            docking_file.kind(),
            waves_file.kind(),
            campaign_file.kind()};
}

Loaded load(const DataFiles& files) {
    Findings findings;
    Library library = read_library(files, findings);
    if (findings.errors() > 0) {
        return {nullptr, findings.problems()};
    }
    return {std::make_shared<const Content>(std::move(library.content)), findings.problems()};
}

} // namespace skerry::content
