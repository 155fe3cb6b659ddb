#pragma once

#include "server/enemy/defs/definitions.hpp"

#include <functional>
#include <map>
#include <memory>

// A variant is an enemy with some overlays on. To the AI and to combat it is just another definition, and to
// clients it is just another archetype, so neither the tick nor a snapshot pays anything for overlays.

namespace skerry::enemy::defs {

/// Every variant has an entry in the catalogue, and this many keep that within its size.
constexpr std::size_t max_variants = 32'768;

const Overlay& overlay_of(const Definitions& definitions, const Enemy& enemy, OverlayId id);

/// Looks among the enemy's own overlays, and then among the shared ones.
std::optional<OverlayId> find_overlay(const Definitions& definitions, const Enemy& enemy,
                                      std::string_view name);
/// Gives every name that `find_overlay` finds.
std::vector<std::string_view> overlay_names(const Definitions& definitions, const Enemy& enemy);
std::vector<std::string_view> overlay_names(const Definitions& definitions, const Enemy& enemy,
                                            OverlaySet set);

/// An affix takes the place of the set's affix, and any other shared overlay takes that of its buff.
void put_on(OverlaySet& set, OverlayId id, const Definitions& definitions);

/// Whether every overlay of the set exists, and is in its right place.
bool can_wear(const Definitions& definitions, const Enemy& plain, OverlaySet set);

const std::string& trigger_name(const Definitions& definitions, const Enemy& enemy, TriggerId id);

/// Gives the name of every attack that the enemy has, with or without its own overlays.
std::vector<std::string> attack_names(const Enemy& plain);

/// Multiplies the enemy's stats, and adds the immunities and all else that the overlay brings.
void lay_over(Enemy& enemy, const Overlay& overlay);

/// The enemy with just those of its own overlays on.
inline const Enemy& combination(const Enemy& plain, std::uint8_t own) {
    return own == 0 ? plain : (*plain.combinations)[own - 1U];
}
const Enemy& combination(Enemy&& plain, std::uint8_t own) = delete;

/// How many sets of overlays the enemies can wear between them, counting the empty set.
std::size_t variant_count(const Definitions& definitions);

/// Visits every variant in the order of their archetypes. The enemies with nothing on come first, so each of
/// those has the archetype that it has in the definitions.
void for_each_variant(const Definitions& definitions,
                      const std::function<void(const Enemy& plain, OverlaySet set)>& visit);

/// Numbers the variants, and makes the definition of each when it is first worn.
class Variants {
public:
    /// Forgets those of other definitions. Until then, a definition that was given out stays where it is.
    void use(const std::shared_ptr<const Definitions>& definitions);

    world::Archetype archetype(world::Archetype plain, OverlaySet set) const;
    const Enemy& enemy(world::Archetype plain, OverlaySet set);

private:
    std::shared_ptr<const Definitions> definitions_;
    std::vector<std::size_t>
        firsts_; ///< For each enemy, the archetype of its first variant with anything on.
    std::map<world::Archetype, std::shared_ptr<const Enemy>> made_;
};

} // namespace skerry::enemy::defs
