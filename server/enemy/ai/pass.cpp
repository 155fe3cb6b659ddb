#include "server/enemy/ai/agent.hpp"
#include "server/enemy/ai/routine.hpp"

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

void settle(Agent& agent, world::Phase phase_before) {
    const Self& self = agent.self;
    Wakefulness& wakefulness = agent.controls.wakefulness[self.index];
    const Ticks concern =
        agent.mind.in_fight() ? self.now() : next_concern(self, agent.repertoire, agent.intent);
    if (concern <= self.now() || agent.mind.phase != phase_before ||
        is_disturbed(self.senses, agent.repertoire, self.index)) {
        wakefulness = Wakefulness::awake;
    } else {
        wakefulness = wakefulness == Wakefulness::awake ? Wakefulness::drowsy : Wakefulness::dormant;
        agent.attention().wakes_at = concern;
    }
}

bool sleeps_on(const Senses& senses, const Controls& controls, Index i) {
    const Attention& attention = controls.attention[i];
    return controls.wakefulness[i] == Wakefulness::dormant && controls.shortcuts &&
           senses.now < attention.wakes_at &&
           !is_disturbed(senses, controls.repertoires[attention.repertoire], i);
}

[[gnu::hot, gnu::flatten, gnu::noinline]] void keep_watch_for(const Senses& senses, Controls& controls,
                                                              std::span<const Index> enemies) {
    for (const Index i : enemies) {
        Agent agent(senses, controls, i);
        keep_watch(agent);
    }
}

[[gnu::hot, gnu::flatten, gnu::noinline]] void think_in_full(const Senses& senses, Controls& controls,
                                                             Outbox* outbox, std::span<const Index> enemies) {
    for (const Index i : enemies) {
        __builtin_prefetch(&senses.fighters[i].origin);
        __builtin_prefetch(&controls.minds[i].phase_ends);
    }
    for (const Index i : enemies) {
        Agent agent(senses, controls, i, outbox);
        const world::Phase phase_before = agent.mind.phase;
        agent.intent = {};
        decide(agent);
        if (agent.mind.target != ActorId::none) {
            agent.attention().leash_radius = agent.self.leash_radius();
        }
        settle(agent, phase_before);
    }
}

[[gnu::hot, gnu::flatten, gnu::noinline]] void think_for_batch(const Senses& senses, Controls& controls,
                                                               Outbox* outbox, Index begin, Index end) {
    IndexBatch awake;
    IndexBatch watchful;
    for (Index i = begin; i < end; ++i) {
        if (!sleeps_on(senses, controls, i)) {
            const Mind& mind = controls.minds[i];
            awake.add(i);
            watchful.add_if(mind.leader != ActorId::none || checks_reach(senses.bodies.id[i], senses.now), i);
        }
    }
    keep_watch_for(senses, controls, watchful.all());
    IndexBatch rest;
    if (controls.shortcuts) {
        follow_routines(senses, controls, awake.all(), rest);
    }
    think_in_full(senses, controls, outbox, controls.shortcuts ? rest.all() : awake.all());
}

void think_for_run(const Senses& senses, Controls& controls, Outbox* outbox, std::size_t begin,
                   std::size_t end) {
    for (; begin < end; begin += batch_size) {
        think_for_batch(senses, controls, outbox, static_cast<Index>(begin),
                        static_cast<Index>(std::min(begin + batch_size, end)));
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
        think_for_run(senses, controls, &outboxes[begin / enemies_in_a_part], begin, end);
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
