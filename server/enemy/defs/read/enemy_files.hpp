#pragma once

#include "server/document/files.hpp"

#include <optional>
#include <vector>

namespace skerry::enemy::defs {

/// The most values that one enemy may have, with those that it inherits.
constexpr std::size_t most_values_in_an_enemy = document::max_values_held;
/// The most that all enemies may have together. It bounds the time and the memory that heirs can take.
constexpr std::size_t most_values_in_all_enemies = 4'000'000;

/// How many values are read again for the combinations of an enemy's own overlays. They count towards the
/// limit on all enemies. `whole` need not have been checked.
std::size_t values_in_combinations(const document::Value& whole);

/// The enemies' files as they were written, and which extends which. An heir is laid over its ancestors only
/// while it is being read, so many heirs of one large enemy hold one copy of it.
class EnemyFiles {
public:
    EnemyFiles() = default;
    /// Reports a missing parent, a loop, and whatever passes a limit.
    EnemyFiles(std::vector<document::Document> documents, document::Findings& findings);

    const std::vector<document::Document>& documents() const { return documents_; }
    /// All that the enemy says and inherits; absent if that cannot be known.
    std::optional<document::Value> whole(std::size_t index) const;
    /// How many values its file and its ancestors' have together; 0 if `whole` is absent.
    std::size_t size(std::size_t index) const;

private:
    std::vector<std::size_t> trace_line(std::size_t heir,
                                        const std::vector<std::optional<std::size_t>>& parents,
                                        document::Findings& findings) const;
    void apply_limits(document::Findings& findings);

    std::vector<document::Document> documents_;
    std::vector<std::size_t> own_sizes_;
    /// For each enemy, itself and then its ancestors in turn; empty if they cannot all be read.
    std::vector<std::vector<std::size_t>> lines_;
};

} // namespace skerry::enemy::defs
