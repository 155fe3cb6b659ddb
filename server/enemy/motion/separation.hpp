#pragma once

#include "server/enemy/motion/grid.hpp"

#include <algorithm>

namespace skerry::enemy::motion {

/// How hard the neighbours of a mover push it away.
///
/// One at distance d, with q = d / radius, pushes by 2.25 q (1 - q^2) of the mover's stride: 0.87 of it at
/// q = 0.58, and nothing at the radius. That is its offset times a weight made of squares alone, so it takes
/// no root and no division. In 16ths of the unit of length the squares fit 16 bits, for a radius of up to 2
/// u.
class Separation {
public:
    explicit Separation(Length radius)
        : radius_(in_every_lane(radius / coarse)), radius_squared_(radius_ * radius_),
          gain_((std::int64_t{whole} * 9 / 4 << (weight_shift + gain_shift)) / cubed(radius / coarse)) {
        SKERRY_ASSERT(radius >= 2 * coarse && radius <= 2 * one_u);
    }

    /// The neighbours so far.
    struct Push {
        LaneSum x;
        LaneSum y;
    };

    /// `x` and `y` lead from each neighbour to the mover.
    void add(Push& push, Lanes x, Lanes y, Lanes present) const {
        x = lesser(greater((x + coarse / 2) >> coarse_shift, -radius_), radius_);
        y = lesser(greater((y + coarse / 2) >> coarse_shift, -radius_), radius_);
        // Rounded up, so that all within the radius count for something.
        const Lanes weight =
            ((greater(radius_squared_ - x * x - y * y, Lanes{}) + weight_round) >> weight_shift) & present;
        push.x.add_products(x, weight);
        push.y.add_products(y, weight);
    }

    /// The push is taken along the step and across it, each part at most a stride. It may take at most half
    /// the step's headway: a body that separation could halt would never reach its blocker, and so never
    /// slide round it. The result is no longer than the step.
    Vec2 steered(Vec2 step, Length stride, const Push& push) const {
        const Vec2 total{push.x.total(), push.y.total()};
        if (total == Vec2{}) {
            return step;
        }
        const std::int64_t gain = gain_ / stride;
        const auto share = [&](std::int64_t product, std::int64_t least) {
            return std::min(std::max(product * gain / (1 << gain_shift), least), whole);
        };
        const std::int64_t ahead = whole + share(dot(step, total), -whole / 2);
        const std::int64_t aside = share(cross(step, total), -whole);
        const std::int64_t size = std::max<std::int64_t>(
            length(Vec2{static_cast<Length>(ahead), static_cast<Length>(aside)}), whole);
        return {core::divide_rounded(step.x * ahead - step.y * aside, size),
                core::divide_rounded(step.y * ahead + step.x * aside, size)};
    }

private:
    static constexpr int coarse_shift = 4;
    static constexpr std::int16_t coarse = 1 << coarse_shift;
    static constexpr int weight_shift = 7;
    static constexpr std::int16_t weight_round = (1 << weight_shift) - 1;
    static constexpr int gain_shift = 24;
    static constexpr std::int64_t whole = 1024; ///< One stride, as a share.

    static constexpr std::int64_t cubed(std::int64_t value) { return value * value * value; }

    Lanes radius_;
    Lanes radius_squared_;
    std::int64_t gain_; ///< From a sum of weighted offsets to a share.
};

} // namespace skerry::enemy::motion
