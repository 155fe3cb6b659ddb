#pragma once

#include "client/link/view.hpp"

namespace skerry::link {

/// An enemy that has had no update for longer than this may be anywhere by now.
constexpr Ticks stale_after = one_second * 2;

/// The circumstances in which a page arrived, which decide how enemies are brought to the places that it
/// gives.
struct Delivery {
    Ticks tick;           ///< The page's own.
    double view_tick = 0; ///< The moment that was on show.
    std::optional<Vec2> player;
};

/// What is known of one enemy, from which it can be placed at any moment after its last update.
///
/// While its next update is known in time, it is interpolated. Otherwise it coasts as it was last moving.
/// When the update comes, an enemy near the player hurries to be exactly there on the update's tick, as the
/// server judges strikes there. Any other enemy keeps its error and loses it gradually, which looks smoother.
///
/// No frame changes a track, so what is shown does not depend on the frame rate or on the view's focus.
class EnemyTrack {
public:
    bool present() const { return present_; }
    const replica::EnemyNet& net() const { return net_; }
    /// Where its last update put it.
    const replica::EnemyTransform& transform() const { return transform_; }

    /// Puts the enemy at rest in that state. Nothing can be inferred from a `rough` one.
    void reset(const replica::Enemy& enemy, Ticks tick, bool rough) {
        *this = {};
        present_ = true;
        rough_ = rough;
        take(enemy, tick);
    }
    void end() { present_ = false; }
    /// Takes a later, exact state of the same enemy.
    void update(const replica::Enemy& enemy, const Delivery& delivery) {
        const std::int32_t gap = (delivery.tick - heard_).count;
        if (rough_) {
            rough_ = false;
        } else if (gap > 0) {
            error_ = gap == 1 || hurries_to(enemy, delivery) ? Error{} : error_from(enemy, delivery.tick);
            gap_ = static_cast<std::uint8_t>(std::min(gap, stale_after.count));
            note_movement(enemy, gap);
        }
        take(enemy, delivery.tick);
    }

    /// Fills in all but the slot and the frame of animation, for a moment at which no later update is known.
    void show(double tick, Enemy& shown) const;
    /// Corrects what `show` gave, for the enemy's next update.
    void show_toward(const replica::Enemy& next, const Delivery& delivery, double tick, Enemy& shown) const;

private:
    /// How far from the truth the enemy was being shown when its last update took effect.
    struct Error {
        std::int16_t x = 0;
        std::int16_t y = 0;
        std::int16_t height = 0;
        std::int16_t turn = 0;
    };
    struct Pose {
        Vec2 at;
        Length height = 0;
        Angle facing;
        Vec2 velocity;
    };

    void take(const replica::Enemy& enemy, Ticks tick) {
        net_ = enemy.net;
        transform_ = enemy.transform;
        heard_ = tick;
    }
    void note_movement(const replica::Enemy& enemy, std::int32_t gap) {
        // Anything faster than half a u in a tick is a leap or a blow, which will not go on.
        constexpr std::int32_t fastest_coast = replica::steps_per_u / 2;
        const std::int32_t x = enemy.transform.x - transform_.x;
        const std::int32_t y = enemy.transform.y - transform_.y;
        const bool coasts = gap <= stale_after.count && enemy.net.phase != world::Phase::dead &&
                            std::max(std::abs(x), std::abs(y)) <= fastest_coast * gap;
        // A long guess goes far wrong when the enemy stops, so after a long gap only a part of the way is
        // guessed. The fading of the error then makes up the rest of its speed.
        constexpr std::int32_t longest_guess = 15;
        const auto guessed = [&](std::int32_t steps) {
            return static_cast<std::int16_t>(gap <= longest_guess ? steps : steps * longest_guess / gap);
        };
        stride_x_ = guessed(coasts ? x : 0);
        stride_y_ = guessed(coasts ? y : 0);
    }
    bool hurries_to(const replica::Enemy& next, const Delivery& delivery) const;
    Error error_from(const replica::Enemy& next, Ticks tick) const;
    Pose reckon(double tick) const;

    replica::EnemyNet net_;
    Ticks heard_;
    replica::EnemyTransform transform_;
    std::uint8_t gap_ = 1; ///< The ticks between its last two updates.
    bool present_ : 1 = false;
    bool rough_ : 1 = false;
    std::int16_t stride_x_ = 0; ///< How far it is expected to go in such a gap, in the steps of a transform.
    std::int16_t stride_y_ = 0;
    Error error_;
};

} // namespace skerry::link
