#include "server/record/leash_text.hpp"

#include "server/enemy/ai/reach.hpp"
#include "server/enemy/combat/protection.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace skerry::record {
namespace {

using world::Reason;

std::string_view cause_of_giving_up(Reason reason) {
    switch (reason) {
    case Reason::home: return "its target was home";
    case Reason::beyond_leash: return "its target was beyond its leash";
    case Reason::unreachable: return "its target was unreachable";
    case Reason::backed_off: return "its target backed off before it had come out";
    default: return "it had nobody left to fight";
    }
}

std::string_view cause_of_protection(Reason reason) {
    switch (reason) {
    case Reason::home: return "is home, or a step from it";
    case Reason::beyond_leash: return "is beyond its leash";
    case Reason::unreachable: return "is out of its reach";
    default: return "has not let it fight back yet";
    }
}

} // namespace

std::string leash_text(const enemy::ai::Self& self) {
    const enemy::ai::Mind& mind = self.mind;
    if (!mind.in_fight()) {
        return mind.gave_up == Reason::none
                   ? ""
                   : fmt::format("it gave up because {}", cause_of_giving_up(mind.gave_up));
    }
    if (const Reason reason = reason_to_give_up(self); reason != Reason::none) {
        return fmt::format("it lets go as soon as it is free, because {}", cause_of_giving_up(reason));
    }
    if (self.provoked()) {
        return fmt::format("it stays in the fight for at least {:.1f} s more",
                           (mind.provoked_until - self.now()).seconds());
    }
    if (mind.barred_for > Ticks{}) {
        return fmt::format("its target has been unreachable for {:.1f} s of {:g}", mind.barred_for.seconds(),
                           self.senses.rules.ai.de_aggro_time.seconds());
    }
    return mind.state() == world::State::idle ? "no behavior holds, so it waits and keeps its target" : "";
}

std::string protection_text(const sim::World& world, const enemy::ai::Self& self) {
    constexpr std::size_t most_named = 4;
    std::vector<std::string> causes;
    for (const sim::Player& player : world.players) {
        if (!player.present || !self.fighter.alive() || causes.size() == most_named) {
            continue;
        }
        if (at_home(world, player.motion.at)) {
            causes.push_back(fmt::format("seat {} is home, and cannot hurt it", index_of(player.seat)));
        } else if (const Reason reason = enemy::combat::why_protected(world, self.index, player.id);
                   reason != Reason::none) {
            causes.push_back(fmt::format("seat {} {}, and cannot take it below {:g}%", index_of(player.seat),
                                         cause_of_protection(reason),
                                         self.kind.unanswered_floor.permille / 10.0));
        }
    }
    return fmt::format("{}", fmt::join(causes, "; "));
}

} // namespace skerry::record
