#pragma once

#include "client/link/view.hpp"

#include <deque>

namespace skerry::view {

/// Recent lines, which fade, and the box for typing one.
class ChatBox {
public:
    void open() { opening_ = typing_ = true; }
    bool typing() const { return typing_; }
    bool opening() const { return opening_; }
    /// Gives a line when the player sends one.
    std::optional<std::string> draw(const link::View& view, float seconds);

private:
    void draw_lines(const link::View& view) const;
    std::optional<std::string> draw_entry();

    std::deque<float> ages_; ///< Of the latest lines, newest first.
    std::uint64_t count_ = 0;
    std::string draft_;
    bool typing_ = false;
    bool opening_ = false;
};

} // namespace skerry::view
