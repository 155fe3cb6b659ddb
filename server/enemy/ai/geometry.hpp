#pragma once

#include "shared/core/angle.hpp"

#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>
#include <vector>

// The square roots and divisions of steering, for many vectors at once. The results are exactly those of
// `with_length`, `clamped` and `angle_of`, with every instruction set.

namespace skerry::enemy::ai {

/// Enemies are taken through each stage of their thinking this many at a time. Their minds stay in the cache
/// from one stage to the next.
constexpr std::size_t batch_size = 128;

/// Vectors that are no longer than the map's diagonal, each with a number.
struct VectorBatch {
    /// The lanes of the last step may run on past `size`.
    using Numbers = std::array<std::int32_t, batch_size + 4>;

    Numbers x;
    Numbers y;
    Numbers number;
    std::size_t size = 0;

    void add(Vec2 v, std::int32_t its_number = 0) { set(size++, v, its_number); }
    void set(std::size_t i, Vec2 v, std::int32_t its_number) {
        x[i] = v.x;
        y[i] = v.y;
        number[i] = its_number;
    }
    Vec2 operator[](std::size_t i) const { return {x[i], y[i]}; }
};

struct Geometry {
    std::string_view instruction_set;
    void (*with_length)(VectorBatch& batch) = nullptr; ///< Each vector's number is the length,
    void (*clamped)(VectorBatch& batch) = nullptr;     ///< or the limit.
    /// Puts each vector's angle in its number, and spoils the vector.
    void (*angle_of)(VectorBatch& batch) = nullptr;
};

/// Those that this processor can run, with the quickest first and the plain one last.
std::vector<Geometry> geometries();

const Geometry& quickest_geometry();

} // namespace skerry::enemy::ai
