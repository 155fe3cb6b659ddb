#pragma once

#include "client/view/draw/pen.hpp"
#include "client/view/guide/advice.hpp"
#include "client/view/guide/shop.hpp"
#include "client/view/input/devices.hpp"

#include <utility>

namespace skerry::view::guide {

/// The large panels, of which one at most is open.
enum class Page : std::uint8_t { none, shop, lands, map, scores, help };

/// A part of the screen that the mouse can work.
struct Hotspot {
    enum class Kind : std::uint8_t {
        choice,  ///< A row of the shop or a land's card, by `index`.
        tab,     ///< A building in the shop, by `index`.
        chart,   ///< A map of the whole land.
        confirm, ///< These three do as the buttons for them do.
        turn,
        close,
        agree,
        object
    };

    Box area; ///< In pixels.
    Kind kind{};
    std::size_t index = 0;
};

/// Works the panels and prompts: it turns presses into what is open and chosen, and into requests for the
/// server. It draws nothing. Its methods are in panels.cpp, and those of an open page in pages.cpp.
class Panels {
public:
    explicit Panels(Settings& settings) : settings_(&settings), tutorial_(settings) {}

    /// Returns true if the press was for the panels, and must not reach the character.
    bool press(Button button, const AnalogInput& analog, const link::View& view, const Camera& camera);
    void release(Button button);
    /// Call this when the window may miss the releases.
    void release_all() { giving_up_.reset(); }
    /// Call this once for each view. Without focus, the sticks and the pointer work nothing.
    void update(const link::View& view, const AnalogInput& analog, bool has_focus, float seconds);
    /// Returns false if nothing was open.
    bool close() { return std::exchange(page_, Page::none) != Page::none; }
    /// Takes the hotspots of the frame that is on screen, from back to front.
    void lay_out(std::span<const Hotspot> hotspots) { hotspots_.assign(hotspots.begin(), hotspots.end()); }

    std::vector<world::Request> take_requests() { return std::exchange(requests_, {}); }
    /// Returns true once for each choice of a land, which makes the player ready.
    bool take_ready() { return std::exchange(ready_, false); }
    /// Whether the walking keys and the stick move among choices, so that the character stands still.
    bool holds_controls() const { return page_ == Page::shop || page_ == Page::lands; }

    Page page() const { return page_; }
    std::size_t building() const { return building_; }
    /// Returns the highlighted row of the shop, or the highlighted land.
    std::size_t choice() const { return choice_; }
    /// Returns how many times the scoreboard has been turned since it opened.
    std::size_t turns() const { return turns_; }
    /// Returns the place that a gamepad would ping on the map, in u.
    Point cursor() const { return cursor_; }
    Point pointer() const { return analog_.pointer; }
    /// Returns how near the player is to giving up, from 0 to 1.
    float giving_up() const;
    /// Returns the seconds for which the present proposal has been shown.
    float proposal_age() const { return proposal_age_; }
    Keys keys() const { return {&settings_->bindings, analog_.on_pad}; }
    const Tutorial& tutorial() const { return tutorial_; }
    Advice advice(const link::View& view) const;

private:
    bool click(const link::View& view);
    bool answer(Action action, const link::View& view);
    bool act(Action action, const link::View& view, const Camera& camera);
    bool press_ready(const link::View& view);
    void ping(const link::View& view, const Camera& camera);
    void ask(world::RequestKind kind, std::size_t index = 0, Point at = {});
    const Hotspot* under_pointer() const;
    void follow_proposal(const link::View& view, float seconds);

    void open(Page page, const link::View& view);
    void open_shop(std::size_t building, const link::View& view);
    bool belongs_open(const link::View& view) const;
    bool press_in_page(Button button, std::optional<Action> action, const link::View& view);
    void step(Point way, const link::View& view);
    void follow_sticks(const link::View& view, float seconds);
    void confirm(const link::View& view);
    std::size_t choice_count(const link::View& view) const;

    Settings* settings_;
    Tutorial tutorial_;
    Danger danger_;
    AnalogInput analog_;
    std::vector<Hotspot> hotspots_;
    std::vector<world::Request> requests_;
    bool ready_ = false;

    Page page_{};
    std::uint32_t epoch_ = 0;      ///< Of the catalogue in which the page was opened.
    std::optional<Button> opener_; ///< The button that opened the page, while it is held.
    float page_age_ = 0;
    std::size_t building_ = 0;
    std::size_t choice_ = 0;
    std::size_t turns_ = 0;
    Point cursor_;
    std::optional<float> until_step_; ///< The seconds until a tilted stick steps again. Absent at rest.
    GearNews gear_news_;

    std::optional<float> giving_up_; ///< The seconds for which the button has been held.
    std::optional<std::pair<world::PurchaseId, Seat>> proposal_;
    float proposal_age_ = 0;
};

} // namespace skerry::view::guide
