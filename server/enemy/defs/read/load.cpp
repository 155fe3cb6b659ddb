#include "server/enemy/defs/load.hpp"

#include "server/enemy/defs/read/readers.hpp"

#include <fmt/format.h>

namespace skerry::enemy::defs {
namespace {

constexpr std::size_t most_techniques = index_of(world::TechniqueId::none);
constexpr std::size_t most_ancestors = 32;

void add_models(const DataFiles& files, Definitions& definitions, Sources& sources, Findings& findings) {
    const Form form = model_file().form;
    for (Document& document : documents_in("models/", files, findings)) {
        const std::size_t errors = findings.errors();
        RiggedModel read;
        if (document.value) {
            check(*document.value, form, findings);
            read = read_model(*document.value, findings);
        }
        read.model.id = document.id;
        definitions.models.push_back(std::move(read.model));
        sources.rigs.emplace_back();
        if (document.value && findings.errors() == errors) {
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

/// An enemy's file laid over those that it extends.
std::optional<Value> with_ancestors(const Document& heir, const std::vector<Document>& documents,
                                    Findings& findings) {
    std::vector<const Document*> line{&heir};
    std::string story = heir.id;
    while (line.back()->value) {
        const Value* name = line.back()->value->find("extends");
        if (name == nullptr || name->kind != ValueKind::text) {
            Value whole = *line.back()->value;
            std::for_each(line.rbegin() + 1, line.rend(),
                          [&](const Document* next) { merge(whole, *next->value); });
            return whole;
        }
        const auto parent = resolve(name, "enemy", documents, &Document::id, findings);
        if (!parent) {
            break;
        }
        story += " -> " + name->text;
        if (&documents[*parent] == &heir) {
            findings.error(heir.value->at("extends"),
                           "these extend each other in a loop: " + story + "; remove one \"extends\"");
        }
        if (std::ranges::find(line, &documents[*parent]) != line.end()) {
            break;
        }
        if (line.size() > most_ancestors) {
            findings.error(heir.value->at("extends"),
                           fmt::format("a chain of \"extends\" may be at most {} long", most_ancestors));
            break;
        }
        line.push_back(&documents[*parent]);
    }
    return std::nullopt;
}

void add_enemies(const DataFiles& files, Definitions& definitions, Sources& sources, Findings& findings) {
    const std::vector<Document> documents = documents_in("enemies/", files, findings);
    // A spawn may name any enemy, so every id is known before the first file is read.
    for (const Document& document : documents) {
        definitions.enemies.push_back({.id = document.id});
    }
    for (const Document& document : documents) {
        std::optional<Value> whole = with_ancestors(document, documents, findings);
        if (whole) {
            definitions.enemies[sources.enemy_files.size()] =
                read_enemy(document.id, *whole, definitions, sources, findings);
        } else if (document.value) {
            check_enemy_patch(*document.value, findings);
        }
        sources.enemy_files.push_back(std::move(whole));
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
    add_enemies(files, definitions, sources, findings);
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
