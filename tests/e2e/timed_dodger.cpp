#include "tests/e2e/timed_dodger.hpp"

#include "tests/e2e/client_group.hpp"

#include <algorithm>

namespace skerry::test {

world::Input TimedDodger::answer(const link::View& view, bool disturbed) {
    if (disturbed) {
        press_.reset();
    } else if (press_) {
        judge(view, *press_);
    }
    const auto attack = std::ranges::find(view.telegraphs, view.me()->actor_id, &replica::Telegraph::target);
    if (attack == view.telegraphs.end() || attack->id == answered_ ||
        view.tick < attack->hits.count - lead_) {
        return {};
    }
    answered_ = attack->id;
    press_ = {.hits = attack->hits, .in_time = view.whole_tick() < attack->hits};
    return {.dodge = true};
}

void TimedDodger::judge(const link::View& view, Press& press) {
    press.on_last_frame = press.on_last_frame.value_or(view.whole_tick() >= press.hits);
    const bool avoided = events_on_me(view, world::EventType::dodged) > 0;
    // A verdict that never comes counts against the dodge.
    if (avoided || events_on_me(view, world::EventType::hit) > 0 ||
        view.whole_tick() > press.hits + world::max_view_lag + Ticks{3}) {
        DodgeTally& tally = press.in_time ? *in_time_ : *late_;
        ++tally.attempts;
        tally.avoided += avoided ? 1 : 0;
        tally.on_last_frame += press.on_last_frame == true ? 1 : 0;
        press_.reset();
    }
}

} // namespace skerry::test
