#pragma once

#include "client/view/guide/prompt.hpp"
#include "client/view/guide/situation.hpp"
#include "client/view/scene/pings.hpp"

#include <deque>

namespace skerry::view::guide {

struct Banner {
    static constexpr float seconds = 3.5F;

    std::string title;
    std::string detail;
    Tone tone{};
    float age = 0; ///< In seconds, since it came to the front.
};

/// A boss that is in a fight.
struct BossBar {
    ActorId id{};
    std::string name;
    float health = 1; ///< From 0 to 1.
    float trail = 1;  ///< It falls after `health`, to show what the last blows took.
};

/// Remembers the things worth announcing that a view shows only for a moment.
class News {
public:
    /// Call this once for each view.
    void update(const link::View& view, float seconds);

    /// Banners queue, so there is one at a time. This returns null if there is none.
    const Banner* banner() const { return banners_.empty() ? nullptr : &banners_.front(); }
    std::span<const Ping> pings() const { return pings_; }
    std::span<const BossBar> bosses() const { return bosses_; }
    /// Returns the seconds since the player was last hurt.
    float since_hurt() const { return since_hurt_; }
    /// Whether the land's objective is still news. Its seconds pass only while the player is on the land.
    bool objective_is_new() const { return objective_age_ < objective_seconds; }

private:
    static constexpr float objective_seconds = 6;

    void follow_objective(const link::View& view, float seconds);
    void age_by(float seconds);
    void follow_bosses(const link::View& view, float seconds);
    void hear(const link::View& view, const world::Event& event);
    void follow_board(const link::View& view);
    void announce(Banner banner);

    std::optional<std::uint32_t> cycle_;
    std::deque<Banner> banners_;
    std::vector<Ping> pings_;
    std::vector<BossBar> bosses_;
    std::optional<std::pair<std::int32_t, std::int32_t>> progress_; ///< The campaign and the chapter.
    std::optional<bool> cleared_;
    std::string objective_;
    float objective_age_ = 0;
    float since_hurt_ = 1e3F;
    float since_surge_ = 1e3F;
};

} // namespace skerry::view::guide
