#include "server/enemy/ai/shortlist.hpp"

#include "server/enemy/ai/senses.hpp"

namespace skerry::enemy::ai {

void Shortlist::clear() {
    for (const Entry& entry : entries_) {
        heads_[cell(entry.at.y) * cells_across + cell(entry.at.x)] = 0;
        marks_[patch(entry.at.y)] = 0;
    }
    entries_.clear();
}

void Shortlist::add(const motion::Bodies& bodies, Index i) {
    const Vec2 at = bodies.at[i];
    heads_.resize(std::max(heads_.size(), static_cast<std::size_t>(cell(at.y) + 1) * cells_across));
    std::uint32_t& first = heads_[cell(at.y) * cells_across + cell(at.x)];
    const std::uint32_t count = first == 0 ? 0 : entries_[first - 1].count;
    if (count < most_on_a_spot) {
        entries_.push_back({at, bodies.id[i], i, first, count + 1});
        first = static_cast<std::uint32_t>(entries_.size());
        marks_[patch(at.y)] |= std::uint64_t{1} << patch(at.x);
    }
}

bool Shortlist::marks_near(Vec2 at, Length range) const {
    std::uint64_t marks = 0;
    for (std::int32_t row = patch(at.y - range); row <= patch(at.y + range); ++row) {
        marks |= marks_[row];
    }
    const std::int32_t left = patch(at.x - range);
    return marks >> left << (patches_across - 1 - (patch(at.x + range) - left)) != 0;
}

void Shortlists::gather(const Senses& senses, bool with_patients) {
    const motion::Bodies& bodies = senses.bodies;
    charmed.clear();
    wounded.clear();
    corpses.clear();
    for (const Index i : senses.charmed) {
        charmed.add(bodies, i);
    }
    if (!with_patients) {
        return;
    }
    for_each_equal(senses.wounded, std::uint8_t{1}, [&](Index i) {
        if (bodies.solidity[i] != motion::Solidity::corpse) {
            wounded.add(bodies, i);
        }
    });
    for_each_equal(std::span(bodies.solidity), motion::Solidity::corpse,
                   [&](Index i) { corpses.add(bodies, i); });
}

} // namespace skerry::enemy::ai
