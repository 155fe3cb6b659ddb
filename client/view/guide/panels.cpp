#include "client/view/guide/panels.hpp"

#include "client/view/guide/shop.hpp"

namespace skerry::view::guide {
namespace {

using world::RequestKind;

/// Nobody who is mashing buttons holds one for this long.
constexpr float give_up_seconds = 1.2F;
/// A press that comes sooner than this after a proposal was meant for something else.
constexpr float time_to_read = 0.5F;
/// A page whose button was held for this long closes when it is let go.
constexpr float peek_seconds = 0.35F;
constexpr float pad_ping_range = 6;

Page page_of(Action action) {
    switch (action) {
    case Action::map: return Page::map;
    case Action::scoreboard: return Page::scores;
    case Action::help: return Page::help;
    default: return Page::none;
    }
}

Point size_of(const world::TileMap& map) {
    return {real(map.width()), real(map.height())};
}

} // namespace

bool Panels::press(Button button, const AnalogInput& analog, const link::View& view, const Camera& camera) {
    analog_ = analog;
    const std::optional<Action> action = settings_->bindings.action(button);
    if ((button == Button{Device::mouse, 1} && click(view)) || (action && answer(*action, view)) ||
        press_in_page(button, action, view)) {
        return true;
    }
    if (action && page_of(*action) != Page::none) {
        open(page_ == page_of(*action) ? Page::none : page_of(*action), view);
        opener_ = button;
        return true;
    }
    return action && act(*action, view, camera);
}

void Panels::release(Button button) {
    if (settings_->bindings.action(button) == Action::ready) {
        giving_up_.reset();
    }
    if (opener_ == button) {
        opener_.reset();
        // In a fight a page stays only while its button is held, so a stray click of a stick costs nothing.
        if (page_age_ > peek_seconds || danger_.fighting()) {
            close();
        }
    }
}

void Panels::update(const link::View& view, const AnalogInput& analog, bool has_focus, float seconds) {
    const bool pointed = analog.pointer != analog_.pointer;
    analog_ = analog;
    danger_.update(view, seconds);
    tutorial_.update(view, danger_);
    gear_news_.update(view);
    follow_proposal(view, seconds);
    if (const std::optional<Prompt> shown =
            has_focus && !tutorial_.finished() ? advice(view).lesson : std::nullopt;
        shown && shown->lesson) {
        tutorial_.show(*shown->lesson, seconds);
    }

    page_age_ += seconds;
    if (!belongs_open(view)) {
        close();
    }
    if (const Hotspot* spot = under_pointer(); page_ == Page::lands && has_focus && pointed &&
                                               spot != nullptr && spot->kind == Hotspot::Kind::choice) {
        choice_ = spot->index;
    }
    if (has_focus) {
        follow_sticks(view, seconds);
    }
    choice_ = std::min(choice_, std::max<std::size_t>(choice_count(view), 1) - 1);

    giving_up_ =
        giving_up_ && has_focus && is_down(view) ? std::optional(*giving_up_ + seconds) : std::nullopt;
    if (giving_up_ >= give_up_seconds) {
        giving_up_.reset();
        ask(RequestKind::give_up);
    }
}

float Panels::giving_up() const {
    return fraction(giving_up_.value_or(0), give_up_seconds);
}

Advice Panels::advice(const link::View& view) const {
    return page_ == Page::none ? advice_for(view, keys(), danger_, tutorial_, gear_news_.unseen(view))
                               : Advice{alarm_for(view, keys())};
}

bool Panels::click(const link::View& view) {
    const Hotspot* spot = under_pointer();
    // With no page open, a click in a fight is a strike wherever the pointer happens to be.
    if (spot == nullptr || (page_ == Page::none && danger_.fighting())) {
        return false;
    }
    switch (spot->kind) {
    case Hotspot::Kind::choice:
        choice_ = spot->index;
        // A purchase is for good, so a click on its row only shows it.
        if (page_ == Page::lands) {
            confirm(view);
        }
        break;
    case Hotspot::Kind::tab: open_shop(spot->index, view); break;
    case Hotspot::Kind::chart:
        if (page_ == Page::map) {
            ping(view, {});
        } else {
            open(Page::map, view);
        }
        break;
    case Hotspot::Kind::confirm: confirm(view); break;
    case Hotspot::Kind::turn: ++turns_; break;
    case Hotspot::Kind::close: close(); break;
    case Hotspot::Kind::agree:
    case Hotspot::Kind::object:
        ask(spot->kind == Hotspot::Kind::agree ? RequestKind::agree : RequestKind::object, spot->index);
        break;
    }
    return true;
}

bool Panels::answer(Action action, const link::View& view) {
    if (!is_asked(view) || (action != Action::interact && action != Action::ping)) {
        return false;
    }
    if (proposal_age_ >= time_to_read) {
        ask(action == Action::interact ? RequestKind::agree : RequestKind::object,
            view.board.proposal->purchase);
    }
    return true;
}

bool Panels::act(Action action, const link::View& view, const Camera& camera) {
    if (action == Action::ready) {
        return press_ready(view);
    }
    if (action == Action::ping) {
        ping(view, camera);
        return true;
    }
    if (const std::optional<std::size_t> near = building_in_reach(view); near && action == Action::interact) {
        // Whichever building a beginner tries, the shop opens on something that they can buy.
        const bool lost = !tutorial_.knows(Lesson::buy) && !has_something_to_buy(view, *near) &&
                          !has_gear_to_take(view, *near);
        open_shop(lost ? best_buy(view).value_or(*near) : *near, view);
        return true;
    }
    return false;
}

bool Panels::press_ready(const link::View& view) {
    if (view.board.leaves_at) {
        ask(RequestKind::stay);
    } else if (is_down(view) && has_board(view)) {
        giving_up_ = 0;
    } else if (page_ == Page::lands) {
        confirm(view);
    } else if (is_home(view) && !view.me()->ready && view.board.offers.size() > 1) {
        open(Page::lands, view);
    } else {
        close();
        return false;
    }
    return true;
}

void Panels::ping(const link::View& view, const Camera& camera) {
    if (view.me() == nullptr || !has_board(view)) {
        return;
    }
    const Point size = size_of(*view.map);
    const Hotspot* spot = under_pointer();
    Point at = in_u(view.me()->motion.at);
    if (analog_.on_pad) {
        at = page_ == Page::map ? cursor_ : at + analog_.aim * pad_ping_range;
    } else if (spot != nullptr && spot->kind == Hotspot::Kind::chart) {
        at = (analog_.pointer - spot->area.min) * (size.x / spot->area.size().x);
    } else if (page_ == Page::none) {
        at = camera.to_world(analog_.pointer);
    }
    ask(RequestKind::ping, 0,
        {std::max(std::min(at.x, size.x - 0.5F), 0.0F), std::max(std::min(at.y, size.y - 0.5F), 0.0F)});
}

void Panels::ask(RequestKind kind, std::size_t index, Point at) {
    requests_.push_back({.kind = kind,
                         .index = static_cast<std::uint16_t>(index),
                         .at = {core::from_u(at.x), core::from_u(at.y)}});
}

const Hotspot* Panels::under_pointer() const {
    const Hotspot* frontmost = nullptr;
    for (const Hotspot& spot : hotspots_) {
        frontmost = spot.area.holds(analog_.pointer) ? &spot : frontmost;
    }
    return frontmost;
}

void Panels::follow_proposal(const link::View& view, float seconds) {
    const std::optional<world::Proposal>& now = view.board.proposal;
    const auto proposal = now ? std::optional(std::pair(now->purchase, now->by)) : std::nullopt;
    proposal_age_ = proposal && proposal == proposal_ ? proposal_age_ + seconds : 0;
    proposal_ = proposal;
}

} // namespace skerry::view::guide
