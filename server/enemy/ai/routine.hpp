#pragma once

#include "server/enemy/ai/ai.hpp"
#include "server/enemy/ai/geometry.hpp"

#include <array>
#include <cstddef>
#include <span>

namespace skerry::enemy::ai {

/// Some of the enemies of one batch.
class IndexBatch {
public:
    void add(Index i) { indexes_[size_++] = i; }
    /// This takes no branch.
    void add_if(bool wanted, Index i) {
        indexes_[size_] = i;
        size_ += wanted ? 1 : 0;
    }
    Index operator[](std::size_t place) const { return indexes_[place]; }
    std::span<const Index> all() const { return {indexes_.data(), size_}; }

private:
    std::array<Index, batch_size> indexes_;
    std::size_t size_ = 0;
};

/// A short cut for `decide`. It moves and turns each of the enemies whose tick is routine, and adds the
/// others to `rest` untouched.
void follow_routines(const Senses& senses, Controls& controls, std::span<const Index> enemies,
                     IndexBatch& rest);

} // namespace skerry::enemy::ai
