#pragma once

#include "server/enemy/motion/move.hpp"
#include "server/enemy/motion/ranks.hpp"

#include <string_view>
#include <vector>

// A large crowd moves in three passes over strips of the map, and in none does a strip read what another
// writes.
//
// 1. `line_up` copies the bodies into the ranks.
// 2. `propose` moves each body by the rule of move.hpp, against the others as the ranks have them.
// 3. `give_way` puts a body back if it has ended on the same ground as one of an earlier rank. The place
//    that it came from is still clear, because every other move went round it. Then each strip brings
//    its own rows of the grid up to date.

namespace skerry::enemy::motion {

/// Two of the smallest bodies could pass through each other if each went 0.8 u.
constexpr Length longest_move_together = 600;

/// A longer step might come out of separation's rounding as more than one stride.
constexpr Length longest_ordinary_move = world::longest_stride - 4;

struct Tick {
    Bodies& bodies;
    std::span<const Intent> intents;
    Setting setting;
};

/// A body that stands for all of a pile that cannot move.
struct StandIn {
    Rank rank = 0;
    Vec2 at;
    Length half_size = 0;
};

/// The storage of one hand of the crew.
struct alignas(64) Hand {
    Neighbours near;
    std::vector<StandIn> stand_ins;
    std::vector<Rank> notes;
    std::size_t noted = 0; ///< How much of `notes` is in use.
    std::vector<std::int16_t> contacts;
    // These are by rank, from the first of the strip in hand.
    std::vector<Length> push_x;
    std::vector<Length> push_y;
    std::vector<std::int16_t> inset_x; ///< From the edge of some cell.
    std::vector<std::int16_t> inset_y;

    void make_room(std::size_t ranks);
    /// Sizes the arrays that are by rank.
    void fit(std::size_t ranks);
};

/// One strip's share of a pass.
struct Job {
    const Tick& tick;
    Ranks& ranks;
    Strip& strip;
    Hand& hand;
};

struct Passes {
    std::string_view name;
    /// Ends the line-up. It works out the reaches, and drops the traits that a step belies.
    void (*size_up)(Ranks& ranks, Strip& strip) = nullptr;
    void (*propose)(const Job& job) = nullptr;
    void (*give_way)(const Job& job) = nullptr;
};

void line_up(const Job& job);

/// If the ranks from `begin` to `end`, which are one cell's, are a heap, replaces them with a few that stand
/// for it. Gives their new end.
Rank thin_heap(const Job& job, Grid::Cell cell, const Grid::Layer& layer, Rank begin, Rank end);

Passes plain_passes();
/// Those that this processor can run, best first.
std::vector<Passes> vector_passes();

/// Gives one body's move by the plain rule to the ranks, and leaves its place for the caller to change.
/// `others` are in order, and include all within its reach.
void propose_singly(const Job& job, Rank rank, std::span<const Rank> others, Vec2 push);
/// Puts a body back where it came from.
void give_way_to(const Job& job, Rank rank, Rank winner);

} // namespace skerry::enemy::motion
