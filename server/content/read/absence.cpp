#include "server/content/read/library.hpp"

#include <fmt/format.h>

#include <set>

// These warnings are of enemies that the data means to put in the game, and that would never appear.

namespace skerry::content {
namespace {

bool has_waves(const Land& land) {
    return std::ranges::any_of(land.rooms, [](const Room& room) { return room.waves > 0; });
}

void warn_of_idle_areas(const Library& library, Findings& findings) {
    std::set<std::string_view> known;
    std::set<std::string_view> with_waves;
    for (const Land& land : library.content.lands) {
        if (!land.area.empty()) {
            known.insert(land.area);
        }
        if (has_waves(land)) {
            with_waves.insert(land.area);
        }
    }
    const std::vector<std::string_view> names(known.begin(), known.end());
    const std::vector<Document>& documents = library.sources.enemy_files.documents();
    for (std::size_t i = 0; i < documents.size(); ++i) {
        const Value* areas = documents[i].value ? documents[i].value->find("areas") : nullptr;
        const Enemy& enemy = library.content.enemies[i];
        if (areas == nullptr || enemy.areas.empty()) {
            continue;
        }
        if (enemy.tier == world::Tier::boss) {
            findings.warn(*areas,
                          R"(has no effect: waves never draw a boss; put it in a land's "placements")");
            continue;
        }
        for (const Value& area : areas->items) {
            if (area.kind != ValueKind::text || with_waves.contains(area.text) ||
                !findings.has_room(Severity::warning, area)) {
                continue;
            }
            findings.warn(area,
                          known.contains(area.text)
                              ? fmt::format(R"(no land of the area "{}" has a room with waves, so it never )"
                                            R"(appears there; add it to a land's "guards")",
                                            area.text)
                              : fmt::format(R"(no land has the area "{}", so it never appears there; {})",
                                            excerpt(area.text), suggestion(area.text, names)));
        }
    }
}

void warn_of_unseen_bodies(const Library& library, Findings& findings) {
    const std::vector<Document>& documents = library.sources.enemy_files.documents();
    for (std::size_t i = 0; i < documents.size(); ++i) {
        const Value* name = documents[i].value ? documents[i].value->find("model") : nullptr;
        const world::Model& model = library.content.models[library.content.enemies[i].model];
        if (name != nullptr && model.look.empty() && !model.sheet) {
            findings.warn(*name, fmt::format(R"(nothing is drawn for it: "{}" has no "look" and no "sheet")",
                                             model.id));
        }
    }
}

std::string_view why_never_posted(const Guard& guard, const Land& land, const EnemyAi& ai) {
    if (guard.most == 0) {
        return R"("most" is 0)";
    }
    if (!guard.leader &&
        std::ranges::all_of(guard.members, [](const GuardMember& member) { return member.count.max == 0; })) {
        return "the count of each member is 0";
    }
    bool has_post = false;
    for (const SpawnPoint& point : land.spawn_points) {
        if (guard.bands.holds(point.band) &&
            (guard.approaches.empty() || std::ranges::count(guard.approaches, point.approach) > 0)) {
            if (ai.guard_density_by_band[index_of(point.band)].max > 0) {
                return "";
            }
            has_post = true;
        }
    }
    return has_post ? "guard_density_by_band is 0 in its bands"
                    : R"(no spawn point is in its "bands" and on its "approaches")";
}

/// A behavior never holds on a land that lacks its marker. Placed enemies are checked where they are placed.
void warn_of_missing_markers(const Guard& guard, const std::string& key, const Land& land,
                             const Content& content, Findings& findings) {
    const auto check_enemy = [&](world::Archetype archetype) {
        for (const Behavior& behavior : content.enemy(archetype).behaviors) {
            if (!behavior.marker.empty() &&
                std::ranges::count(land.markers, behavior.marker, &Marker::name) == 0) {
                findings.add(
                    {Severity::warning, guard.source, key,
                     fmt::format(R"({} names the marker "{}", which is not here; add it to "markers")",
                                 behavior.source.text(), behavior.marker)});
            }
        }
    };
    if (guard.leader) {
        check_enemy(*guard.leader);
    }
    for (const GuardMember& member : guard.members) {
        check_enemy(member.enemy);
    }
}

} // namespace

void warn_of_absent_enemies(const Library& library, Findings& findings) {
    warn_of_idle_areas(library, findings);
    if (findings.errors() == 0) {
        warn_of_unseen_bodies(library, findings);
    }
    for (const Land& land : library.content.lands) {
        for (std::size_t i = 0; i < land.guards.size(); ++i) {
            const Guard& guard = land.guards[i];
            const std::string key = fmt::format("guards[{}]", i);
            if (const std::string_view why = why_never_posted(guard, land, library.content.rules.ai);
                !why.empty()) {
                findings.add({Severity::warning, guard.source, key,
                              fmt::format("this guard is never posted: {}", why)});
            }
            warn_of_missing_markers(guard, key, land, library.content, findings);
        }
    }
}

} // namespace skerry::content
