#pragma once

#include "shared/core/errors.hpp"
#include "shared/core/vec.hpp"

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
    static constexpr int coarse_shift = 4;
    static constexpr std::int32_t coarse = 1 << coarse_shift;
    static constexpr int weight_shift = 7;
    static constexpr std::int32_t weight_round = (1 << weight_shift) - 1;
    static constexpr int gain_shift = 24;
    static constexpr std::int64_t whole = 1024; ///< One stride, as a share.

    explicit Separation(Length radius) : radius_(radius / coarse) {
        SKERRY_ASSERT(radius >= 2 * coarse && radius <= 2 * one_u);
        gain_ = (whole * 9 / 4 << (weight_shift + gain_shift)) / (std::int64_t{radius_} * radius_ * radius_);
    }

    std::int32_t coarse_radius() const { return radius_; }
    std::int64_t gain() const { return gain_; }
    /// No neighbour pushes harder than this on either axis. The most that q (1 - q^2) can be is under 0.4.
    std::int32_t hardest_push() const {
        return (radius_ * radius_ * radius_ * 2 / 5 >> weight_shift) + radius_;
    }

    /// `offset` leads from the neighbour to the mover.
    Vec2 push(Vec2 offset) const {
        const Length x = std::clamp((offset.x + coarse / 2) >> coarse_shift, -radius_, radius_);
        const Length y = std::clamp((offset.y + coarse / 2) >> coarse_shift, -radius_, radius_);
        // Rounded up, so that all within the radius count for something.
        const Length weight = (std::max(radius_ * radius_ - x * x - y * y, 0) + weight_round) >> weight_shift;
        return {x * weight, y * weight};
    }

    /// The push is taken along the step and across it, each part at most a stride. It may take at most half
    /// the step's headway: a body that separation could halt would never reach its blocker, and so never
    /// slide round it. The result is no longer than the step.
    Vec2 steered(Vec2 step, Vec2 push) const {
        if (push == Vec2{}) {
            return step;
        }
        const std::int64_t gain = gain_ / length(step);
        const auto share = [&](std::int64_t product, std::int64_t least) {
            return std::min(std::max(product * gain / (1 << gain_shift), least), whole);
        };
        const std::int64_t ahead = whole + share(dot(step, push), -whole / 2);
        const std::int64_t aside = share(cross(step, push), -whole);
        const std::int64_t size = std::max<std::int64_t>(
            length(Vec2{static_cast<Length>(ahead), static_cast<Length>(aside)}), whole);
        return {core::divide_rounded(step.x * ahead - step.y * aside, size),
                core::divide_rounded(step.y * ahead + step.x * aside, size)};
    }

private:
    std::int32_t radius_;
    std::int64_t gain_ = 0; ///< From a sum of weighted offsets to a share.
};

} // namespace skerry::enemy::motion
