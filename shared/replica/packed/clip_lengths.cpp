#include "shared/replica/packed/clip_lengths.hpp"

#include <algorithm>

namespace skerry::replica::packed {

ClipLengths::ClipLengths(const world::Catalogue& catalogue) {
    std::vector<Rig> by_model;
    for (const world::Model& model : catalogue.models) {
        by_model.push_back(
            {static_cast<std::uint32_t>(lengths_.size()), static_cast<std::uint32_t>(model.clips.size())});
        for (const world::Clip& clip : model.clips) {
            lengths_.push_back(std::max(clip.length.count, 1));
        }
    }
    for (const world::ArchetypeEntry& archetype : catalogue.archetypes) {
        rigs_.push_back(by_model[archetype.model]);
    }
}

} // namespace skerry::replica::packed
