#pragma once

#include "server/enemy/ai/ai.hpp"
#include "server/enemy/combat/combatant.hpp"
#include "server/enemy/enemies.hpp"
#include "server/enemy/motion/crowd.hpp"
#include "server/enemy/overlays.hpp"
#include "shared/core/crew.hpp"

#include <functional>
#include <memory>
#include <span>
#include <string>
#include <vector>

// The enemy library's front door. It has no clock, file, thread or global, so the same calls give the same
// battle on every machine.

namespace skerry::enemy {

/// What a difficulty does to the enemies that are spawned under it.
struct Scaling {
    Ratio attack;
    Ratio hp;
    Ratio elite_hp; ///< On top of `hp`.

    std::int32_t full_health(const defs::Enemy& kind, bool elite) const {
        return std::max((hp * (elite ? elite_hp : Ratio{})).of(kind.hp), 1);
    }
};

/// Enemies on a map, with all that they have set in motion. AI and motion are never given the whole of it.
struct Battle {
    // The caller sets these, and then calls `clear_enemies`.
    std::shared_ptr<const defs::Definitions> definitions;
    world::TileMap map; ///< Tiles may change between ticks, as gates do.
    std::span<const defs::Marker> markers;
    std::span<const defs::PatrolPath> patrols;
    std::uint64_t seed = 0;
    Scaling scaling;
    const core::Crew* crew = &core::alone; ///< It shares out the passes, and changes no result.
    bool ai_shortcuts = true; ///< Without them every enemy thinks in full on every tick, to the same result.

    Ticks now;
    ActorTable table;
    Enemies enemies;
    combat::Fight fight;
    motion::FlowFields flow_fields;
    std::vector<Wearer> wearers; ///< In no order; see `Enemies::wearer_links`.
    bool in_combat = false;      ///< Enemies may be hit only while this holds, so that their minds follow.
    std::vector<world::Event> events; ///< Of this tick.

    // `survey` derives these.
    std::vector<Actor> player_actors;
    ai::PlayerIndex player_index;
    std::vector<world::Body> player_bodies;
    std::vector<Index> charmed;
    bool all_players_standing = false;

    // This working storage is kept so that a steady tick allocates nothing.
    ai::Workspace ai_workspace;
    ai::Repertoires repertoires;
    std::vector<Broadcast> broadcasts;
    std::vector<Index> wearers_due;
    std::vector<Index> corpses_due;
    std::vector<combat::Struck> victims;
    defs::Variants variants;
    motion::Neighbours neighbours;
    motion::Crowd crowd;
    motion::Navigator navigator;

    const defs::Rules& rules() const { return definitions->rules; }
    void emit(const world::Event& event) { events.push_back(event); }
};

/// Advances one tick against players who have no lag, and leaves the tick's events in `events`. Move the
/// players first. `strike` is called at the one point of the tick at which they may hit enemies. A game that
/// has passes of its own calls the functions below instead, in their order.
void step(Battle& battle, std::span<combat::PlayerCombatant> players,
          const std::function<void()>& strike = {});

void begin_tick(Battle& battle);
/// Each enemy perceives, chooses a behavior and steers.
void think(Battle& battle, std::span<const combat::PlayerCombatant> players);
void move_enemies(Battle& battle);
/// Wears the enemies' statuses down. The caller then does so for each player.
void begin_combat(Battle& battle);
/// Runs attacks and missiles. The caller then has each player face the hazards, and strike.
void deliver_attacks(Battle& battle);
/// Triggers fire. Minds, overlays and animations follow what combat has done. `tidy_enemies` then ends the
/// tick.
void end_combat(Battle& battle, std::span<const combat::PlayerCombatant> players);

/// Folds into `hash` all of the enemies and their fight that a later tick can depend on.
std::uint64_t hash_onto(std::uint64_t hash, const Battle& battle);

/// The first invariant that the battle breaks, in words; empty if it breaks none.
std::string broken_invariant(const Battle& battle);

/// Brings up to date what AI and motion are shown of the players, and who is charmed. `think` does this
/// itself.
void survey(Battle& battle, std::span<const combat::PlayerCombatant> players);

ai::Senses senses_of(const Battle& battle);

inline motion::Surroundings surroundings(const Battle& battle) {
    return {battle.map, battle.player_bodies};
}

/// Home is ground that no enemy enters, and where no player can be hurt.
inline bool at_home(const Battle& battle, Vec2 at) {
    return battle.map.under(at) == world::Tile::home;
}

} // namespace skerry::enemy
