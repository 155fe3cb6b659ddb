#pragma once

#include "server/balance/trial.hpp"
#include "shared/brain/brain.hpp"

#include <span>

namespace skerry::balance {

/// One fight of a trial, a tick at a time. Its players are shown the replicated state, and nothing else.
class Fight {
public:
    /// The trial must outlive the fight. Fights are numbered from 0.
    Fight(const Trial& trial, std::uint32_t number);

    bool over() const { return outcome_.has_value(); }
    /// Runs one tick. The events last until the next call.
    std::span<const world::Event> step(const sim::PassListener& after = {});
    const sim::World& world() const { return *world_; }
    /// The fight must be over.
    FightResult result() const;

private:
    /// An attack may go off after its enemy has left the world, so each kind that is looked up is kept.
    const enemy::defs::Enemy* remember_kind(ActorId enemy);
    void count(const world::Event& event);
    void count_hits(std::span<const world::Event> events);
    void meet_enemies();
    bool is_cleared() const;
    std::optional<Outcome> outcome_now() const;
    void decide_inputs();

    const Trial* trial_;
    bool is_docking_;
    sim::WorldPtr world_;
    sim::TickInput input_;
    std::vector<brain::Brain> brains_; ///< By seat.
    replica::State state_;
    replica::WorldView view_;

    std::vector<bool> met_; ///< By archetype.
    std::map<ActorId, const enemy::defs::Enemy*> kinds_;
    std::optional<Ticks> first_contact_;
    Ticks last_death_;
    std::optional<Outcome> outcome_;
    FightResult result_;
};

} // namespace skerry::balance
