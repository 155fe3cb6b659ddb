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
    if (ready == 0) {
        return std::nullopt;
    }
    // One eager player in a crowd does not call all the rest home.
    const bool most = ready * 2 >= view.players.size() - 1;
    if (!is_home(view)) {
        return most ? std::optional(
                          Prompt{{"Your friends are waiting at home"}, Tone::good, nearest_home_tile(view)})
                    : std::nullopt;
    }
    const Seat first = std::ranges::find(view.players, true, &link::Player::ready)->seat;
    const std::string news = ready == 1 ? view.player_name(first) + " is ready to sail."
                                        : fmt::format("{} friends are waiting to sail.", ready);
    return Prompt{{news, keys(Action::ready), what_ready_does(view)}, Tone::good};
}

Prompt gear_prompt(const link::View& view, const Keys& keys, world::PurchaseId gear) {
    const world::PurchaseEntry& purchase = view.catalogue->purchases[gear];
    const world::BuildingEntry& building = view.catalogue->buildings[purchase.building];
    return {{fmt::format("{} is yours too, free: equip it at the {} with", purchase.name, building.name),
             keys(Action::interact)},
            Tone::good,
            in_u(building.at)};
}

std::string countdown_text(const link::View& view, Ticks leaves_at) {
    const world::Board& board = view.board;
    const double left = std::max(std::ceil(seconds_until(view, leaves_at)), 1.0);
    if (!board.next_offer || *board.next_offer >= board.offers.size()) {
        return fmt::format("Casting off in {:.0f}...", left);
    }
    return fmt::format("{} {} in {:.0f}...",
                       board.by_lot ? "A tie, drawn by lot: sailing for" : "Sailing for",
                       board.offers[*board.next_offer].name, left);
}

std::optional<Prompt> room_prompt(const link::View& view, const world::RoomEntry& room) {
    constexpr float gate_in_view = 8;
    const Vec2 me = view.me()->motion.at;
    if (room.area.holds(world::tile_of(me))) {
        return Prompt{{"The gates are shut until no enemy in here lives"}};
    }
    const auto distance = [me](world::TileAt gate) { return length(in_u(world::centre_of(gate) - me)); };
    const auto gate = std::ranges::min_element(room.gates, {}, distance);
    const auto inside = std::ranges::find_if(view.players, [&](const link::Player& player) {
        return room.area.holds(world::tile_of(player.motion.at));
    });
    if (gate == room.gates.end() || (inside == view.players.end() && distance(*gate) > gate_in_view)) {
        return std::nullopt;
    }
    const std::string news =
        inside == view.players.end() ? "" : view.player_name(inside->seat) + " is shut in. ";
    return Prompt{{news + "Stand at the gate to join the fight"}, Tone::good, in_u(world::centre_of(*gate))};
}

std::optional<Prompt> land_prompt(const link::View& view, const Keys& keys) {
    for (std::size_t i = 0; i < std::min(view.rooms.size(), view.catalogue->rooms.size()); ++i) {
        if (std::optional<Prompt> shut = view.rooms[i] == replica::RoomState::shut
                                             ? room_prompt(view, view.catalogue->rooms[i])
                                             : std::nullopt) {
            return shut;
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
    return std::nullopt;
}

} // namespace

std::optional<Prompt> alarm_for(const link::View& view, const Keys& keys) {
    if (view.me() == nullptr) {
        return std::nullopt;
    }
    if (view.board.leaves_at) {
        return Prompt{{countdown_text(view, *view.board.leaves_at), keys(Action::ready), "Stay"},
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

Advice advice_for(const link::View& view, const Keys& keys, const Danger& danger, const Tutorial& tutorial,
                  std::optional<world::PurchaseId> new_gear) {
    if (view.me() == nullptr || is_down(view)) {
        return {};
    }
    if (std::optional<Prompt> alarm = alarm_for(view, keys)) {
        return {std::move(alarm)};
    }
    Advice advice{.lesson = view.me()->ready ? std::nullopt : tutorial.prompt(view, danger, keys)};
    if (!danger.fighting() && view.docking.departs_at) {
        advice.notice = party_prompt(view, keys);
    }
    if (new_gear && is_home(view) && !view.me()->ready && !advice.notice) {
        advice.notice = gear_prompt(view, keys, *new_gear);
    }
    if (!advice.notice) {
        advice.notice = land_prompt(view, keys);
    }
    if (advice.notice && advice.lesson && advice.lesson->lesson == Lesson::choose) {
        advice.lesson.reset();
    }
    // Two arrows from the player would point two ways, so a lesson that is only a way to go waits.
    if (advice.notice && advice.notice->target && advice.lesson && advice.lesson->target && !is_home(view) &&
        !danger.fighting()) {
        advice.lesson.reset();
    }
    if (!advice.notice && !advice.lesson && is_home(view) && view.docking.departs_at &&
        !view.board.clock_waits) {
        advice.notice = Prompt{{"Done with this land?", keys(Action::ready), what_ready_does(view)}};
    }
    return advice;
}

} // namespace skerry::view::guide
