#pragma once

#include "client/view/guide/scores.hpp"

namespace skerry::view::guide {

/// Times a change of land: a curtain of sea closes, names the new land, and opens on the last one's summary.
class Voyage {
public:
    /// Call this once for each view.
    void update(const link::View& view, float seconds);

    /// Returns 0 while the curtain is open, and 1 while it covers the screen.
    float cover() const { return cover_; }
    /// Whether the land behind the curtain is the new one.
    bool arriving() const { return since_arrival_.has_value(); }
    float since_arrival() const { return since_arrival_.value_or(0); }
    /// Returns the page of the summary that is due. There is none once the player has set out.
    std::optional<ScoreTable> summary(const link::View& view) const;
    /// Whether the summary has the middle of the screen, as it does at first, until the player walks off.
    bool summary_leads() const;

private:
    std::optional<std::uint32_t> cycle_;
    std::optional<float> since_arrival_;
    float cover_ = 0;
    double summary_seconds_ = 0;    ///< For how long it has been shown.
    std::optional<Vec2> landed_at_; ///< Where the player stood when the curtain opened.
    bool walked_off_ = false;
    bool set_out_ = false;
};

} // namespace skerry::view::guide
