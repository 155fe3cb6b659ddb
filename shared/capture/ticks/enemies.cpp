#include "shared/capture/ticks/enemies.hpp"

#include <cstdlib>

namespace skerry::capture::ticks {
namespace {

using replica::EnemyTransform;
using replica::packed::folded;
using replica::packed::unfolded;

constexpr std::uint32_t greatest_in_move = 14;
constexpr std::uint8_t leap = 255;

EnemyTransform expected_of(const TrackedEnemy& tracked) {
    const auto& [x, y, height, facing] = tracked.enemy.transform;
    return {static_cast<std::uint16_t>(x + tracked.step_x), static_cast<std::uint16_t>(y + tracked.step_y),
            static_cast<std::uint8_t>(height + tracked.climb),
            static_cast<std::uint8_t>(facing + tracked.turn)};
}

void move_to(TrackedEnemy& tracked, EnemyTransform to) {
    const EnemyTransform from = tracked.added ? to : tracked.enemy.transform;
    const auto beyond_rounding = [](int wrapped) {
        const auto change = static_cast<std::int8_t>(wrapped);
        return std::abs(change) > 1 ? change : std::int8_t{};
    };
    tracked.step_x = static_cast<std::int16_t>(to.x - from.x);
    tracked.step_y = static_cast<std::int16_t>(to.y - from.y);
    tracked.turn = beyond_rounding(to.facing - from.facing);
    tracked.climb = beyond_rounding(to.height - from.height);
    tracked.added = false;
    tracked.enemy.transform = to;
}

} // namespace

/// Two frames may share a place, which costs only bytes.
std::size_t EnemyModel::place_of(const Kept& kept) {
    const replica::EnemyNet& net = kept.enemy.net;
    const std::size_t clip = 31 * index_of(net.archetype) + index_of(net.clip);
    return (521 * clip + std::size_t{2} * net.anim_frame + (kept.held_frame ? 1 : 0)) % places;
}

void EnemyModel::forecast(const Kept& before, Kept& now) const {
    const std::uint8_t step = frame_steps_[place_of(before)];
    now.enemy.net.anim_frame = static_cast<std::uint8_t>(before.enemy.net.anim_frame + step);
    now.held_frame = step == 0;
}

void EnemyModel::learn(const Kept& before, Kept& now) {
    const replica::EnemyNet& was = before.enemy.net;
    const replica::EnemyNet& is = now.enemy.net;
    const bool same_clip = is.archetype == was.archetype && is.clip == was.clip;
    if (same_clip) {
        frame_steps_[place_of(before)] = static_cast<std::uint8_t>(is.anim_frame - was.anim_frame);
    }
    now.held_frame = same_clip && is.anim_frame == was.anim_frame;
}

[[gnu::flatten]] void EnemyList::write(std::span<const replica::Enemy> enemies, Bytes& record,
                                       SectionWriter& sections) {
    list_.write(enemies, record, sections);
    const std::span<TrackedEnemy> tracked = list_.kept();
    for (Bytes* column : {&moves_, &turns_, &climbs_}) {
        column->resize(tracked.size());
    }
    leaps_.clear();
    const std::span<std::uint8_t> moves = moves_;
    const std::span<std::uint8_t> turns = turns_;
    const std::span<std::uint8_t> climbs = climbs_;
    for (std::size_t i = 0; i < tracked.size(); ++i) {
        const EnemyTransform actual = enemies[i].transform;
        const EnemyTransform expected = expected_of(tracked[i]);
        move_to(tracked[i], actual);
        const std::uint32_t x = folded(static_cast<std::int16_t>(actual.x - expected.x));
        const std::uint32_t y = folded(static_cast<std::int16_t>(actual.y - expected.y));
        if (std::max(x, y) <= greatest_in_move) {
            moves[i] = static_cast<std::uint8_t>(16 * x + y);
        } else {
            moves[i] = leap;
            put_number(leaps_, x);
            put_number(leaps_, y);
        }
        turns[i] = static_cast<std::uint8_t>(actual.facing - expected.facing);
        climbs[i] = static_cast<std::uint8_t>(actual.height - expected.height);
    }
    for (const Bytes* column : {&moves_, &leaps_, &turns_, &climbs_}) {
        sections.add(record, *column);
    }
}

[[gnu::flatten]] void EnemyList::read(Numbers& record, SectionReader& sections) {
    list_.read(record, sections);
    const std::span<TrackedEnemy> tracked = list_.kept();
    const ByteView moves = sections.next(record);
    Numbers leaps(sections.next(record));
    const ByteView turns = sections.next(record);
    const ByteView climbs = sections.next(record);
    if (moves.size() != tracked.size() || turns.size() != tracked.size() || climbs.size() != tracked.size()) {
        record.refuse();
        return;
    }
    bool in_order = true;
    std::uint64_t least_slot = 0;
    for (std::size_t i = 0; i < tracked.size(); ++i) {
        const auto x = static_cast<std::uint32_t>(moves[i] == leap ? leaps.next() : moves[i] / 16U);
        const auto y = static_cast<std::uint32_t>(moves[i] == leap ? leaps.next() : moves[i] % 16U);
        const EnemyTransform expected = expected_of(tracked[i]);
        move_to(tracked[i], {static_cast<std::uint16_t>(expected.x + static_cast<std::int16_t>(unfolded(x))),
                             static_cast<std::uint16_t>(expected.y + static_cast<std::int16_t>(unfolded(y))),
                             static_cast<std::uint8_t>(expected.height + climbs[i]),
                             static_cast<std::uint8_t>(expected.facing + turns[i])});
        in_order = in_order && tracked[i].enemy.slot >= least_slot;
        least_slot = std::uint64_t{tracked[i].enemy.slot} + 1;
    }
    if (leaps.broken() || !in_order || least_slot > replica::max_slots) {
        record.refuse();
    }
}

void EnemyList::clear() {
    list_.clear();
    list_.model = {};
}

std::vector<replica::Span<replica::Enemy>> EnemyList::blocks() const {
    std::vector<replica::Span<replica::Enemy>> blocks;
    const std::span<const TrackedEnemy> tracked = list_.kept();
    for (std::size_t next = 0; next < tracked.size();) {
        const auto first = static_cast<std::uint32_t>(blocks.size() * replica::slots_per_block);
        auto& block =
            blocks.emplace_back(replica::Span<replica::Enemy>{first, first + replica::slots_per_block - 1});
        block.items.reserve(tracked[next].enemy.slot <= block.last ? replica::slots_per_block : 0);
        for (; next < tracked.size() && tracked[next].enemy.slot <= block.last; ++next) {
            block.items.push_back(tracked[next].enemy);
        }
    }
    return blocks;
}

} // namespace skerry::capture::ticks
