#include "client/view/guide/news.hpp"

#include <fmt/core.h>

namespace skerry::view::guide {
namespace {

constexpr std::size_t max_boss_bars = 3;
constexpr std::size_t max_banners = 4;
constexpr float trail_per_second = 0.12F;
/// A horde comes in several surges, and only the first is news.
constexpr float surge_is_news_after = 30;

bool is_fighting_boss(const link::View& view, const link::Enemy& enemy) {
    const world::State state = state_of(enemy.net.phase);
    return state != world::State::idle && state != world::State::dead &&
           view.archetype(enemy).tier == world::Tier::boss;
}

} // namespace

void News::update(const link::View& view, float seconds) {
    if (cycle_ != view.docking.cycle) {
        *this = {};
        cycle_ = view.docking.cycle;
    }
    age_by(seconds);
    follow_pings(pings_, view, seconds);
    follow_bosses(view, seconds);
    follow_objective(view, seconds);
    for (const world::Event& event : view.events) {
        hear(view, event);
    }
    if (has_board(view)) {
        follow_board(view);
    }
}

void News::age_by(float seconds) {
    since_hurt_ += seconds;
    since_surge_ += seconds;
    if (!banners_.empty()) {
        banners_.front().age += seconds;
    }
    std::erase_if(banners_, [](const Banner& each) { return each.age > Banner::seconds; });
}

void News::follow_objective(const link::View& view, float seconds) {
    // The count in brackets at its end changes often, and that is no news.
    const std::string_view whole = view.board.objective;
    if (const std::string_view task = whole.substr(0, whole.rfind(" (")); task != objective_) {
        objective_ = task;
        objective_age_ = 0;
    } else if (!is_home(view)) {
        objective_age_ += seconds;
    }
}

void News::follow_bosses(const link::View& view, float seconds) {
    std::erase_if(bosses_, [&](const BossBar& bar) {
        const link::Enemy* boss = view.enemy(bar.id);
        if (boss != nullptr && boss->net.phase == world::Phase::dead) {
            announce({bar.name + " is defeated", "", Tone::good});
        }
        return boss == nullptr || !is_fighting_boss(view, *boss);
    });
    for (const link::Enemy& enemy : view.enemies) {
        if (!is_fighting_boss(view, enemy)) {
            continue;
        }
        const std::string& name = view.archetype(enemy).name;
        const float health = real(enemy.net.health) / 255;
        if (const auto bar = std::ranges::find(bosses_, enemy.net.actor_id, &BossBar::id);
            bar != bosses_.end()) {
            *bar = {bar->id, name, health, std::max(health, bar->trail - trail_per_second * seconds)};
        } else if (bosses_.size() < max_boss_bars) {
            bosses_.push_back({enemy.net.actor_id, name, health, health});
            announce({name, "is roused", Tone::urgent});
        }
    }
}

void News::hear(const link::View& view, const world::Event& event) {
    using world::EventType;
    const bool mine = view.me() != nullptr && event.target == view.me()->actor_id;
    if (event.type == EventType::hit && mine) {
        since_hurt_ = 0;
    } else if (event.type == EventType::rewarded && mine) {
        std::string detail = fmt::format("Your reward of {} is in the bank", event.amount);
        if (!banners_.empty() && banners_.back().detail.empty()) {
            banners_.back().detail = std::move(detail);
        } else {
            announce({"Victory", std::move(detail), Tone::good});
        }
    } else if (event.type == EventType::woke && mine && event.amount > 0) {
        announce({"You wake at home", fmt::format("Your haul of {} is lost", event.amount), Tone::plain});
    } else if (event.type == EventType::surge) {
        if (since_surge_ > surge_is_news_after) {
            announce({"A horde is upon you", "Stay together, and cut it down", Tone::urgent});
        }
        since_surge_ = 0;
    }
}

void News::follow_board(const link::View& view) {
    const world::Board& board = view.board;
    if (progress_ && board.campaign > progress_->first) {
        announce({"The campaign is won", "Sail home in triumph", Tone::good});
    } else if (progress_ && board.chapter > progress_->second) {
        announce({fmt::format("Chapter {} is complete", board.chapter), "There is more to buy at home",
                  Tone::good});
    }
    if (cleared_ == false && board.cleared) {
        announce({"Land cleared", "Nothing is left to take", Tone::good});
    }
    progress_ = {board.campaign, board.chapter};
    cleared_ = board.cleared;
}

void News::announce(Banner banner) {
    if (banners_.size() < max_banners && std::ranges::count(banners_, banner.title, &Banner::title) == 0) {
        banners_.push_back(std::move(banner));
    }
}

} // namespace skerry::view::guide
