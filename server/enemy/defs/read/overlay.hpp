#pragma once

#include "server/enemy/defs/read/readers.hpp"
#include "server/enemy/defs/variants.hpp"

// The readers of triggers and overlays.

namespace skerry::enemy::defs {

/// An enemy is read again for each combination of its own overlays. All the enemies may have this many.
constexpr std::size_t max_combinations = 2048;

// trigger.cpp

Form trigger_form();

/// Adds a table's triggers to an enemy whose attacks and overlays are set, and numbers them from `first`.
/// `owner` is the overlay in which they are written, if any.
void add_triggers(const Value& table, TriggerId first, OverlayId owner, Enemy& enemy,
                  const Definitions& definitions, Findings& findings);

/// Keeps from the AI each attack that one of these tables of triggers runs and that nothing else asks for.
/// `attacks` is the table that the enemy's attacks were read from.
void reserve_trigger_attacks(const std::vector<const Value*>& tables, const Value& attacks, Enemy& enemy);

// chains.cpp

/// Refuses impacts that set each other off in a cycle, or in too long a chain.
void check_impact_chains(const Enemy& enemy, Findings& findings);
/// Reports overlays whose starts put each other on in a cycle, or in too long a chain.
void check_overlay_chains(const Definitions& definitions, Findings& findings);

/// Refuses enemies whose triggers spawn each other in a cycle.
void check_spawn_chains(const Definitions& definitions, Findings& findings);

// overlay.cpp

/// The overlay that a name refers to. A name that is wrong is reported; a null one is not.
OverlayId resolve_overlay(const Value* name, const Enemy& enemy, const Definitions& definitions,
                          Findings& findings);

/// The overlays that a list of names asks an enemy to be made with.
OverlaySet resolve_overlays(const std::vector<const Value*>& names, const Enemy& enemy,
                            const Definitions& definitions, Findings& findings);

/// Parses and checks the files in `overlays/`, and gives the definitions their names, affixes first.
std::vector<Document> name_shared_overlays(const DataFiles& files, Definitions& definitions,
                                           Findings& findings);
/// Reads those files, once there are enemies for their attacks to spawn.
void read_shared_overlays(const std::vector<Document>& documents, Definitions& definitions,
                          Findings& findings);

/// Reports it, at `blamed`, if the enemies and the overlays make too many variants between them.
void check_variant_count(const Definitions& definitions, const Source& blamed, Findings& findings);

// own_overlays.cpp

Form own_overlay_form();

/// Gives a plain enemy its triggers and its own overlays, and reads each combination of those. `whole` is its
/// checked file, and `sound` says that nothing in that was refused.
void add_overlays_and_triggers(const Value& whole, bool sound, Enemy& enemy, const Definitions& definitions,
                               const Sources& sources, Findings& findings);

// enemy.cpp

/// Reads an enemy from its checked keys, apart from its triggers and overlays.
Enemy read_enemy_keys(const std::string& id, const Value& whole, const Definitions& definitions,
                      const Sources& sources, Findings& findings);

/// The form of those keys.
Form enemy_keys_form();

Form immunity_form();

/// Adds the words of an `immune` list to an enemy or an overlay.
template <typename Immune>
void add_immunities(const std::vector<const Value*>& words, Immune& immune) {
    for (const Value* word : words) {
        if (const auto status = core::from_name<world::Status>(word->text)) {
            immune.immune_to.add(*status);
        } else {
            immune.immune_to_hurt = true;
        }
    }
}

} // namespace skerry::enemy::defs
