#include "server/enemy/combat/protection.hpp"

#include "server/enemy/ai/reach.hpp"
#include "server/enemy/battle.hpp"

#include <algorithm>

namespace skerry::enemy::combat {
namespace {

using world::Reason;

/// From this near, a player is home again before any telegraph ends.
constexpr Length doorstep = one_u;
/// The time that an enemy needs between two statuses in order to get a swing in.
constexpr Ticks time_to_rally = Ticks::from_seconds(2);

/// Enemies hurt each other only because one of them was charmed, so whoever charmed it answers for the blow.
ActorId instigator(const Battle& battle, Index victim, ActorId source) {
    if (std::ranges::find(battle.player_actors, source, &Actor::id) != battle.player_actors.end()) {
        return source;
    }
    const Fighter& struck = battle.enemies.fighters[victim];
    const Index striker = battle.table.find(source);
    const bool by_an_ally = striker != no_index && struck.team() == Team::wild;
    const ActorId charmer = (by_an_ally ? battle.enemies.fighters[striker] : struck).vitals.last_charmer();
    return charmer != ActorId::none ? charmer : source;
}

bool lately_disabled(const Vitals& vitals, Ticks now) {
    const Ticks until = vitals.disabled_until();
    return until != Ticks{} && now <= until + time_to_rally;
}

/// The ways to keep an enemy from ever swinging at someone whom it could reach. One swing ends them all.
Reason why_denied_a_swing(const ai::Self& self, const Actor& attacker) {
    if (!self.senses.map.fits(attacker.at, doorstep, world::Barriers{}.with(world::Tile::home))) {
        return Reason::home;
    }
    const Actor* const target = self.opponent();
    const bool decoyed =
        target != nullptr && target->id != attacker.id && why_no_answer(self, *target) != Reason::none;
    const bool helpless = decoyed || blocker_of(self) != nullptr ||
                          self.mind.phase == world::Phase::returning ||
                          lately_disabled(self.fighter.vitals, self.now());
    return helpless ? Reason::helpless : Reason::none;
}

} // namespace

Reason why_protected(const Battle& battle, Index i, ActorId source) {
    if (battle.enemies.kinds[i]->unanswered_floor == Ratio{0} || source == ActorId::none) {
        return Reason::none;
    }
    const ai::Senses senses = senses_of(battle);
    const ai::Self self(senses, i, battle.enemies.minds[i], battle.enemies.facings[i]);
    const std::optional<Actor> attacker = senses.find(instigator(battle, i, source));
    // A burn or a charm outlasts the player who cast it, and one who is down cannot be answered.
    if (!attacker || !attacker->standing) {
        return Reason::unreachable;
    }
    const Reason reason = why_no_answer(self, *attacker);
    return reason != Reason::none || self.mind.has_swung ? reason : why_denied_a_swing(self, *attacker);
}

std::int32_t admit_damage(Battle& battle, Index i, std::int32_t amount, ActorId source) {
    const Vitals& vitals = battle.enemies.fighters[i].vitals;
    const std::int32_t floor = std::max(battle.enemies.kinds[i]->unanswered_floor.of(vitals.max_hp), 1);
    const std::int32_t spare = std::max(vitals.hp - floor, 0);
    const Reason reason = amount > spare ? why_protected(battle, i, source) : Reason::none;
    if (reason == Reason::none) {
        return amount;
    }
    const world::Body body = battle.enemies.bodies.body(i);
    battle.emit(
        {world::EventType::deflected, source, body.id, body.at, amount - spare, world::detail_of(reason)});
    return spare;
}

bool is_leaving(const Battle& battle, Index i, ActorId source) {
    const ai::Senses senses = senses_of(battle);
    const ai::Self self(senses, i, battle.enemies.minds[i], battle.enemies.facings[i]);
    if (reason_to_give_up(self) == Reason::none) {
        return false;
    }
    const std::optional<Actor> attacker = senses.find(source);
    return !attacker || out_of_bounds(self, *attacker) != Reason::none || !within_reach(self, *attacker);
}

} // namespace skerry::enemy::combat
