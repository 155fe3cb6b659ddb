#include "server/content/load.hpp"

#include "server/content/document/parse.hpp"
#include "server/content/read/attack.hpp"
#include "server/content/read/enemy.hpp"
#include "server/content/read/land.hpp"
#include "server/content/read/model.hpp"
#include "server/content/read/terrain.hpp"
#include "server/content/read/tuning.hpp"

#include <fmt/format.h>

namespace skerry::content {
namespace {

constexpr std::size_t most_files_of_a_kind = 4096;
constexpr std::size_t most_techniques = index_of(world::TechniqueId::none);
constexpr std::size_t most_ancestors = 32;

struct Document {
    std::string id;
    std::optional<Value> value; ///< Absent if the file cannot be read.
};

std::vector<Document> documents_in(std::string_view folder, const DataFiles& files, Findings& findings,
                                   std::size_t most = most_files_of_a_kind) {
    constexpr std::string_view extension = ".json";
    std::vector<Document> documents;
    for (const auto& [name, bytes] : files.bytes) {
        if (!name.starts_with(folder) || !name.ends_with(extension)) {
            continue;
        }
        std::string id = name.substr(folder.size(), name.size() - folder.size() - extension.size());
        if (documents.size() == most) {
            findings.add(
                {Severity::error, {name, 0}, "", fmt::format("{} may hold at most {} files", folder, most)});
            break;
        }
        if (is_id(id)) {
            documents.push_back({std::move(id), parse(name, bytes, findings)});
        } else {
            findings.add({Severity::error,
                          {excerpt(name), 0},
                          "",
                          fmt::format("a file's name is its id: use up to {} letters, digits, _ and -",
                                      max_name_bytes)});
        }
    }
    return documents;
}

/// Reads one of the files that there is only one of, and checks it.
std::optional<Value> single_document(const FileKind& kind, const DataFiles& files, Findings& findings) {
    const auto found = files.bytes.find(std::string(kind.where));
    std::optional<Value> value =
        found == files.bytes.end() ? std::nullopt : parse(found->first, found->second, findings);
    if (value) {
        check(*value, kind.form, findings);
    }
    return value;
}

void add_tuning(const DataFiles& files, Library& library, Findings& findings) {
    for (const TuningFile& file : tuning_files()) {
        if (const auto value = single_document(file.kind(), files, findings)) {
            read_tuning(file, *value, library.content.tuning, findings);
        }
    }
}

void add_models(const DataFiles& files, Library& library, Findings& findings) {
    const Form form = model_file().form;
    for (Document& document : documents_in("models/", files, findings)) {
        const std::size_t errors = findings.errors();
        RiggedModel read;
        if (document.value) {
            check(*document.value, form, findings);
            read = read_model(*document.value, findings);
        }
        read.model.id = document.id;
        library.content.models.push_back(std::move(read.model));
        library.rigs.emplace_back();
        if (document.value && findings.errors() == errors) {
            library.rigs.back() = std::move(read.rig);
        }
    }
}

/// Those that players cast come first, in their order.
void add_techniques(const DataFiles& files, Content& content, Findings& findings) {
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
        if (read.player_order && ++content.player_techniques > world::max_player_techniques) {
            findings.error(
                document.value->at("player_order"),
                fmt::format("players can have at most {} techniques", world::max_player_techniques));
        }
        by_order.emplace(read.player_order.value_or(INT32_MAX), std::move(read.technique));
    }
    for (auto& [order, technique] : by_order) {
        technique.effect.technique = static_cast<world::TechniqueId>(content.techniques.size());
        content.techniques.push_back(std::move(technique));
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

void add_enemies(const DataFiles& files, Library& library, Findings& findings) {
    const std::vector<Document> documents = documents_in("enemies/", files, findings);
    for (const Document& document : documents) {
        std::optional<Value> whole = with_ancestors(document, documents, findings);
        library.content.enemies.push_back(whole ? read_enemy(document.id, *whole, library, findings)
                                                : Enemy{.id = document.id});
        if (!whole && document.value) {
            check_enemy_patch(*document.value, findings);
        }
        library.enemy_files.push_back(std::move(whole));
    }
}

void add_lands(const DataFiles& files, Library& library, Findings& findings) {
    const FileKind home = home_file();
    if (const auto value = single_document(home, files, findings)) {
        library.home = read_home(*value, findings);
    }
    const Form form = land_file().form;
    std::multimap<std::int32_t, Land> by_order;
    for (Document& document : documents_in("lands/", files, findings)) {
        LandFile read;
        if (document.value) {
            check(*document.value, form, findings);
            read = read_land(*document.value, library, findings);
        }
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

} // namespace

Library read_library(const DataFiles& files, Findings& findings) {
    for (const Problem& problem : files.problems) {
        findings.add(problem);
    }
    Library library;
    library.content.origin.files = files.bytes;
    add_tuning(files, library, findings);
    add_models(files, library, findings);
    add_techniques(files, library.content, findings);
    add_enemies(files, library, findings);
    add_lands(files, library, findings);
    return library;
}

std::optional<world::Archetype> resolve_enemy(const Value* id, const Content& content, Findings& findings) {
    const auto index = resolve(id, "enemy", content.enemies, &Enemy::id, findings);
    return index ? std::optional(static_cast<world::Archetype>(*index)) : std::nullopt;
}

std::optional<std::uint16_t> resolve_model(const Value* id, const Content& content, Findings& findings) {
    const auto index = resolve(id, "model", content.models, &world::Model::id, findings);
    return index ? std::optional(static_cast<std::uint16_t>(*index)) : std::nullopt;
}

std::vector<FileKind> file_kinds() {
    std::vector<FileKind> kinds{enemy_file(), model_file(), technique_file(), land_file(), home_file()};
    for (const TuningFile& file : tuning_files()) {
        kinds.push_back(file.kind());
    }
    return kinds;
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
