#include "server/balance/party.hpp"

#include "server/record/board.hpp"
#include "server/record/replicate.hpp"
#include "server/sim/world.hpp"

namespace skerry::balance {
namespace {

/// The board costs more to make than a tick does to run, and a client is not sent most changes any sooner.
constexpr Ticks board_interval{15};

} // namespace

void Party::join(const brain::Skill& skill, std::optional<Vec2> at, std::vector<std::string> loadout) {
    input_.commands.emplace_back(
        sim::Join{.seat = static_cast<Seat>(brains_.size()), .at = at, .loadout = std::move(loadout)});
    brains_.emplace_back(skill);
}

void Party::look(const sim::World& world, std::span<const world::Event> events) {
    if (catalogue_ == nullptr || catalogue_->epoch != world.epoch) {
        catalogue_ = std::make_shared<const world::Catalogue>(record::catalogue_of(world));
    }
    if (view_.catalogue != catalogue_ || !input_.commands.empty() ||
        world.now.count % board_interval.count == 0) {
        view_.board = record::board_of(world);
    }
    record::replicate(world, state_);
    show(view_, catalogue_, state_);
    view_.events.assign(events.begin(), events.end());
}

void Party::react(const sim::World& world, std::span<const world::Event> events) {
    look(world, events);
    input_.commands.clear();
    input_.inputs.clear();
    for (std::size_t seat = 0; seat < brains_.size(); ++seat) {
        view_.seat = static_cast<Seat>(seat);
        // One request a tick lets each player see the last one's proposal, as people who take turns would.
        if (input_.commands.empty()) {
            if (const std::optional<world::Request> request = brains_[seat].request(view_)) {
                input_.commands.emplace_back(sim::Ask{*view_.seat, *request});
            }
        }
        world::Input input = brains_[seat].decide(view_);
        input.view_tick = view_.whole_tick();
        input_.inputs.push_back({*view_.seat, input});
    }
}

brain::Skill skill_of(const Conditions& conditions, std::optional<world::TechniqueId> technique,
                      std::uint64_t seed) {
    return {.style = conditions.dodges ? brain::PlayStyle::careful : brain::PlayStyle::reckless,
            .reaction = conditions.reaction,
            .overlooks_one_in = conditions.overlooks_one_in,
            .seed = seed,
            .starts_careless = false,
            .hesitation = conditions.hesitation,
            .gives_up = false,
            .technique = technique};
}

} // namespace skerry::balance
