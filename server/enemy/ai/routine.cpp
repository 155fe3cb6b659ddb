#include "server/enemy/ai/routine.hpp"

#include "server/enemy/ai/agent.hpp"
#include "server/enemy/ai/route.hpp"

// Most ticks of a fight are routine. The enemy goes on chasing a player, strafing, watching, loafing or
// holding an attack, and nothing happens that it must decide about. This does for such enemies exactly what
// the state machine would, without the many questions whose answers their repertoire already has. It first
// finds where each is heading, and then does the slow arithmetic for them all in vector lanes.
//
// Each function here that gives false has changed nothing, and leaves the enemy to think in full.

namespace skerry::enemy::ai {
namespace {

/// Whether it is following a behavior, and has no turn, retreat or sequel on its mind.
bool is_single_minded(const Mind& mind) {
    const auto bits = [](auto... values) { return (... | static_cast<std::uint32_t>(values)); };
    return mind.behavior != defs::BehaviorId::none && mind.next == defs::BehaviorId::none &&
           mind.turn.attack == defs::AttackId::none &&
           bits(mind.turn.bumped, mind.away.x, mind.away.y, mind.cornered_for.count) == 0;
}

/// An enemy that is fighting a player whom it has no cause to give up.
struct Engagement {
    Index i;
    Mind& mind;
    const Repertoire& repertoire;
    const Actor& player;
    Length leash_radius;
    Vec2 at;
    Vec2 way; ///< To the player.
    std::int64_t gap;
};

class Routines {
public:
    Routines(const Senses& senses, Controls& controls)
        : senses_(senses), controls_(controls), now_(senses.now), minds_(controls.minds),
          intents_(controls.intents), moves_(senses.bodies.outcome) {}

    bool admit(Index i) {
        Mind& mind = minds_[i];
        const Attention& attention = controls_.attention[i];
        const Repertoire& repertoire = controls_.repertoires[attention.repertoire];
        if (senses_.engaged[i] != 0) {
            return holds_attack(i, repertoire);
        }
        const bool chasing = mind.phase == world::Phase::approach || mind.phase == world::Phase::run;
        if ((!chasing && mind.phase != world::Phase::loaf) || mind.turn_to != ActorId::none ||
            mind.barred_for > senses_.rules.ai.de_aggro_time) {
            return false;
        }
        const Actor* const player = senses_.find_player(mind.target);
        if (player == nullptr || !player->standing || player->sheltered || attention.leash_radius == 0 ||
            !within(mind.post, player->at, attention.leash_radius)) {
            return false;
        }
        const Vec2 at = senses_.bodies.at[i];
        const Vec2 way = player->at - at;
        const Vec2 outside = edge_gap({}, repertoire.half_size, way);
        const Engagement enemy{i,  mind, repertoire,           *player, attention.leash_radius,
                               at, way,  dot(outside, outside)};
        if (enemy.gap == 0 ||
            (!senses_.all_players_standing && players_in_the_way(senses_, at, repertoire.half_size) != 0) ||
            !(chasing ? follows_behavior(enemy) : loafs(enemy))) {
            return false;
        }
        intents_[i] = {{}, repertoire.height(mind.aloft), repertoire.drive};
        turners_.add(i);
        turns_[facings_.size] = repertoire.turn.turns;
        facings_.add(way);
        return true;
    }

    void finish() {
        const Geometry& geometry = quickest_geometry();
        geometry.with_length(last_steps_);
        for (std::size_t k = 0; k < last_steps_.size; ++k) {
            count_headway(minds_[routed_[k]].route, moves_[routed_[k]].moved, last_steps_[k], now_);
        }
        geometry.clamped(chases_);
        for (std::size_t k = 0; k < chases_.size; ++k) {
            intents_[chasers_[k]].step = chases_[k];
        }
        geometry.with_length(strafes_);
        for (std::size_t k = 0; k < strafes_.size; ++k) {
            strafes_.set(k, strafing_way(strafes_[k], minds_[strafers_[k]].side, orbit_errors_[k]),
                         strafe_strides_[k]);
        }
        geometry.with_length(strafes_);
        for (std::size_t k = 0; k < strafes_.size; ++k) {
            intents_[strafers_[k]].step = strafes_[k];
        }
        geometry.angle_of(facings_);
        const std::span facings = controls_.facings;
        for (std::size_t k = 0; k < facings_.size; ++k) {
            Angle& facing = facings[turners_[k]];
            facing = turned_toward(facing, {static_cast<std::uint16_t>(facings_.number[k])}, {turns_[k]});
        }
    }

private:
    bool holds_attack(Index i, const Repertoire& repertoire) {
        const combat::Fighter& fighter = senses_.fighters[i];
        if (minds_[i].state() != world::State::attacking || !fighter.attacking() ||
            !fighter.vitals.statuses.empty() ||
            combat::attack_of(*senses_.kinds[i], fighter.run.attack).mobile) {
            return false;
        }
        intents_[i] = {{}, repertoire.height(minds_[i].aloft), motion::Drive::pinned};
        return true;
    }

