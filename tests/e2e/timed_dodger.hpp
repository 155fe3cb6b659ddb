#pragma once

#include "client/link/view.hpp"

#include <array>
#include <optional>

namespace skerry::test {

/// In pens with this recovery, the verdict on one attack is seen before the next lands, even a second late.
constexpr Ticks unhurried_recovery{24};

/// How many ticks before a hit each player presses. At 60 frames a second, the first is the last frame before
/// the hit, and the last is the earliest from which the invulnerable time still reaches it.
inline constexpr std::array leads_in_time{0.5, 0.5, 0.5, 1.0, 2.0, 4.0, 6.0};
/// The first of these is the first frame that shows the hit.
inline constexpr std::array leads_too_late{0.0, 0.0, -1.0};

struct DodgeTally {
    int attempts = 0;
    int avoided = 0;
    int on_last_frame = 0; ///< The attempts whose next frame showed the hit.
};

/// A player who dodges once for each attack, on the first frame that is within `lead` ticks of the hit, and
/// counts what the server made of it.
class TimedDodger {
public:
    TimedDodger(double lead, DodgeTally& in_time, DodgeTally& late)
        : lead_(lead), in_time_(&in_time), late_(&late) {}

    /// Call it once a frame. A dodge is left out of the count if any frame until its verdict is `disturbed`.
    world::Input answer(const link::View& view, bool disturbed = false);

private:
    struct Press {
        Ticks hits;
        bool in_time = false;
        std::optional<bool> on_last_frame;
    };

    void judge(const link::View& view, Press& press);

    double lead_;
    DodgeTally* in_time_;
    DodgeTally* late_;
    std::uint32_t answered_ = 0;
    std::optional<Press> press_;
};

} // namespace skerry::test
