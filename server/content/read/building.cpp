#include "server/content/read/gear.hpp"

namespace skerry::content {
namespace {

constexpr std::size_t most_buildings = 32;

struct BuildingDraft {
    Building building;
    std::vector<const Value*> stages;
};

void list_building_keys(Keys& keys, BuildingDraft& draft) {
    Building& building = draft.building;
    keys.optional("name", building.name, Text{}, "What players see. Absent: its id.");
    keys.optional("description", building.description, description_text, "What it sells, for players.");
    keys.required("offset", building.offset, Point{-world::max_map_size, world::max_map_size},
                  "Where it stands, from home's `start`. If it has no room there, it moves to the nearest "
                  "place that has.");
    keys.required(
        "stages", draft.stages, list_of(reference, 32, 1),
        "Its model when none of its purchases is owned, when one is, and so on. The last serves for "
        "any more.");
}

constexpr Object<BuildingDraft> building_notation{"Building", list_building_keys};

} // namespace

FileKind building_file() {
    return {"building", "buildings/ID.json", file_form(building_notation.form())};
}

void add_buildings(const DataFiles& files, Content& content, Findings& findings) {
    const Form form = building_file().form;
    for (const DataFile& file : files_in("buildings/", files, findings, most_buildings)) {
        Document document = read_document(file, findings);
        BuildingDraft draft;
        if (document.value) {
            check(*document.value, form, findings);
            draft = building_notation.read(*document.value);
        }
        Building& building = content.buildings.emplace_back(std::move(draft.building));
        building.id = document.id;
        building.name = building.name.empty() ? document.id : building.name;
        for (const Value* stage : draft.stages) {
            building.stages.push_back(resolve_model(stage, content, findings).value_or(0));
        }
    }
}

} // namespace skerry::content
