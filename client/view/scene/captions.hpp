#pragma once

#include "client/view/draw/label_layout.hpp"
#include "client/view/draw/pen.hpp"

namespace skerry::view {

struct CaptionStyle {
    Colour colour = paint::paper;
    Font font = Font::strong;
    LabelRank rank = LabelRank::news;
    float life = 0.9F; ///< In seconds.

    bool operator==(const CaptionStyle&) const = default;
};

/// The words and numbers that float up from where something happened.
class Captions {
public:
    /// Where the same words are up already, they stay up instead.
    void say(Point at, std::string words, CaptionStyle style);
    /// Shows `prefix` and the amount. It is added to a fresh number of the same style, if one is `within`
    /// that many u.
    void count(Point at, std::string prefix, std::int32_t amount, CaptionStyle style, float within);
    void update(float seconds);
    void write(const Pen& pen, LabelLayout& labels) const;

private:
    struct Caption {
        Point at;
        std::string words;
        std::optional<std::int64_t> amount;
        CaptionStyle style;
        float age = 0;
    };

    void add(Caption caption);

    std::vector<Caption> captions_;
};

} // namespace skerry::view
