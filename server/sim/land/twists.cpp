#include "server/sim/land/twists.hpp"

#include "server/enemy/combat/detached.hpp"
#include "server/sim/world.hpp"

#include <algorithm>
#include <numeric>

namespace skerry::sim::land {
namespace {

using content::LandCue;
using content::LandEvent;
using Stage = EventProgress::Stage;

/// An event ends when only one in this many of its enemies is left, so nobody has to hunt down stragglers.
constexpr std::int32_t straggler_share = 20;

std::int32_t enemies_left(const EventProgress& progress) {
    return std::accumulate(progress.owed.begin(), progress.owed.end(),
                           static_cast<std::int32_t>(progress.living.size()));
}

/// From the start of its telegraph until its last shot can no longer hit.
Ticks time_of_danger(const defs::Attack& attack) {
    const Ticks last_shot = attack.telegraph + attack.pattern.length();
    return combat::traits_of(attack.effect.kind)
        .danger({.opens = last_shot, .closes = last_shot + one_tick}, attack.effect)
        .max;
}

bool is_announced(const LandEvent& event, const EventProgress& progress, Ticks now) {
    return progress.stage != Stage::idle && !event.objective.empty() &&
           (!event.objective_lasts || now < progress.stirred_at + *event.objective_lasts);
}

class EventRunner {
public:
    EventRunner(World& world, std::size_t index)
        : world_(world), event_(world.docking.land->events[index]), progress_(world.docking.twists[index]),
          random_(world.docking.random) {}

    void run() {
        if (event_.on == LandCue::harvest) {
            begin_at_harvests();
        } else if (const std::optional<Vec2> at = cue()) {
            begin(*at);
        }
        if (progress_.stage == Stage::waiting) {
            wait();
        }
        send_enemies(world_, event_, progress_);
        muster_enemies(world_, progress_);
        if (progress_.stage == Stage::acting && is_over()) {
            end();
        }
    }

private:
    bool in_range(Vec2 at) const {
        return !event_.radius || within(at, *event_.at, *event_.radius) != event_.outside;
    }

    bool counts(const Player& player) const {
        return player.standing() && !at_home(world_, player.motion.at) && in_range(player.motion.at);
    }

    bool anyone_counts() const {
        return std::ranges::any_of(world_.players, [&](const Player& player) { return counts(player); });
    }

    std::optional<Vec2> place_of_a_player() {
        std::optional<Vec2> at;
        core::WeightedPick pick;
        for (const Player& player : world_.players) {
            if (counts(player) && pick.takes(1, random_)) {
                at = player.motion.at;
            }
        }
        return at;
    }

    bool may_begin() const {
        const std::vector<EventProgress>& all = world_.docking.twists;
        // Each node counts, even one that is finished while the last one's enemies are still about.
        const bool free = progress_.stage == Stage::idle || event_.on == LandCue::harvest;
        return free && progress_.begun < event_.times && (!event_.until || all[*event_.until].ended == 0) &&
               (!event_.during || all[*event_.during].stage != Stage::idle);
    }

    /// The place of this tick's cue, if there is one.
    std::optional<Vec2> cue() {
        if (!may_begin()) {
            return std::nullopt;
        }
        switch (event_.on) {
        case LandCue::time: return time_cue();
        case LandCue::enter: return anyone_counts() ? event_.at : std::nullopt;
        case LandCue::end: return end_cue();
        case LandCue::harvest: break;
        }
        return std::nullopt;
    }

    std::optional<Vec2> time_cue() {
        if (!anyone_counts()) {
            return std::nullopt;
        }
        progress_.clock += one_tick;
        if (progress_.clock < (progress_.begun == 0 ? event_.after : event_.every.value_or(event_.after))) {
            return std::nullopt;
        }
        return event_.at ? event_.at : place_of_a_player();
    }

    /// Friends may finish several nodes on one tick.
    void begin_at_harvests() {
        // NOLINTNEXTLINE(modernize-loop-convert): beginning may add events, which moves those before them
        for (std::size_t i = 0, count = world_.events.size(); i < count; ++i) {
            const world::Event& happened = world_.events[i];
            if (happened.type == world::EventType::harvested && may_begin() && in_range(happened.at) &&
                event_.bands.holds(world_.docking.land->props[happened.detail].band)) {
                begin(happened.at);
            }
        }
    }

    std::optional<Vec2> end_cue() {
        const EventProgress& before = world_.docking.twists[*event_.of];
        if (progress_.followed == before.ended) {
            return std::nullopt;
        }
        progress_.followed = before.ended;
        return event_.at.value_or(before.at);
    }

    void begin(Vec2 at) {
        // A second cue does not cancel the first, which acts at once.
        if (progress_.stage == Stage::waiting) {
            act();
        }
        progress_.stage = Stage::waiting;
        progress_.at = at;
        progress_.clock = {};
        progress_.stirred_at = world_.now;
        ++progress_.begun;
    }

    void wait() {
        if (progress_.clock >= event_.delay) {
            // One that comes for a player waits until there is one ashore.
            if (event_.aim != content::LandAim::player || anyone_counts()) {
                act();
            }
        } else if (!event_.hold) {
            progress_.clock += one_tick;
        } else if (anyone_counts()) {
            progress_.clock += one_tick;
            progress_.stirred_at = world_.now;
        }
    }

