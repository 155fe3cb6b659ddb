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
    /// Gives a line when the player sends one. The lines stand `raised` panel units above their usual place.
    std::optional<std::string> draw(const link::View& view, float seconds, float raised = 0);

private:
    void draw_lines(const link::View& view, float raised) const;
    std::optional<std::string> draw_entry();

    std::deque<float> ages_; ///< Of the latest lines, newest first.
    std::uint64_t count_ = 0;
    std::string draft_;
    bool typing_ = false;
    bool opening_ = false;
};

} // namespace skerry::view
