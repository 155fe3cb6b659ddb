#pragma once

#include "shared/capture/ticks/edited_list.hpp"

// Enemies are a list (edited_list.hpp) of their EnemyNets, which seldom differ from their forecasts. Their
// transforms change all the time, so those follow as columns, with a byte for each enemy in order of slot.
//
//   moves      16 times the folded residual of x, plus that of y; or 255 if either is above 14
//   leaps      for each such 255, the two folded residuals as numbers
//   turns      the residual of the facing
//   climbs     the residual of the height
//
// A residual is the change since the tick before, less the expected change, wrapped at the field's width. An
// enemy is expected to repeat its last change, except that a turn or a climb of one step is taken for
// rounding. An added enemy starts from a transform of zeros, and is then expected to stand still.

namespace skerry::capture::ticks {

struct TrackedEnemy {
    replica::Enemy enemy;
    /// These four are the expected changes.
    std::int16_t step_x = 0;
    std::int16_t step_y = 0;
    std::int8_t turn = 0;
    std::int8_t climb = 0;
    bool held_frame = false; ///< It shows the same frame as on the tick before.
    bool added = true;       ///< It has no transform yet.
};

/// Forecasts animation, and so needs no catalogue: each frame of a clip is expected to be followed by
/// whichever frame last followed it. That learns where clips loop, where they stop, and how attacks stretch
/// them.
class EnemyModel {
public:
    using Item = replica::Enemy;
    using Kept = TrackedEnemy;

    static Item& item_in(Kept& kept) { return kept.enemy; }
    static auto& columns_in(auto& enemy) { return enemy.net; }
    static void set_key(Item& enemy, std::uint32_t key) { enemy.slot = key; }

    void forecast(const Kept& before, Kept& now) const;
    void learn(const Kept& before, Kept& now);

private:
    static constexpr std::size_t places = 1U << 16U;
    static std::size_t place_of(const Kept& kept);

    Bytes frame_steps_ = Bytes(places, 1);
};

class EnemyList {
public:
    void write(std::span<const replica::Enemy> enemies, Bytes& record, SectionWriter& sections);
    /// Breaks `record` if it is damaged. The EnemyNets still have to be checked.
    void read(Numbers& record, SectionReader& sections);
    /// Forgets the enemies, and all that has been learned from them.
    void clear();

    /// Gives every block up to that of the last enemy, as a page lists them.
    std::vector<replica::Span<replica::Enemy>> blocks() const;

private:
    EditedList<EnemyModel> list_;
    Bytes moves_;
    Bytes leaps_;
    Bytes turns_;
    Bytes climbs_;
};

} // namespace skerry::capture::ticks
