#pragma once

#include "server/balance/party.hpp"

#include <span>

namespace skerry::balance {

/// One fight of a trial, a tick at a time.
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
    bool is_back_from_dash() const;
    std::optional<Outcome> outcome_now() const;

    const Trial* trial_;
    bool is_docking_;
    sim::WorldPtr world_;
    Party party_;

    std::vector<bool> met_; ///< By archetype.
    std::map<ActorId, const enemy::defs::Enemy*> kinds_;
    std::optional<Ticks> first_contact_;
    Ticks last_death_;
    bool has_harvested_ = false;
    std::optional<Outcome> outcome_;
    FightResult result_;
};

} // namespace skerry::balance