    void act() {
        progress_.stage = Stage::acting;
        progress_.clock = {};
        if (event_.aim == content::LandAim::player) {
            progress_.at = place_of_a_player().value_or(progress_.at);
        }
        if (event_.attacker) {
            attack();
        }
        std::int32_t total = 0;
        for (std::size_t kind = 0; kind < event_.enemies.size(); ++kind) {
            const std::int32_t count = random_.in(event_.enemies[kind].count);
            progress_.owed[kind] += count;
            total += count;
        }
        progress_.sent += total;
        if (event_.is_horde()) {
            world_.emit({world::EventType::surge, {}, {}, progress_.at, total});
        }
    }

    void attack() {
        progress_.danger_ends = world_.now + time_of_danger(event_.attacker->attacks.front());
        if (event_.aim == content::LandAim::players) {
            for (const Player& player : world_.players) {
                if (counts(player)) {
                    strike_about(player.motion.at, player.id);
                }
            }
        } else if (event_.places.empty()) {
            strike_about(progress_.at, ActorId::none);
        } else {
            std::ranges::for_each(event_.places, [&](Vec2 place) { strike_about(place, ActorId::none); });
        }
    }

    /// The strikes about one place are one chain, which the cap counts as one telegraph.
    void strike_about(Vec2 place, ActorId target) {
        const combat::Instigator by{.kind = event_.attacker.get(),
                                    .attack = world_.scaling.attack.of(event_.attacker->attack),
                                    .chain = world_.fight.next_attack_id};
        for (std::int32_t strike = 0; strike < event_.strikes; ++strike) {
            const Angle way = random_.angle();
            const Vec2 wanted = place + along(way, random_.between(event_.distance.min, event_.distance.max));
            const Vec2 at = world_.map.furthest(place, wanted, 0, world::blocks_flyer);
            detach_attack(world_, by, defs::AttackId{0},
                          {.at = at, .facing = event_.facing.value_or(random_.angle()), .target = target});
        }
    }

    bool is_over() const {
        return world_.now >= progress_.danger_ends &&
               enemies_left(progress_) <= progress_.sent / straggler_share;
    }

    void end() {
        progress_.stage = Stage::idle;
        progress_.sent = 0;
        progress_.living.clear();
        ++progress_.ended;
        roll_drops(world_, event_.drops, progress_.at);
    }

    World& world_;
    const LandEvent& event_;
    EventProgress& progress_;
    Random& random_;
};

} // namespace

void reset_twists(World& world) {
    const std::vector<LandEvent>& events = world.docking.land->events;
    world.docking.twists.assign(events.size(), {});
    for (std::size_t i = 0; i < events.size(); ++i) {
        world.docking.twists[i].owed.resize(events[i].enemies.size());
        world.docking.twists[i].living.reserve(static_cast<std::size_t>(events[i].most_enemies()));
    }
}

void run_twists(World& world) {
    for (std::size_t i = 0; i < world.docking.twists.size(); ++i) {
        EventRunner(world, i).run();
    }
}

std::string objective(const World& world) {
    const std::vector<LandEvent>& events = world.docking.land->events;
    const std::vector<EventProgress>& all = world.docking.twists;
    std::optional<std::size_t> latest;
    for (std::size_t i = 0; i < all.size(); ++i) {
        if (is_announced(events[i], all[i], world.now) &&
            (!latest || all[i].stirred_at >= all[*latest].stirred_at)) {
            latest = i;
        }
    }
    if (!latest) {
        return "";
    }
    const LandEvent& event = events[*latest];
    const EventProgress& progress = all[*latest];
    if (progress.stage == Stage::waiting && event.hold) {
        const Ticks left = event.delay - progress.clock + one_second - one_tick;
        return event.objective + " (" + std::to_string(left.count / one_second.count) + " s)";
    }
    const std::int32_t left = enemies_left(progress);
    // There is no point in counting down from one.
    return left == 0 || progress.sent == 1 ? event.objective
                                           : event.objective + " (" + std::to_string(left) + " left)";
}

bool twist_is_unfinished(const World& world) {
    const std::vector<LandEvent>& events = world.docking.land->events;
    for (std::size_t i = 0; i < events.size(); ++i) {
        const auto follows = [i](const LandEvent& other) { return other.of == i; };
        if (world.docking.twists[i].stage != Stage::idle &&
            (!events[i].drops.empty() || std::ranges::any_of(events, follows))) {
            return true;
        }
    }
    return false;
}

std::string_view fault_of_twists(const World& world) {
    const std::vector<LandEvent>& events = world.docking.land->events;
    const std::vector<EventProgress>& all = world.docking.twists;
    if (all.size() != events.size()) {
        return "the land's events are miscounted";
    }
    for (std::size_t i = 0; i < all.size(); ++i) {
        if (all[i].ended > all[i].begun || all[i].begun > events[i].times) {
            return "one of the land's events has begun or ended too often";
        }
        if (all[i].owed.size() != events[i].enemies.size() ||
            std::ranges::any_of(all[i].owed, [](std::int32_t count) { return count < 0; })) {
            return "one of the land's events owes an impossible number of enemies";
        }
    }
    return "";
}

} // namespace skerry::sim::land
