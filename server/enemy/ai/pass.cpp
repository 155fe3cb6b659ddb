#include "server/enemy/ai/agent.hpp"

#include <algorithm>
#include <utility>

// One tick's thinking. A few enemies think one after another, and each acts at once. A horde thinks in parts,
// which the crew shares out. A part writes only its own enemies' minds and its own outbox, and the outboxes
// are then emptied in order, so every crew gives the same result.

namespace skerry::enemy::ai {
namespace {

constexpr std::size_t enemies_in_a_part = 256;
/// For fewer, waking another thread takes about as long as it saves.
constexpr std::size_t fewest_for_the_crew = 2048;
constexpr Index minds_fetched_ahead = 6;

void settle(Agent& agent, world::Phase phase_before) {
    const Self& self = agent.self;
    Wakefulness& wakefulness = agent.controls.wakefulness[self.index];
    const Ticks concern = next_concern(self, agent.repertoire, agent.intent);
    if (concern <= self.now() || agent.mind.phase != phase_before ||
        is_disturbed(self.senses, agent.repertoire, self.index)) {
        wakefulness = Wakefulness::awake;
    } else {
        wakefulness = wakefulness == Wakefulness::awake ? Wakefulness::drowsy : Wakefulness::dormant;
        agent.attention().wakes_at = concern;
    }
}

[[gnu::noinline, gnu::flatten]] void think_in_full(Agent& agent) {
    const world::Phase phase_before = agent.mind.phase;
    decide(agent);
    if (agent.mind.target != ActorId::none) {
        agent.attention().leash_radius = agent.self.leash_radius();
    }
    settle(agent, phase_before);
}

bool sleeps_on(const Senses& senses, const Controls& controls, Index i) {
    const Attention& attention = controls.attention[i];
    return controls.wakefulness[i] == Wakefulness::dormant && controls.shortcuts &&
           senses.now < attention.wakes_at &&
           !is_disturbed(senses, controls.repertoires[attention.repertoire], i);
}

[[gnu::noinline, gnu::flatten]] void think_for_run(const Senses& senses, Controls& controls, Outbox* outbox,
                                                   Index begin, Index end) {
    for (Index i = begin; i < end; ++i) {
        if (sleeps_on(senses, controls, i)) {
            continue;
        }
        // Only a few lines of each mind are read, which is a pattern that the processor does not foresee.
        const Mind& later = controls.minds[std::min(i + minds_fetched_ahead, end - 1)];
        __builtin_prefetch(&later, 1);
        __builtin_prefetch(&later.route, 1);
        Agent agent(senses, controls, i, outbox);
        agent.intent = {};
        keep_watch(agent);
        if (pursue(agent)) {
            controls.wakefulness[i] = Wakefulness::awake;
        } else {
            think_in_full(agent);
        }
    }
}

/// An enemy puts at most one thing in each list, apart from events, so a steady tick allocates nothing.
void provide_outboxes(std::vector<Outbox>& outboxes, std::size_t count) {
    while (outboxes.size() < count) {
        Outbox& outbox = outboxes.emplace_back();
        const auto reserve = [](auto&... lists) { (lists.reserve(enemies_in_a_part), ...); };
        reserve(outbox.events, outbox.resets, outbox.attacks, outbox.requests.slots, outbox.requests.paths,
                outbox.requests.fields);
    }
}

template <typename Item>
void move_onto(std::vector<Item>& list, std::vector<Item>& more) {
    list.insert(list.end(), more.begin(), more.end());
    more.clear();
}

void deliver(Outbox& outbox, Controls& controls) {
    move_onto(controls.events, outbox.events);
    for (const Reset& reset : outbox.resets) {
        controls.boundary.leash_reset(reset.enemy, reset.reason);
    }
    outbox.resets.clear();
    Requests& requests = controls.workspace.requests;
    move_onto(requests.slots, outbox.requests.slots);
    move_onto(requests.paths, outbox.requests.paths);
    move_onto(requests.fields, outbox.requests.fields);
}

void think_in_parts(const Senses& senses, Controls& controls) {
    const std::size_t count = senses.bodies.size();
    std::vector<Outbox>& outboxes = controls.workspace.outboxes;
    provide_outboxes(outboxes, (count + enemies_in_a_part - 1) / enemies_in_a_part);
    const core::Crew& crew = count < fewest_for_the_crew ? core::alone : controls.crew;
    crew.share_runs(count, enemies_in_a_part, [&](std::size_t begin, std::size_t end, std::size_t /*hand*/) {
        think_for_run(senses, controls, &outboxes[begin / enemies_in_a_part], static_cast<Index>(begin),
                      static_cast<Index>(end));
    });
    // Attacks go before resets, which could change the side of a victim who has already been chosen.
    for (Outbox& outbox : outboxes) {
        for (const PendingChoice& attack : outbox.attacks) {
            Agent agent(senses, controls, attack.enemy);
            carry_out_late(agent, attack.choice);
        }
        outbox.attacks.clear();
    }
    for (Outbox& outbox : outboxes) {
        deliver(outbox, controls);
    }
}

} // namespace

void think(Senses senses, Controls& controls) {
    Workspace& workspace = controls.workspace;
    workspace.shortlists.gather(senses, controls.repertoires.any_tends());
    senses.shortlists = &workspace.shortlists;
    controls.navigator.begin_tick(senses.is_horde());
    controls.navigator.survey(senses.map);
    if (senses.is_horde()) {
        think_in_parts(senses, controls);
    } else {
        think_for_run(senses, controls, nullptr, 0, senses.bodies.size());
    }
    answer_slot_requests(senses, controls);
    answer_path_requests(senses, controls);
    answer_field_requests(senses, controls);
}

} // namespace skerry::enemy::ai
