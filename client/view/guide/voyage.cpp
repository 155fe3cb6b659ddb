#include "client/view/guide/voyage.hpp"

#include "client/view/guide/situation.hpp"

namespace skerry::view::guide {
namespace {

constexpr float closing_seconds = 0.45F;
constexpr float opening_seconds = 0.6F;
/// If the new land is this late, the curtain opens on the old one again.
constexpr double longest_wait = 2;
constexpr std::size_t summary_rows = 10;
constexpr double summary_life = 20;
constexpr double page_life = 5;
constexpr double leading_life = 10;
constexpr float walk_to_dismiss = 1.5F;

float seconds_closed(const link::View& view) {
    const std::optional<world::Summary>& summary = view.board.summary;
    if (summary && (summary->ended_campaign || summary->ended_chapter)) {
        return summary->ended_campaign ? 9 : 5;
    }
    return 2.2F;
}

bool is_casting_off(const link::View& view) {
    // The curtain does not close on a player who is still running for home.
    const std::optional<Ticks> at = view.board.leaves_at ? view.board.leaves_at : view.docking.departs_at;
    if (!at || !is_home(view)) {
        return false;
    }
    const double left = seconds_until(view, *at);
    return left <= closing_seconds && left > -longest_wait;
}

} // namespace

void Voyage::update(const link::View& view, float seconds) {
    if (cycle_ != view.docking.cycle) {
        const bool travelled = cycle_.has_value();
        *this = {};
        cycle_ = view.docking.cycle;
        if (travelled) {
            since_arrival_ = 0;
            cover_ = 1;
        } else {
            summary_seconds_ = -seconds_until(view, view.docking.docked_at);
        }
        return;
    }
    set_out_ = set_out_ || (view.me() != nullptr && !is_home(view));
    if (since_arrival_) {
        *since_arrival_ += seconds;
    }
    const bool closed =
        since_arrival_ ? !set_out_ && *since_arrival_ < seconds_closed(view) : is_casting_off(view);
    cover_ =
        std::clamp(cover_ + (closed ? seconds / closing_seconds : -seconds / opening_seconds), 0.0F, 1.0F);
    if (cover_ == 0) {
        since_arrival_.reset();
        summary_seconds_ += seconds;
        if (const link::Player* me = view.me()) {
            landed_at_ = landed_at_.value_or(me->motion.at);
            walked_off_ = walked_off_ || length(in_u(me->motion.at - *landed_at_)) > walk_to_dismiss;
        }
    }
}

bool Voyage::summary_leads() const {
    return !walked_off_ && summary_seconds_ < leading_life;
}

std::optional<ScoreTable> Voyage::summary(const link::View& view) const {
    constexpr double longest_summary = 60;
    // Without shares the summary is of an earlier evening, and only the scoreboard has it.
    const bool due = !set_out_ && view.docking.last_shares && summary_seconds_ < longest_summary;
    const std::optional<ScoreTable> table = due ? last_scores(view) : std::nullopt;
    if (!table) {
        return std::nullopt;
    }
    const std::vector<ScoreTable> pages = pages_of(*table, summary_rows);
    if (summary_seconds_ >= std::max(summary_life, page_life * static_cast<double>(pages.size()))) {
        return std::nullopt;
    }
    return pages[static_cast<std::size_t>(std::max(summary_seconds_, 0.0) / page_life) % pages.size()];
}

} // namespace skerry::view::guide
