#include "client/view/guide/panels.hpp"
#include "client/view/guide/shop.hpp"

#include <SDL.h>

// The part of Panels that opens a page and moves about in it.

namespace skerry::view::guide {
namespace {

constexpr float stick_tilt = 0.55F;
constexpr float first_repeat = 0.4F;
constexpr float later_repeats = 0.16F;
constexpr float maps_crossed_per_second = 0.6F;

bool is_key(Button button, SDL_Scancode key) {
    return button == Button{Device::key, key};
}

bool is_pad(Button button, SDL_GameControllerButton code) {
    return button == Button{Device::pad, code};
}

/// Returns the way that a press moves among choices, or (0, 0).
Point way_of(Button button, std::optional<Action> action) {
    if (button.device == Device::wheel) {
        return {0, real(-button.code)};
    }
    const auto is = [&](Action bound, SDL_Scancode key, SDL_GameControllerButton code) {
        return real(action == bound || is_key(button, key) || is_pad(button, code));
    };
    const float shoulders = real(is_pad(button, SDL_CONTROLLER_BUTTON_RIGHTSHOULDER)) -
                            real(is_pad(button, SDL_CONTROLLER_BUTTON_LEFTSHOULDER));
    return {is(Action::right, SDL_SCANCODE_RIGHT, SDL_CONTROLLER_BUTTON_DPAD_RIGHT) -
                is(Action::left, SDL_SCANCODE_LEFT, SDL_CONTROLLER_BUTTON_DPAD_LEFT) + shoulders,
            is(Action::down, SDL_SCANCODE_DOWN, SDL_CONTROLLER_BUTTON_DPAD_DOWN) -
                is(Action::up, SDL_SCANCODE_UP, SDL_CONTROLLER_BUTTON_DPAD_UP)};
}

std::size_t stepped(std::size_t index, float way, std::size_t count) {
    return way == 0 || count == 0 ? index : (index + (way > 0 ? 1 : count - 1)) % count;
}

} // namespace

void Panels::open(Page page, const link::View& view) {
    page_ = page;
    epoch_ = view.catalogue->epoch;
    opener_.reset();
    page_age_ = 0;
    // The stick that walked the player here must come to rest before it chooses anything.
    until_step_ = std::numeric_limits<float>::max();
    const world::SeatEntry* entry = my_entry(view);
    // Until the player has done something on this land, the scores that they want are those of the last.
    const bool fresh = is_home(view) && entry != nullptr && entry->score == world::Score{};
    turns_ = page == Page::scores && fresh && view.board.summary ? 1 : 0;
    choice_ = page == Page::lands && entry != nullptr ? entry->vote.value_or(0) : 0;
    cursor_ = in_u(view.me() != nullptr ? view.me()->motion.at : view.catalogue->home);
}

void Panels::open_shop(std::size_t building, const link::View& view) {
    if (building >= view.catalogue->buildings.size()) {
        return;
    }
    if (page_ != Page::shop) {
        open(Page::shop, view);
    }
    building_ = building;
    const std::vector<Ware> wares = wares_of(view, building);
    const std::optional<world::PurchaseId> fresh = gear_news_.unseen(view);
    const auto offered = std::ranges::min_element(wares, {}, [&](const Ware& ware) {
        return std::pair(ware.id != fresh,
                         ware.standing != Standing::for_sale && ware.standing != Standing::owned);
    });
    choice_ = offered != wares.end() ? offered - wares.begin() : 0;
    gear_news_.see_all(view);
    if (has_something_to_buy(view, building)) {
        tutorial_.learn(Lesson::buy);
    }
}

bool Panels::belongs_open(const link::View& view) const {
    if (epoch_ != view.catalogue->epoch || danger_.just_attacked()) {
        return false;
    }
    // A server that has restarted may send another catalogue under the same epoch.
    const bool has_choices =
        page_ == Page::shop ? building_ < view.catalogue->buildings.size() : !view.board.offers.empty();
    return !holds_controls() || (is_home(view) && has_choices);
}

bool Panels::press_in_page(Button button, std::optional<Action> action, const link::View& view) {
    if (page_ == Page::none) {
        return false;
    }
    const bool backs = is_pad(button, SDL_CONTROLLER_BUTTON_B) && page_ != Page::map;
    if (backs || (holds_controls() && action == Action::interact)) {
        return close();
    }
    if (!holds_controls()) {
        if (action == Action::interact && page_ != Page::map) {
            confirm(view);
            return true;
        }
        // Whoever starts to fight wants to see.
        if (action == Action::strike || action == Action::dodge || action == Action::cast) {
            close();
        }
        return false;
    }
    if (is_key(button, SDL_SCANCODE_SPACE) || is_key(button, SDL_SCANCODE_RETURN) ||
        is_pad(button, SDL_CONTROLLER_BUTTON_A)) {
        confirm(view);
        return true;
    }
    const Point way = way_of(button, action);
    step(way, view);
    return way != Point{};
}

void Panels::step(Point way, const link::View& view) {
    if (page_ == Page::shop && way.x != 0) {
        open_shop(stepped(building_, way.x, view.catalogue->buildings.size()), view);
    } else {
        choice_ = stepped(choice_, way.x + way.y, choice_count(view));
    }
}

void Panels::follow_sticks(const link::View& view, float seconds) {
    if (page_ == Page::map) {
        const Point size{real(view.map->width()), real(view.map->height())};
        const Point moved =
            cursor_ + analog_.aim * (std::max(size.x, size.y) * maps_crossed_per_second * seconds);
        cursor_ = {std::clamp(moved.x, 0.0F, size.x), std::clamp(moved.y, 0.0F, size.y)};
    }
    const Point tilt = analog_.walk;
    if (!holds_controls() || length(tilt) < stick_tilt) {
        until_step_.reset();
    } else if (until_step_ > seconds) {
        *until_step_ -= seconds;
    } else {
        until_step_ = until_step_ ? later_repeats : first_repeat;
        step(std::abs(tilt.x) > std::abs(tilt.y) ? Point{tilt.x, 0} : Point{0, tilt.y}, view);
    }
}

void Panels::confirm(const link::View& view) {
    if (page_ == Page::shop && choice_ < choice_count(view)) {
        if (const Ware ware = wares_of(view, building_)[choice_]; ware.request != world::RequestKind::none) {
            ask(ware.request, ware.id);
            gear_news_.see_all(view);
        }
    } else if (page_ == Page::lands && choice_ < choice_count(view)) {
        ask(world::RequestKind::vote, choice_);
        ready_ = view.me() != nullptr && !view.me()->ready;
        close();
    } else if (page_ == Page::scores) {
        ++turns_;
    } else if (page_ == Page::help) {
        if (tutorial_.finished()) {
            tutorial_.restart();
        } else {
            tutorial_.skip();
        }
        close();
    }
}

std::size_t Panels::choice_count(const link::View& view) const {
    if (page_ == Page::shop) {
        return wares_of(view, building_).size();
    }
    return page_ == Page::lands ? view.board.offers.size() : 0;
}

} // namespace skerry::view::guide
