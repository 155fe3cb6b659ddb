#pragma once

#include <span>
#include <string>
#include <string_view>

namespace skerry::lab {

/// A drawing, in pixels from its top left corner.
class Svg {
public:
    struct Point {
        double x = 0;
        double y = 0;
    };

    struct Font {
        std::string_view anchor = "start"; ///< Or "middle" or "end".
        int size = 12;
        bool bold = false;
        std::string_view colour = "#222222";
    };

    void line(std::span<const Point> points, std::string_view colour, double width = 1);
    void line(Point from, Point to, std::string_view colour, double width = 1);
    /// Fills a polygon with a tint of the colour.
    void shade(std::span<const Point> points, std::string_view colour);
    void dot(Point at, std::string_view colour);
    /// The words may be anybody's: they are cleaned and escaped.
    void text(Point at, std::string_view words, const Font& font);

    std::string document(Point size, std::string_view title) const;

private:
    std::string body_;
};

} // namespace skerry::lab
