#include "server/sim/gear/powers.hpp"

#include <algorithm>

namespace skerry::sim::gear {
namespace {

using content::Occasion;

bool answers(const World& world, PowerId id, const Cause& cause) {
    const std::optional<content::TechniqueForm>& form = world.content->purchases[id.purchase].form;
    return power_of(world, id).on == cause.occasion &&
           (cause.occasion != Occasion::cast || !form || form->replaces == cause.technique);
}

/// Counts the occasion, and says whether it is the one that sets the power off.
bool discharges(Charge& charge, const content::Power& power, Ticks now) {
    if (now < charge.ready_at || ++charge.occasions < power.every) {
        return false;
    }
    charge = {0, now + power.cooldown};
    return true;
}

/// Turns a pulse into the one after it. False if it was the last.
bool has_next(Pulse& pulse, const content::Power& power, Ticks now) {
    pulse.due = now + power.interval;
    return ++pulse.number < power.pulses;
}

/// The occasion that an event is for some player, and who they are.
std::optional<std::pair<Occasion, ActorId>> occasion_in(const world::Event& event) {
    switch (event.type) {
    case world::EventType::died: return std::pair(Occasion::kill, event.source);
    case world::EventType::dodged: return std::pair(Occasion::evade, event.target);
    case world::EventType::hit: return std::pair(Occasion::hurt, event.target);
    case world::EventType::downed: return std::pair(Occasion::downed, event.target);
    case world::EventType::revived: return std::pair(Occasion::revive, event.source);
    case world::EventType::harvested: return std::pair(Occasion::harvest, event.source);
    default: return std::nullopt;
    }
}

} // namespace

void set_off(World& world, Player& player, const Cause& cause) {
    const Kit& kit = kit_of(world, player);
    for (std::size_t i = 0; i < kit.powers.size(); ++i) {
        const content::Power& power = power_of(world, kit.powers[i]);
        if (!answers(world, kit.powers[i], cause) || !within(cause.at, player.motion.at, power_range) ||
            !discharges(player.hand.charges[i], power, world.now)) {
            continue;
        }
        Pulse pulse{.power = kit.powers[i],
                    .owner = player.id,
                    .at = cause.at,
                    .facing = cause.facing,
                    .from_home = at_home(world, cause.at) || at_home(world, player.motion.at),
                    .due = world.now + power.delay};
        if (world.in_combat && power.delay == Ticks{}) {
            run_pulse(world, player, pulse, true);
            if (!has_next(pulse, power, world.now)) {
                continue;
            }
        }
        if (world.gear.pulses.size() < max_pulses) {
            world.gear.pulses.push_back(pulse);
        }
    }
}

void run_pulses(World& world) {
    std::vector<Pulse>& pulses = world.gear.pulses;
    std::size_t kept = 0;
    std::size_t run = 0;
    for (Pulse pulse : pulses) {
        bool lasts = true;
        if (pulse.due <= world.now && run < max_pulses_a_tick) {
            ++run;
            Player* const owner = find_player(world, pulse.owner);
            const content::Power& power = power_of(world, pulse.power);
            lasts = owner != nullptr && owner->present && (!owner->down() || power.on == Occasion::downed) &&
                    (power.follows || within(pulse.at, owner->motion.at, power_range));
            if (lasts) {
                run_pulse(world, *owner, pulse, false);
                lasts = has_next(pulse, power, world.now);
            }
        }
        if (lasts) {
            pulses[kept++] = pulse;
        }
    }
    pulses.resize(kept);
}

void answer_events(World& world) {
    // A land that has just docked owes nothing to what happened on the last.
    if (world.owned == PurchaseSet{} || world.docking.docked_at == world.now) {
        return;
    }
    for (const world::Event& event : world.events) {
        const auto found = occasion_in(event);
        if (Player* player = found ? find_player(world, found->second) : nullptr; player != nullptr) {
            const Vec2 away = event.at - player->motion.at;
            const bool elsewhere = found->first == Occasion::kill && away != Vec2{};
            set_off(world, *player,
                    {found->first, event.at, elsewhere ? angle_of(away) : player->motion.facing});
        }
    }
}

} // namespace skerry::sim::gear
