#pragma once

#include "server/enemy/actors.hpp"

#include <cstdint>
#include <span>
#include <utility>
#include <vector>

namespace skerry::enemy {

/// Sorts the enemies a few at a time. To move a whole horde's fields at once would take longer than the rest
/// of the tick, so the order is planned at once and then reached by swaps. Enemies may come and go meanwhile.
class Sorter {
public:
    static constexpr std::uint32_t most_keys = 1U << 18U;
    using Swap = std::pair<Index, Index>;

    /// After this, sorting that many allocates nothing.
    void reserve(std::size_t count);

    /// Plans the order of `key_of(index)`. Those with equal keys keep theirs.
    template <typename KeyOf>
    void plan(std::span<const ActorId> ids, KeyOf key_of) {
        plan_.resize(ids.size());
        for (Index i = 0; i < ids.size(); ++i) {
            plan_[i] = {key_of(i), ids[i]};
        }
        sort_plan();
    }

    /// Brings the next `count` of the plan to their places in `ids` and `table`. The caller then makes the
    /// same swaps, in order, in every other array.
    std::span<const Swap> advance(std::size_t count, std::span<ActorId> ids, ActorTable& table);

    std::size_t planned() const { return plan_.size(); }
    /// Stands for the plan and how far it has got.
    std::uint64_t digest() const;

private:
    struct Entry {
        std::uint32_t key = 0;
        ActorId id{};
    };

    void sort_plan();

    std::vector<Entry> plan_;
    std::uint64_t plan_digest_ = 0;
    std::size_t next_ = 0; ///< In the plan.
    Index filled_ = 0;     ///< The places before this one are done.
    std::vector<Entry> spare_;
    std::vector<Swap> swaps_;
};

} // namespace skerry::enemy
