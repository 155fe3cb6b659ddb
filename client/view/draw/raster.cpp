#include "client/view/draw/raster.hpp"

namespace skerry::view {
namespace {

/// Corners are brought within this, so that no sum overflows whatever a server sends.
constexpr float furthest_corner = 1e6F;
constexpr std::uint32_t opaque_pixel = 0xff000000U;

struct RasterCorner {
    int x = 0;
    int y = 0;
    Colour colour;
};

/// Red, green, blue and opacity, each from 0 to 255.
using Channels = std::array<float, 4>;

int whole_pixels(float coordinate) {
    // A NaN fails the comparison too.
    return static_cast<int>(coordinate > -furthest_corner ? std::min(coordinate, furthest_corner)
                                                          : -furthest_corner);
}

Channels channels_of(Colour colour) {
    return {real(colour.r), real(colour.g), real(colour.b), real(colour.a)};
}

/// Red and blue are far enough apart in a pixel to be multiplied together.
std::uint32_t laid_over(std::uint32_t under, std::uint32_t over, std::uint32_t opacity) {
    const std::uint32_t share = opacity + (opacity >> 7U);
    const auto blended = [&](std::uint32_t mask) {
        return (((over & mask) * share + (under & mask) * (256 - share)) >> 8U) & mask;
    };
    return opaque_pixel | blended(0xff00ffU) | blended(0xff00U);
}

std::uint32_t pixel_of(std::uint32_t red, std::uint32_t green, std::uint32_t blue) {
    return opaque_pixel | red << 16U | green << 8U | blue;
}

/// Returns the first pixel of that row whose centre is on the edge or right of it. Neighbouring triangles get
/// the same answer, so they neither overlap nor leave a crack.
int first_beyond(const RasterCorner& top, const RasterCorner& bottom, int row, int width) {
    const double x = top.x - 0.5 + (bottom.x - top.x) * (row - top.y + 0.5) / (bottom.y - top.y);
    const double inside = std::clamp<double>(x, 0, width);
    const auto below = static_cast<int>(inside);
    return below < inside ? below + 1 : below;
}

/// Calls `fill` with each row's pixels, and the place of the first. The corners go from top to bottom.
template <typename Fill>
void each_row(const Raster& raster, const std::array<RasterCorner, 3>& corners, const Fill& fill) {
    const auto& [top, middle, bottom] = corners;
    const int end = std::min(bottom.y, raster.height);
    for (int y = std::max(top.y, 0); y < end; ++y) {
        const int one = first_beyond(top, bottom, y, raster.width);
        const int other = y < middle.y ? first_beyond(top, middle, y, raster.width)
                                       : first_beyond(middle, bottom, y, raster.width);
        if (const int x = std::min(one, other); one != other) {
            fill(raster.pixels.subspan(static_cast<std::size_t>(y) * raster.pitch + x, std::abs(one - other)),
                 x, y);
        }
    }
}

void fill_flat(const Raster& raster, const std::array<RasterCorner, 3>& corners, Colour colour) {
    const std::uint32_t over = pixel_of(colour.r, colour.g, colour.b);
    each_row(raster, corners, [&](std::span<std::uint32_t> row, int /*x*/, int /*y*/) {
        if (colour.a == 255) {
            std::fill_n(row.data(), row.size(), over);
            return;
        }
        for (std::uint32_t& pixel : row) {
            pixel = laid_over(pixel, over, colour.a);
        }
    });
}

/// Fills a row whose colour goes evenly from one end's to the other's, in steps of 1/65536.
void fill_graded_row(std::span<std::uint32_t> row, const Channels& first, const Channels& last) {
    constexpr float steps = 65536;
    std::array<std::uint32_t, 4> now{};
    std::array<std::uint32_t, 4> step{};
    for (std::size_t i = 0; i < now.size(); ++i) {
        now[i] = static_cast<std::uint32_t>((first[i] + 0.5F) * steps);
        // A step down wraps round, and so subtracts.
        step[i] = static_cast<std::uint32_t>(
            static_cast<std::int32_t>((last[i] - first[i]) * steps / std::max(real(row.size() - 1), 1.0F)));
    }
    auto [red, green, blue, opacity] = now;
    const auto [more_red, more_green, more_blue, more_opacity] = step;
    for (std::uint32_t& pixel : row) {
        pixel = laid_over(pixel, pixel_of(red >> 16U, green >> 16U, blue >> 16U), opacity >> 16U);
        red += more_red;
        green += more_green;
        blue += more_blue;
        opacity += more_opacity;
    }
}

void fill_graded(const Raster& raster, const std::array<RasterCorner, 3>& corners) {
    const auto from_top = [&](int x, int y) { return Point{real(x - corners[0].x), real(y - corners[0].y)}; };
    const Point to_middle = from_top(corners[1].x, corners[1].y);
    const Point to_bottom = from_top(corners[2].x, corners[2].y);
    const float area = cross(to_middle, to_bottom);
    if (area == 0) {
        return;
    }
    const std::array colours{channels_of(corners[0].colour), channels_of(corners[1].colour),
                             channels_of(corners[2].colour)};
    const auto colour_at = [&](int x, int y) {
        const Point centre = from_top(x, y) + Point{0.5F, 0.5F};
        const float of_middle = cross(centre, to_bottom) / area;
        const float of_bottom = cross(to_middle, centre) / area;
        Channels mixed = colours[0];
        for (std::size_t i = 0; i < mixed.size(); ++i) {
            mixed[i] = std::clamp(mixed[i] + (colours[1][i] - mixed[i]) * of_middle +
                                      (colours[2][i] - mixed[i]) * of_bottom,
                                  0.0F, 255.0F);
        }
        return mixed;
    };
    each_row(raster, corners, [&](std::span<std::uint32_t> row, int x, int y) {
        fill_graded_row(row, colour_at(x, y), colour_at(x + static_cast<int>(row.size()) - 1, y));
    });
}

} // namespace

void Raster::fill(std::span<const Point> corners, std::span<const Colour> colours) const {
    const auto corner = [&](std::size_t i) {
        return RasterCorner{whole_pixels(corners[i].x), whole_pixels(corners[i].y), colours[i]};
    };
    for (std::size_t i = 0; i + 2 < corners.size(); i += 3) {
        std::array sorted{corner(i), corner(i + 1), corner(i + 2)};
        for (const std::size_t upper : {0U, 1U, 0U}) {
            if (sorted[upper + 1].y < sorted[upper].y) {
                std::swap(sorted[upper], sorted[upper + 1]);
            }
        }
        if (colours[i] == colours[i + 1] && colours[i] == colours[i + 2]) {
            fill_flat(*this, sorted, colours[i]);
        } else {
            fill_graded(*this, sorted);
        }
    }
}

} // namespace skerry::view
