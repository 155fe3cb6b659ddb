#pragma once

#include "client/view/draw/canvas.hpp"

namespace skerry::view {

/// Returns a box, in pixels, that holds the label on a canvas of that size. It errs on the large side.
Box bounds_of(const Label& label, Point canvas_size);

/// Where there is not room for two labels, the one of the earlier rank stays.
enum class LabelRank : std::uint8_t { urgent, friend_name, own_news, title, news };

/// Gathers one frame's labels, and writes those that fit without touching each other.
class LabelLayout {
public:
    /// Labels that have the same words and are `countable` merge when they are near, and show their number.
    void add(Label label, LabelRank rank, bool countable = false);
    /// Takes that area, in pixels, for something such as a health bar. Fails if a part of it is taken.
    bool claim(Box area);
    /// No label is written on that area, in pixels.
    void keep_clear(Box area) { written_.push_back(area); }
    /// A label whose place is taken moves up a line or two, or else is left out. In a `crowded` frame,
    /// labels merge from further apart.
    void write(Canvas& canvas, bool crowded = false);

private:
    struct Entry {
        Label label;
        LabelRank rank{};
        std::size_t order = 0;
        int count = 0; ///< 0 if it is not countable.
    };

    void merge(float within);

    std::vector<Entry> entries_;
    std::vector<Box> claimed_;
    std::vector<Box> written_;
};

} // namespace skerry::view
