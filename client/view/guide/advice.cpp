#include "client/view/guide/advice.hpp"

#include "client/view/guide/shop.hpp"

#include <fmt/core.h>

namespace skerry::view::guide {
namespace {

std::size_t players_ready(const link::View& view) {
    return std::ranges::count(view.players, true, &link::Player::ready);
}

Word what_ready_does(const link::View& view) {
    return view.board.offers.size() > 1 ? "Choose the next land" : "Get ready to leave";
}

std::optional<Prompt> party_prompt(const link::View& view, const Keys& keys) {
    const std::size_t ready = players_ready(view);
    if (view.me()->ready) {
        return Prompt{{fmt::format("Ready for the next land: {} of {}.", ready, view.players.size()),
                       keys(Action::ready), "Not yet"},
                      Tone::good};
    }
    // One eager player in a crowd does not hurry all the rest.
    if (ready == 0 || ready * 2 < view.players.size() - 1) {
        return std::nullopt;
    }
    if (is_home(view)) {
        return Prompt{{"Your friends are waiting.", keys(Action::ready), what_ready_does(view)}, Tone::good};
    }
    return Prompt{{"Your friends are waiting at home"}, Tone::good, nearest_home_tile(view)};
}

std::optional<Prompt> gear_prompt(const link::View& view, const Keys& keys) {
    const world::SeatEntry* entry = my_entry(view);
    const bool bare = is_home(view) && entry != nullptr && entry->loadout.empty();
    const world::BuildingEntry* building = bare ? first_building(view, has_gear_to_take) : nullptr;
    if (building == nullptr) {
        return std::nullopt;
    }
    return Prompt{
        {"There is gear for you, free: go to the " + building->name + " and press", keys(Action::interact)},
        Tone::good,
        in_u(building->at)};
}

std::optional<Prompt> land_prompt(const link::View& view, const Keys& keys) {
    for (std::size_t i = 0; i < std::min(view.rooms.size(), view.catalogue->rooms.size()); ++i) {
        if (view.rooms[i] == replica::RoomState::shut &&
            view.catalogue->rooms[i].area.holds(world::tile_of(view.me()->motion.at))) {
            return Prompt{{"The gates are shut until no enemy in here lives"}};
        }
    }
    if (!view.docking.departs_at) {
        return std::nullopt;
    }
    if (view.board.cleared) {
        return is_home(view)
                   ? Prompt{{"Land cleared!", keys(Action::ready), what_ready_does(view)}, Tone::good}
                   : Prompt{{"Land cleared! Head home"}, Tone::good, nearest_home_tile(view)};
    }
    if (is_home(view) && !view.board.clock_waits) {
        return Prompt{{"Done with this land?", keys(Action::ready), what_ready_does(view)}};
    }
    return std::nullopt;
}

} // namespace

std::optional<Prompt> alarm_for(const link::View& view, const Keys& keys) {
    if (view.me() == nullptr) {
        return std::nullopt;
    }
    if (view.board.leaves_at) {
        const double left = std::max(std::ceil(seconds_until(view, *view.board.leaves_at)), 1.0);
        return Prompt{{fmt::format("Casting off in {:.0f}...", left), keys(Action::ready), "Stay"},
                      Tone::urgent};
    }
    const std::optional<Ticks> departure = view.docking.departs_at;
    if (departure && !is_home(view) && !is_down(view) &&
        seconds_until(view, *departure) <= view.catalogue->departure_warning.seconds()) {
        return Prompt{
            {"The land is leaving! Get home or lose your haul"}, Tone::urgent, nearest_home_tile(view)};
    }
    return std::nullopt;
}

std::optional<Prompt> advice_for(const link::View& view, const Keys& keys, const Danger& danger,
                                 const Tutorial& tutorial, bool has_shopped) {
    if (view.me() == nullptr || is_down(view)) {
        return std::nullopt;
    }
    std::optional<Prompt> prompt = alarm_for(view, keys);
    if (!prompt && !danger.fighting() && view.docking.departs_at) {
        prompt = party_prompt(view, keys);
    }
    if (!prompt && !has_shopped && tutorial.knows(Lesson::move)) {
        prompt = gear_prompt(view, keys);
    }
    if (!prompt) {
        prompt = tutorial.prompt(view, danger, keys);
    }
    return prompt ? prompt : land_prompt(view, keys);
}

} // namespace skerry::view::guide
