#include "shared/replica/packed/clip_lengths.hpp"

#include <algorithm>

namespace skerry::replica::packed {

ClipLengths::ClipLengths(const world::Catalogue& catalogue) {
    for (const world::ArchetypeEntry& archetype : catalogue.archetypes) {
        models_.push_back(archetype.model);
    }
    for (const world::Model& model : catalogue.models) {
        std::vector<std::int32_t>& lengths = lengths_.emplace_back();
        for (const world::Clip& clip : model.clips) {
            lengths.push_back(std::max(clip.length.count, 1));
        }
    }
}

} // namespace skerry::replica::packed
