#include "server/enemy/defs/load.hpp"

#include "server/enemy/defs/read/aseprite.hpp"
#include "server/enemy/defs/read/overlay.hpp"
#include "server/enemy/defs/read/sheets.hpp"
#include "server/enemy/defs/read/voice.hpp"

#include <fmt/format.h>

namespace skerry::enemy::defs {
namespace {

constexpr std::size_t most_techniques = index_of(world::TechniqueId::none);

void add_models(const DataFiles& files, Definitions& definitions, Sources& sources, Findings& findings) {
    const Form form = model_file().form;
    const std::vector<ExportedSheet> exports = add_sheets(files, definitions, sources, findings);
    const std::vector<NamedVoice> voices = read_voices(files, findings);
    for (const DataFile& file : files_in("models/", files, findings)) {
        const std::size_t errors = findings.errors();
        Document document = read_document(file, findings);
        if (document.value && is_aseprite_export(*document.value)) {
            document.value = model_of_export(*document.value, document.id);
        }
        RiggedModel read;
        if (document.value) {
            check(*document.value, form, findings);
            read = read_model(*document.value, exports, voices, findings);
        }
        read.model.id = document.id;
        definitions.models.push_back(std::move(read.model));
        sources.rigs.emplace_back();
        if (document.value && findings.errors() == errors && !read.sheet_at_fault) {
            sources.rigs.back() = std::move(read.rig);
        }
    }
}

/// Those that players cast come first, in their order.
void add_techniques(const DataFiles& files, Definitions& definitions, Findings& findings) {
    const Form form = technique_file().form;
    std::multimap<std::int32_t, Technique> by_order;
    for (Document& document : documents_in("techniques/", files, findings, most_techniques)) {
        TechniqueFile read;
        if (document.value) {
            check(*document.value, form, findings);
            read = read_technique(*document.value);
        }
        read.technique.id = document.id;
        read.technique.name = read.technique.name.empty() ? document.id : read.technique.name;
        if (read.player_order && ++definitions.player_techniques > world::max_player_techniques) {
            findings.error(
                document.value->at("player_order"),
                fmt::format("players can have at most {} techniques", world::max_player_techniques));
        }
        by_order.emplace(read.player_order.value_or(INT32_MAX), std::move(read.technique));
    }
    for (auto& [order, technique] : by_order) {
        technique.effect.technique = static_cast<world::TechniqueId>(definitions.techniques.size());
        definitions.techniques.push_back(std::move(technique));
    }
}

void add_enemies(const DataFiles& files, Definitions& definitions, Sources& sources, Findings& findings) {
    sources.enemy_files = EnemyFiles(documents_in("enemies/", files, findings), findings);
    const std::vector<Document>& documents = sources.enemy_files.documents();
    // A spawn may name any enemy, so every id is known before the first file is read.
    for (const Document& document : documents) {
        definitions.enemies.push_back({.id = document.id});
    }
    for (std::size_t i = 0; i < documents.size() && !findings.gave_up(); ++i) {
        if (std::optional<Value> whole = sources.enemy_files.whole(i)) {
            definitions.enemies[i] =
                read_enemy(documents[i].id, std::move(*whole), definitions, sources, findings);
        } else if (documents[i].value) {
            check_enemy_patch(*documents[i].value, findings);
        }
    }
}

} // namespace

Sources read_definitions(const DataFiles& files, Definitions& definitions, Findings& findings) {
    for (const Problem& problem : files.problems) {
        findings.add(problem);
    }
    Sources sources;
    definitions.rules = read_rules(files, findings);
    add_models(files, definitions, sources, findings);
    add_techniques(files, definitions, findings);
    const std::vector<Document> overlays = name_shared_overlays(files, definitions, findings);
    add_enemies(files, definitions, sources, findings);
    read_shared_overlays(overlays, definitions, findings);
    return sources;
}

std::optional<world::Archetype> resolve_enemy(const Value* id, const Definitions& definitions,
                                              Findings& findings) {
    const auto index = resolve(id, "enemy", definitions.enemies, &Enemy::id, findings);
    return index ? std::optional(static_cast<world::Archetype>(*index)) : std::nullopt;
}

std::optional<std::uint16_t> resolve_model(const Value* id, const Definitions& definitions,
                                           Findings& findings) {
    const auto index = resolve(id, "model", definitions.models, &world::Model::id, findings);
    return index ? std::optional(static_cast<std::uint16_t>(*index)) : std::nullopt;
}

Loaded load(const DataFiles& files) {
    Findings findings;
    const auto definitions = std::make_shared<Definitions>();
    read_definitions(files, *definitions, findings);
    return {findings.errors() == 0 ? definitions : nullptr, findings.problems()};
}

} // namespace skerry::enemy::defs
