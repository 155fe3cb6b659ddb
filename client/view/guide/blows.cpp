#include "client/view/guide/blows.hpp"

#include "client/view/guide/situation.hpp"

#include <ranges>

namespace skerry::view::guide {
namespace {

constexpr double blow_memory = 10 * core::ticks_per_second;
constexpr double attacker_memory = 30 * core::ticks_per_second;

} // namespace

void BlowLog::update(const link::View& view) {
    const ActorId me = view.me() != nullptr ? view.me()->actor_id : ActorId::none;
    if (me != victim_ || (was_down_ && !is_down(view))) {
        blows_.clear();
    }
    victim_ = me;
    was_down_ = is_down(view);
    while (!was_down_ && !blows_.empty() && blows_.front().tick < view.tick - blow_memory) {
        blows_.pop_front();
    }
    std::erase_if(attackers_,
                  [&](const auto& known) { return known.second.tick < view.tick - attacker_memory; });
    for (const world::Event& event : view.events) {
        if (me != ActorId::none && event.target == me) {
            note(view, event);
        }
    }
}

std::vector<Harm> BlowLog::harms() const {
    std::vector<Harm> harms;
    for (const Blow& blow : std::views::reverse(blows_)) {
        auto harm = std::ranges::find(harms, blow.cause, &Harm::cause);
        if (harm == harms.end()) {
            harm = harms.insert(harm, {blow.cause});
        }
        harm->damage += blow.damage;
        ++harm->times;
    }
    return harms;
}

std::string BlowLog::name_of_attacker(const link::View& view, ActorId id) {
    if (id == ActorId::none) {
        return view.board.hazard.empty() ? "The land" : view.board.hazard;
    }
    Attacker& attacker = attackers_[id];
    attacker.tick = view.tick;
    if (const link::Enemy* enemy = view.enemy(id)) {
        attacker.name = (enemy->net.elite ? "Elite " : "") + view.archetype(*enemy).name;
    }
    return attacker.name;
}

void BlowLog::note(const link::View& view, const world::Event& event) {
    using world::EventType;
    if (event.type != EventType::telegraph && event.type != EventType::hit &&
        event.type != EventType::suffered) {
        return;
    }
    const std::string name = name_of_attacker(view, event.source);
    if (event.type == EventType::hit) {
        blows_.push_back({name.empty() ? "An unseen enemy" : name, event.amount, view.tick});
    } else if (event.type == EventType::suffered && event.detail < count_of<world::Status>) {
        std::string cause(name_of(static_cast<world::Status>(event.detail)));
        cause[0] = static_cast<char>(cause[0] - 'a' + 'A');
        if (!name.empty()) {
            const bool has_article = event.source == ActorId::none && name.starts_with("The ");
            cause += " from " + (has_article ? "t" + name.substr(1) : name);
        }
        blows_.push_back({std::move(cause), event.amount, view.tick});
    }
}

} // namespace skerry::view::guide
