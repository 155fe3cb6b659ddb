#include "server/enemy/defs/read/enemy_files.hpp"

#include "server/enemy/defs/read/readers.hpp"

#include <fmt/format.h>

namespace skerry::enemy::defs {
namespace {

constexpr std::size_t most_ancestors = 32;

/// Null if it extends nothing. A name that is not text is reported later, with the enemy's other keys.
const Value* parent_name(const Document& document) {
    const Value* name = document.value ? document.value->find("extends") : nullptr;
    return name != nullptr && name->kind == ValueKind::text ? name : nullptr;
}

} // namespace

std::size_t values_in_combinations(const Value& whole) {
    const Value* overlays = whole.find("overlays");
    if (overlays == nullptr || overlays->items.size() > max_own_overlays) {
        return 0;
    }
    const std::size_t sets = std::size_t{1} << overlays->items.size();
    std::size_t values = (sets - 1) * (size_of(whole) - size_of(*overlays));
    for (const Value& overlay : overlays->items) {
        // An overlay is in half of the sets, and they share its `during`.
        const Value* during = overlay.find("during");
        values += sets / 2 * (size_of(overlay) - (during != nullptr ? size_of(*during) : 0));
    }
    return values;
}

EnemyFiles::EnemyFiles(std::vector<Document> documents, Findings& findings)
    : documents_(std::move(documents)) {
    std::vector<std::optional<std::size_t>> parents;
    for (const Document& document : documents_) {
        own_sizes_.push_back(document.value ? size_of(*document.value) : 0);
        parents.push_back(resolve(parent_name(document), "enemy", documents_, &Document::id, findings));
    }
    for (std::size_t i = 0; i < documents_.size(); ++i) {
        lines_.push_back(trace_line(i, parents, findings));
    }
    apply_limits(findings);
}

std::vector<std::size_t> EnemyFiles::trace_line(std::size_t heir,
                                                const std::vector<std::optional<std::size_t>>& parents,
                                                Findings& findings) const {
    std::vector<std::size_t> line{heir};
    std::string story = documents_[heir].id;
    while (const std::optional<std::size_t> parent = parents[line.back()]) {
        story += " -> " + documents_[*parent].id;
        if (*parent == heir) {
            findings.error(*parent_name(documents_[heir]),
                           "these extend each other in a loop: " + story + "; remove one \"extends\"");
        }
        if (std::ranges::find(line, *parent) != line.end()) {
            return {};
        }
        if (line.size() > most_ancestors) {
            findings.error(*parent_name(documents_[heir]),
                           fmt::format("a chain of \"extends\" may be at most {} long", most_ancestors));
            return {};
        }
        line.push_back(*parent);
    }
    const Document& founder = documents_[line.back()];
    return founder.value && parent_name(founder) == nullptr ? line : std::vector<std::size_t>{};
}

void EnemyFiles::apply_limits(Findings& findings) {
    std::size_t total = 0;
    for (std::size_t i = 0; i < lines_.size(); ++i) {
        if (size(i) > most_values_in_an_enemy) {
            findings.error(*documents_[i].value,
                           fmt::format("with what it inherits, an enemy may have at most {} values",
                                       most_values_in_an_enemy));
            lines_[i].clear();
        }
        total += size(i);
        if (std::ranges::any_of(lines_[i],
                                [&](std::size_t k) { return documents_[k].value->has("overlays"); })) {
            total += values_in_combinations(*whole(i));
        }
        if (total > most_values_in_all_enemies) {
            findings.give_up(
                documents_[i].value->source(),
                fmt::format("with what they inherit, the enemies may have at most {} values in all; "
                            "an enemy counts again for each combination of its own overlays",
                            most_values_in_all_enemies));
            lines_.assign(lines_.size(), {});
            return;
        }
    }
}

std::size_t EnemyFiles::size(std::size_t index) const {
    std::size_t values = 0;
    for (const std::size_t member : lines_[index]) {
        values += own_sizes_[member];
    }
    return values;
}

std::optional<Value> EnemyFiles::whole(std::size_t index) const {
    const std::vector<std::size_t>& line = lines_[index];
    if (line.empty()) {
        return std::nullopt;
    }
    Value merged = *documents_[line.back()].value;
    std::for_each(line.rbegin() + 1, line.rend(),
                  [&](std::size_t next) { merge(merged, *documents_[next].value); });
    return merged;
}

} // namespace skerry::enemy::defs
