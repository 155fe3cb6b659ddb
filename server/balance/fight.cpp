#include "server/balance/fight.hpp"

#include "server/sim/world.hpp"

#include <algorithm>

namespace skerry::balance {
namespace {

using world::EventType;

constexpr Angle between_seats = Angle::from_degrees(10);
constexpr Ticks longest_aftermath = one_second * 60;

std::optional<Vec2> starting_place(const Stage& stage, std::size_t seat, Angle bearing) {
    if (stage.ring) {
        const Angle aside{static_cast<std::uint16_t>(between_seats.turns * seat)};
        return stage.ring->centre + along(bearing + aside, stage.ring->radius);
    }
    return stage.starts.empty() ? std::nullopt : stage.starts[seat % stage.starts.size()];
}

std::vector<std::string> loadout_for(const Trial& trial, const brain::Skill& skill, Seat seat) {
    const std::vector<world::PurchaseEntry>& purchases = trial.catalogue->purchases;
    std::vector<world::PurchaseId> owned;
    for (const std::string& id : trial.stage.setup.progress.owned) {
        const auto found = std::ranges::find(purchases, id, &world::PurchaseEntry::id);
        if (found != purchases.end()) {
            owned.push_back(static_cast<world::PurchaseId>(found - purchases.begin()));
        }
    }
    std::vector<std::string> ids;
    for (const world::PurchaseId id :
         brain::choose_loadout(purchases, owned, brain::taste_of(skill, seat, trial.stage.setup.cycle))) {
        ids.push_back(purchases[id].id);
    }
    return ids;
}

} // namespace

Fight::Fight(const Trial& trial, std::uint32_t number)
    : trial_(&trial), is_docking_(trial.stage.is_docking()), party_(trial.catalogue),
      met_(variant_count(*trial.stage.content)) {
    const Conditions& conditions = trial.conditions;
    Random random{core::mix(core::scramble(conditions.seed), number)};
    sim::Setup setup = trial.stage.setup;
    setup.seed = random.next();
    world_ = sim::make_world(trial.stage.content, setup);
    const Angle bearing = random.angle();
    for (std::size_t seat = 0; seat < conditions.party; ++seat) {
        const auto technique = trial.techniques[random.below(std::ssize(trial.techniques))];
        brain::Skill skill = skill_of(conditions, technique, random.next());
        skill.errand = trial.stage.aim == Aim::dash ? brain::Errand::dash : brain::Errand::raid;
        party_.join(skill, starting_place(trial.stage, seat, bearing),
                    loadout_for(trial, skill, static_cast<Seat>(seat)));
    }
    if (is_docking_ || trial.stage.aim == Aim::dash) {
        first_contact_ = Ticks{};
    }
}

std::span<const world::Event> Fight::step(const sim::PassListener& after) {
    const std::span<const world::Event> events = sim::step(*world_, party_.input(), after);
    for (const world::Event& event : events) {
        count(event);
    }
    count_hits(events);
    if (world_->epoch != trial_->catalogue->epoch) {
        // The land has left. The view still shows it as it was on its last tick.
        const bool was_late =
            world_->now >= *party_.view().docking.departs_at - trial_->catalogue->departure_warning;
        const Outcome unfinished = was_late || !is_docking_ ? Outcome::timed_out : Outcome::lost;
        outcome_ = is_cleared() ? Outcome::won : unfinished;
        return events;
    }
    party_.react(*world_, events);
    meet_enemies();
    outcome_ = is_docking_ ? std::nullopt : outcome_now();
    return events;
}

const enemy::defs::Enemy* Fight::remember_kind(ActorId enemy) {
    const enemy::Index i = world_->table.find(enemy);
    return i == enemy::no_index ? kinds_[enemy] : kinds_[enemy] = world_->enemies.kinds[i];
}

void Fight::count(const world::Event& event) {
    const auto uses = [&]() -> AttackUses* {
        const enemy::defs::Enemy* kind = remember_kind(event.source);
        return kind != nullptr && event.detail < kind->attacks.size()
                   ? &result_.attacks[{kind->id, kind->attacks[event.detail].name}]
                   : nullptr;
    };
    switch (event.type) {
    case EventType::aggro:
    case EventType::blocked:
    case EventType::damaged: first_contact_ = first_contact_.value_or(world_->now); break;
    case EventType::telegraph:
    case EventType::attack:
        if (AttackUses* const attack = uses()) {
            ++(event.type == EventType::attack ? attack->fired : attack->begun);
        }
        break;
    case EventType::hit:
    case EventType::suffered:
        result_.damage_taken += sim::find_player(*world_, event.target) != nullptr ? event.amount : 0;
        break;
    case EventType::harvested: has_harvested_ = true; break;
    case EventType::downed: ++result_.downs; break;
    case EventType::died:
        last_death_ = world_->now;
        remember_kind(event.target);
        break;
    default: break;
    }
}

void Fight::count_hits(std::span<const world::Event> events) {
    for (std::size_t i = 0; i < events.size(); ++i) {
        const world::Event& event = events[i];
        // A hit that was deflected only in part is followed by the damage that it did.
        const bool hurt_too =
            i + 1 < events.size() && events[i + 1].source == event.source &&
            events[i + 1].target == event.target &&
            (events[i + 1].type == EventType::damaged || events[i + 1].type == EventType::suffered);
        const bool spared = event.type == EventType::deflected && !hurt_too;
        const bool futile = spared || event.type == EventType::blocked;
        if ((!futile && event.type != EventType::damaged) ||
            sim::find_player(*world_, event.source) == nullptr) {
            continue;
        }
        ++result_.hits;
        if (const enemy::defs::Enemy* kind = futile ? remember_kind(event.target) : nullptr) {
            const auto reason = static_cast<world::Reason>(event.detail);
            ++result_.futile_hits[{kind->id, spared ? std::optional(reason) : std::nullopt}];
        }
    }
}

void Fight::meet_enemies() {
    for (const replica::ShownEnemy& shown : party_.view().enemies) {
        if (!met_[index_of(shown.net.archetype)]) {
            met_[index_of(shown.net.archetype)] = true;
            const enemy::Index i = world_->table.find(shown.net.actor_id);
            const enemy::defs::Enemy& kind = *world_->enemies.kinds[i];
            // Those of its own overlays are listed even if it never puts them on.
            for (const std::string& name :
                 attack_names(world_->content->enemy(world_->enemies.tags[i].archetype))) {
                result_.attacks.try_emplace({kind.id, name});
            }
            for (const enemy::defs::Attack& attack : kind.attacks) {
                result_.attacks.try_emplace({kind.id, attack.name});
            }
        }
    }
}

bool Fight::is_cleared() const {
    const replica::WorldView& view = party_.view();
    if (std::ranges::count(view.rooms, replica::RoomState::cleared) < std::ssize(view.rooms)) {
        return false;
    }
    if (!is_docking_) {
        // The dead may yet split or burst, and what they left burning still hurts, so all must be gone.
        return view.enemies.empty() && view.telegraphs.empty() &&
               std::ranges::all_of(view.projectiles, &replica::Projectile::harmless);
    }
    const auto is_no_threat = [&](const replica::ShownEnemy& enemy) {
        return !brain::is_foe(enemy) || view.archetype(enemy).fauna;
    };
    return std::ranges::all_of(view.enemies, is_no_threat) &&
           std::ranges::all_of(view.prop_hits_left, [](std::uint8_t hits) { return hits == 0; });
}

bool Fight::is_back_from_dash() const {
    return has_harvested_ && std::ranges::all_of(world_->players, [&](const sim::Player& player) {
               return world_->map.under(player.motion.at) == world::Tile::home;
           });
}

std::optional<Outcome> Fight::outcome_now() const {
    if (std::ranges::none_of(world_->players, &sim::Player::standing)) {
        return Outcome::lost;
    }
    if (trial_->stage.aim == Aim::dash ? is_back_from_dash() : is_cleared()) {
        return Outcome::won;
    }
    // A kill in the last moment still counts: the wait for the body to go is not part of the fight.
    const Ticks limit = first_contact_.value_or(Ticks{}) + trial_->conditions.limit;
    const bool only_waiting = world_->enemies.living == 0 && last_death_ > Ticks{} && last_death_ <= limit &&
                              world_->now < limit + longest_aftermath;
    return world_->now >= limit && !only_waiting ? std::optional(Outcome::timed_out) : std::nullopt;
}

FightResult Fight::result() const {
    SKERRY_ASSERT(over());
    FightResult result = result_;
    result.outcome = *outcome_;
    const bool ends_in_a_kill = !is_docking_ && trial_->stage.aim != Aim::dash;
    const Ticks end = result.outcome == Outcome::won && ends_in_a_kill ? last_death_ : world_->now;
    result.length = std::max(end - first_contact_.value_or(Ticks{}), Ticks{});
    result.haul = world_->docking.bank - trial_->stage.setup.bank;
    if (ends_in_a_kill) {
        for (const replica::ShownPlayer& player : party_.view().players) {
            result.haul += player.haul;
        }
        for (const replica::Drop& drop : party_.view().drops) {
            result.haul += drop.kind == world::DropKind::haul ? drop.amount : 0;
        }
    }
    return result;
}

} // namespace skerry::balance
