#pragma once

#include "shared/replica/packed/forecast.hpp"
#include "shared/replica/packed/parts.hpp"

#include <cstdlib>

// An enemy's `move` from the newer baseline. Its `turn` and its `stride` are its changes of facing and of
// place from the older baseline to the newer. Differences wrap at their field's width, and are signed.
//
//   still    only if its class is `still` and it has no turn: a flag for whether it has neither turned nor
//            moved, in which case nothing follows
//   facing   less the prediction, folded, as rice(k): k is 0, or 1 for a turn above 3, or 3 for one above 8
//   x        less the prediction, folded, as rice(k): k is the order of its class
//   y        the same, but k is at least the count of bits in the folded x, less 2
//
// The prediction carries on the turn and the stride: with pace = 256 * age / gap, rounded down, the facing
// gains (turn * pace + 128) >> 8. A `free` enemy goes the way that it faces, so its stride is first bent by
// the angle between the middle of the gap and the middle of the age, which is half of both their turns. For a
// small angle a, in radians, (x, y) becomes (x - a y, y + a x). A 256th of a turn is 2 pi / 256, so 256 a is
// pi * (turn + new turn), or 201 / 64 of that sum, rounded down.

namespace skerry::replica::packed {

/// Sorts enemies by how well their position can be predicted. Each class has a Rice order of its own.
enum class MotionClass : std::uint8_t {
    free,    ///< The enemy moved the way that it faced.
    jostled, ///< The enemy moved some other way.
    abrupt,  ///< The enemy is in an attack's window, or has just changed what it does.
    still,   ///< The enemy did not move.
};

/// Learns the order of a Rice code from the values that it has coded in this block.
class RiceOrder {
public:
    constexpr explicit RiceOrder(int width) : width_(16 * width) {}

    int get() const { return std::max(width_ - 6, 0) >> 4; }
    /// Adapts to a value of `width` bits. A single outlier counts for little.
    void learn(int width) { width_ += (16 * std::min(width, get() + 3) - width_) / 8; }

private:
    int width_; ///< The recent values' count of bits, in sixteenths.
};

/// Holds what both ends know about one enemy before its move is coded.
struct MoveContext {
    const EnemyTransform& older; ///< This is `newer` if the older baseline lacks the enemy.
    const EnemyTransform& newer;
    world::Phase phase{}; ///< The phase on the page's tick.
    bool changed = false; ///< Its EnemyNet is not the predicted one.
};

/// Codes the moves of one parcel.
template <typename Bits>
class MoveCoder {
public:
    MoveCoder(Bits& bits, Baselines baselines) : bits_(&bits) { set_baselines(baselines); }

    void set_baselines(Baselines baselines) {
        pace_ = baselines.gap == Ticks{} ? 0 : 256 * baselines.age.count / baselines.gap.count;
    }

    /// Takes `to` from the newer baseline's place and facing to the actual ones.
    void code(const MoveContext& enemy, const EnemyTransform& actual, EnemyTransform& to) {
        const EnemyTransform& from = enemy.newer;
        const int turn = turn_of(enemy);
        const Vec2 stride = stride_of(enemy);
        const MotionClass motion = classify(enemy, stride, turn);
        if (motion == MotionClass::still && turn == 0 &&
            code_flag(*bits_, actual.x == from.x && actual.y == from.y && actual.facing == from.facing)) {
            return;
        }
        const int turn_order =
            static_cast<int>(std::abs(turn) > 3) + 2 * static_cast<int>(std::abs(turn) > 8);
        code_residual(actual.facing, to.facing, (turn * pace_ + 128) >> 8, turn_order);

        // Only a free stride is bent. A mask beats a branch, since a block's classes follow no pattern.
        const int bends = -static_cast<int>(motion == MotionClass::free);
        const Vec2 step = step_of(stride, (turn + difference(to.facing, from.facing)) & bends);
        RiceOrder& order = orders_[index_of(motion)];
        const int x_width = width_of(code_residual(actual.x, to.x, step.x, order.get()));
        const int y_width =
            width_of(code_residual(actual.y, to.y, step.y, std::max(x_width - 2, order.get())));
        order.learn(x_width);
        order.learn(y_width);
    }

private:
    /// `std::bit_width` has a branch for 0 that a horde mispredicts, and is a slow instruction on many
    /// processors.
    static int width_of(std::uint32_t value) {
        static constexpr auto widths = [] {
            std::array<std::uint8_t, 256> table{};
            for (std::size_t i = 0; i < table.size(); ++i) {
                table[i] = static_cast<std::uint8_t>(std::bit_width(i));
            }
            return table;
        }();
        return value < widths.size() ? widths[value] : highest_bit(value) + 1;
    }

    template <typename Field>
    static int difference(Field to, Field from) {
        return static_cast<std::make_signed_t<Field>>(to - from);
    }

    /// Once its window has opened, an attacker keeps its facing.
    static int turn_of(const MoveContext& enemy) {
        const bool committed = enemy.phase == world::Phase::active || enemy.phase == world::Phase::recovery;
        return committed ? 0 : difference(enemy.newer.facing, enemy.older.facing);
    }

    /// An attacker stands before and after its window.
    static Vec2 stride_of(const MoveContext& enemy) {
        if (enemy.phase == world::Phase::telegraph || enemy.phase == world::Phase::recovery) {
            return {};
        }
        return {difference(enemy.newer.x, enemy.older.x), difference(enemy.newer.y, enemy.older.y)};
    }

    static MotionClass classify(const MoveContext& enemy, Vec2 stride, int turn) {
        if (enemy.changed || enemy.phase == world::Phase::active) {
            return MotionClass::abrupt;
        }
        if (stride == Vec2{}) {
            return MotionClass::still;
        }
        const Vec2 direction =
            directions[static_cast<std::size_t>(4 * enemy.newer.facing - 2 * turn) % direction_count];
        const int sideways = stride.x * direction.y - stride.y * direction.x;
        return std::abs(sideways) < 5 << direction_bits ? MotionClass::free : MotionClass::jostled;
    }

    Vec2 step_of(Vec2 stride, int turns) const {
        const std::int64_t bend = turns * 201 >> 6;
        const auto paced = [&](std::int64_t in_256ths) {
            return static_cast<Length>((in_256ths * pace_ + 32768) >> 16);
        };
        return {paced(std::int64_t{256} * stride.x - bend * stride.y),
                paced(std::int64_t{256} * stride.y + bend * stride.x)};
    }

    /// Moves `field` on to the actual value, and gives the folded residual.
    template <typename Field>
    std::uint32_t code_residual(Field actual, Field& field, int predicted_change, int order) {
        const auto predicted = static_cast<Field>(field + predicted_change);
        const auto residual = static_cast<Field>(bits_->rice(folded(difference(actual, predicted)), order));
        field = static_cast<Field>(predicted + unfolded(residual));
        return residual;
    }

    Bits* bits_;
    int pace_ = 0;
    std::array<RiceOrder, 4> orders_{RiceOrder(1), RiceOrder(4), RiceOrder(5), RiceOrder(1)}; ///< By class.
};

} // namespace skerry::replica::packed