    bool loafs(const Engagement& enemy) {
        const Length stride = enemy.repertoire.loafing_stride;
        const Length room = enemy.repertoire.half_size + longest_step(stride);
        return now_ < enemy.mind.phase_ends &&
               senses_.map.fits(enemy.at, room, senses_.bodies.barriers(enemy.i)) &&
               strafes(enemy, std::nullopt, stride);
    }

    bool follows_behavior(const Engagement& enemy) {
        Mind& mind = enemy.mind;
        const Repertoire& repertoire = enemy.repertoire;
        if (!is_single_minded(mind) || !repertoire.habits[index_of(mind.behavior)].routine) {
            return false;
        }
        const bool due = now_ >= mind.choose_at;
        const defs::BehaviorId chosen = due ? repertoire.foregone_choice(enemy.gap) : mind.behavior;
        if (chosen == defs::BehaviorId::none || (mind.held_back && (due || !enemy.player.slot_taken))) {
            return false;
        }
        const Habit& habit = repertoire.habits[index_of(chosen)];
        if (enemy.gap < habit.eventful_within || !moves_by(habit, enemy)) {
            return false;
        }
        if (due) {
            note_choice(mind, chosen, enemy.player.id, now_ + habit.lasts);
        }
        return true;
    }

    bool moves_by(const Habit& habit, const Engagement& enemy) {
        bool runs = false;
        if (habit.move == defs::Move::chase && !enemy.mind.held_back) {
            runs = enemy.gap < enemy.repertoire.runs_within;
            if (!chases(enemy, habit.routed, runs ? habit.running_stride : habit.stride)) {
                return false;
            }
        } else if (habit.move == defs::Move::strafe) {
            if (!strafes(enemy, habit.orbit, habit.stride)) {
                return false;
            }
        } else if (enemy.mind.held_back && !strafes(enemy, std::nullopt, enemy.repertoire.stride)) {
            return false;
        }
        enemy.mind.phase = runs ? world::Phase::run : world::Phase::approach;
        return true;
    }

    bool chases(const Engagement& enemy, bool routed, Length stride) {
        Route& route = enemy.mind.route;
        const motion::Outcome& move = moves_[enemy.i];
        const ActorId& id = senses_.bodies.id[enemy.i];
        Vec2 toward = enemy.way;
        if (routed) {
            // A detour is a direction, which is the same as a goal that is more than a stride away.
            const bool detours = now_ < route.detour_ends;
            if (!is_current(route, now_) || route.edge.side != 0 || route.waiting_since ||
                is_jammed(route, move, id, now_) ||
                (detours ? within({}, route.detour, stride) : needs_a_plan(route, enemy.at, now_))) {
                return false;
            }
            toward = detours ? route.detour : route.leg.waypoint.value_or(enemy.player.at) - enemy.at;
            route.last_used = now_;
            routed_.add(enemy.i);
            last_steps_.add(move.wanted, one_u);
        } else if (follows_an_edge(route, now_) || looks_for_an_edge(move, id, now_)) {
            return false;
        }
        chasers_.add(enemy.i);
        chases_.add(toward, stride);
        return true;
    }

    bool strafes(const Engagement& enemy, std::optional<Length> orbit, Length stride) {
        const Length room = enemy.leash_radius - 4 * longest_step(stride);
        if (changes_side(enemy.mind, moves_[enemy.i], now_) || room < 0 ||
            !within(enemy.mind.post, enemy.at, room)) {
            return false;
        }
        strafers_.add(enemy.i);
        orbit_errors_[strafes_.size] =
            orbit ? edge_distance({}, enemy.repertoire.half_size, enemy.way) - *orbit : 0;
        strafe_strides_[strafes_.size] = stride;
        strafes_.add(enemy.way, one_u);
        return true;
    }

    /// Rounding may make a step a little longer than its stride.
    static Length longest_step(Length stride) { return stride + stride / 64 + 2; }

    const Senses& senses_;
    Controls& controls_;
    const Ticks now_;
    const std::span<Mind> minds_;
    const std::span<motion::Intent> intents_;
    const std::span<const motion::Outcome> moves_;

    IndexBatch routed_;
    VectorBatch last_steps_;
    IndexBatch chasers_;
    VectorBatch chases_;
    IndexBatch strafers_;
    VectorBatch strafes_;
    std::array<Length, batch_size> orbit_errors_;
    std::array<Length, batch_size> strafe_strides_;
    IndexBatch turners_;
    VectorBatch facings_;
    std::array<std::uint16_t, batch_size> turns_;
};

} // namespace

[[gnu::hot, gnu::flatten, gnu::noinline]] void
follow_routines(const Senses& senses, Controls& controls, std::span<const Index> enemies, IndexBatch& rest) {
    Routines routines(senses, controls);
    const std::size_t last = controls.minds.size() - 1;
    for (const Index i : enemies) {
        // A horde's minds do not fit in the cache, so those of the next batch are fetched meanwhile.
        const Mind& later = controls.minds[std::min(i + batch_size, last)];
        __builtin_prefetch(&later, 0, 2);
        __builtin_prefetch(&later.route, 0, 2);
        if (!routines.admit(i)) {
            rest.add(i);
        }
    }
    routines.finish();
}

} // namespace skerry::enemy::ai
