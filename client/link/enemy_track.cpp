#include "client/link/enemy_track.hpp"

#include "client/link/blend.hpp"

namespace skerry::link {
namespace {

/// An update that comes before the enemy has coasted for longer than this has little to correct.
constexpr double harmless_guess = 1.1;
/// Within this distance of the player, an enemy can be struck or walked into before an error would fade.
constexpr Length exact_range = 6 * one_u;
/// An enemy that is further out than this, and a fast walk's worth for each tick of fading, jumps instead.
constexpr Length small_error = one_u;
constexpr Length fastest_correction = one_u / 5;

} // namespace

EnemyTrack::Pose EnemyTrack::reckon(double tick) const {
    const double age = std::max(tick - heard_.count, 0.0);
    const double per_gap = 1.0 / gap_;
    // It coasts for long enough to bridge one lost update.
    const double longest_coast = std::min(2 * gap_ + 1, stale_after.count);
    const Vec2 stride{stride_x_ * one_u / replica::steps_per_u, stride_y_ * one_u / replica::steps_per_u};
    Pose pose{transform_.position() + times(stride, std::min(age, longest_coast) * per_gap),
              transform_.altitude(), transform_.direction(),
              age < longest_coast ? times(stride, per_gap) : Vec2{}};
    if (const double left = 1 - age * per_gap; left > 0 && gap_ > 1) {
        const Vec2 error{error_.x, error_.y};
        pose.at += times(error, left);
        pose.velocity += times(error, -per_gap);
        pose.height = std::max(pose.height + times(error_.height, left), 0);
        pose.facing = pose.facing + Angle{static_cast<std::uint16_t>(times(error_.turn, left))};
    }
    return pose;
}

bool EnemyTrack::hurries_to(const replica::Enemy& next, const Delivery& delivery) const {
    return delivery.view_tick - heard_.count <= harmless_guess ||
           (delivery.player && within(*delivery.player, next.transform.position(), exact_range));
}

EnemyTrack::Error EnemyTrack::error_from(const replica::Enemy& next, Ticks tick) const {
    const Ticks gap = tick - heard_;
    const Pose shown = reckon(tick.count);
    const Vec2 offset = shown.at - next.transform.position();
    if (!within(offset, {}, small_error + (gap <= stale_after ? fastest_correction * gap.count : 0))) {
        return {};
    }
    return {static_cast<std::int16_t>(offset.x), static_cast<std::int16_t>(offset.y),
            static_cast<std::int16_t>(shown.height - next.transform.altitude()),
            static_cast<std::int16_t>(turn_between(next.transform.direction(), shown.facing))};
}

void EnemyTrack::show(double tick, Enemy& shown) const {
    const Pose pose = reckon(tick);
    shown.net = net_;
    shown.at = pose.at;
    shown.height = pose.height;
    shown.facing = pose.facing;
    shown.velocity = pose.velocity;
    shown.age = Ticks{static_cast<std::int32_t>(tick)} - heard_;
}

void EnemyTrack::show_toward(const replica::Enemy& next, const Delivery& delivery, double tick,
                             Enemy& shown) const {
    const double leaves = std::max<double>(heard_.count, delivery.view_tick);
    if (rough_ || next.net.actor_id != net_.actor_id || leaves >= delivery.tick.count ||
        !hurries_to(next, delivery)) {
        return;
    }
    const Pose from = reckon(leaves);
    const Vec2 offset = next.transform.position() - from.at;
    const Segment segment(leaves, delivery.tick.count, tick);
    const bool stale = leaves - heard_.count > stale_after.count;
    if (stale ? !within(offset, {}, small_error) : !segment.can_walk(offset)) {
        shown.at = from.at;
        shown.velocity = {};
        return;
    }
    shown.at = from.at + times(offset, segment.share());
    shown.height = blend(from.height, next.transform.altitude(), segment.share());
    shown.facing = blend(from.facing, next.transform.direction(), segment.share());
    shown.velocity = segment.velocity(offset);
}

} // namespace skerry::link
