#pragma once

#include "client/view/draw/image.hpp"

#include <optional>
#include <span>
#include <string>
#include <vector>

namespace skerry::view {

enum class Font : std::uint8_t { body, small, strong, large, title };
enum class Align : std::uint8_t { left, centre, right };

struct TextStyle {
    Font font = Font::small;
    Colour colour = paint::paper;
    Align align = Align::centre;
    float max_width = 0; ///< Longer text is cut off. 0 means no limit.
};

struct Label {
    Point at; ///< The anchor, which is half way down the line of text.
    std::string text;
    TextStyle style;
};

/// Triangles that were worked out once, to be drawn many times.
struct Mesh {
    std::vector<Point> corners;
    std::vector<Colour> colours; ///< One for each corner.
    bool opaque = true;

    /// Gives the colours under that tint. The last are kept, because most of a crowd is tinted alike.
    const std::vector<Colour>& tinted(Tint tint) const;

    mutable Tint last_tint;
    mutable std::vector<Colour> last_tinted;
};

/// Takes a point to `origin + x_axis * x + y_axis * y`.
struct Transform {
    Point origin;
    Point x_axis{1, 0};
    Point y_axis{0, 1};
};

/// One frame as plain data, in pixels: flat triangles and stamps from back to front, and text above them all.
class Canvas {
public:
    /// Consecutive shapes of one kind. A software renderer is far faster at opaque shapes and upright boxes.
    struct Run {
        std::size_t first = 0;
        std::size_t count = 0;
        bool opaque = true;
        bool boxes = false; ///< Each six corners form one box, which spans from the first to the last.
        std::optional<std::size_t> stamp; ///< The run is then this one stamp, and has no corners.
    };

    void clear(Point size, Colour background);
    /// A shape that lies wholly off the canvas is dropped.
    void triangle(Point a, Point b, Point c, Colour colour);
    /// The colour blends between those of the corners.
    void triangle(const std::array<Point, 3>& corners, const std::array<Colour, 3>& colours);
    void box(Box area, Colour colour);
    void mesh(const Mesh& mesh, const Transform& transform, Tint tint);
    void stamp(Stamp stamp);
    void label(Label label);
    /// Removes the labels that would otherwise show through a bar drawn along the bottom.
    void drop_labels_below(float y);

    /// Text is written above all shapes, so a panel removes the labels that it covers.
    template <typename Predicate>
    void drop_labels_if(Predicate covered) {
        std::erase_if(labels_, covered);
    }

    Point size() const { return size_; }
    Colour background() const { return background_; }
    std::span<const Point> corners() const { return corners_; }
    /// Overwrites `out` with the corners, scaled and then moved, as a renderer takes them.
    void copy_corners(float scale, Point offset, std::vector<Point>& out) const;
    std::span<const Colour> colours() const { return colours_; }
    std::span<const Run> runs() const { return runs_; }
    std::span<const Stamp> stamps() const { return stamps_; }
    std::span<const Label> labels() const { return labels_; }

private:
    bool shows(Box area, Colour colour) const;
    void add(std::initializer_list<Point> corners, Colour colour, bool is_box);
    void extend_run(std::size_t corners, bool opaque, bool is_box);

    Point size_;
    Colour background_;
    std::vector<Point> corners_;
    std::vector<Colour> colours_; ///< One for each corner.
    std::vector<Run> runs_;
    std::vector<Stamp> stamps_;
    std::vector<Label> labels_;
};

} // namespace skerry::view
