#include "server/content/read/pictures.hpp"

#include <fmt/format.h>
#include <png.h>
#include <zstd.h>

#include <algorithm>

namespace skerry::content {
namespace {

using world::Colour;
using Pixels = std::vector<Colour>;

static_assert(sizeof(Colour) == 4);

/// The size is compared before any pixel is read, so a file cannot unpack to more than its sheet has claimed.
Result<Pixels> decode_png(std::string_view bytes, const world::Sheet& sheet) {
    png_image image{.version = PNG_IMAGE_VERSION};
    const std::unique_ptr<png_image, void (*)(png_image*)> guard(&image, png_image_free);
    const auto unreadable = [&] {
        return Error{fmt::format("cannot be read as a PNG picture ({}); export it again",
                                 excerpt(static_cast<const char*>(image.message)))};
    };
    if (png_image_begin_read_from_memory(&image, bytes.data(), bytes.size()) == 0) {
        return unreadable();
    }
    if (std::cmp_not_equal(image.width, sheet.width) || std::cmp_not_equal(image.height, sheet.height)) {
        return Error{
            fmt::format("is {} by {} pixels, but this file is of one that is {} by {}; export both again",
                        image.width, image.height, sheet.width, sheet.height)};
    }
    image.format = PNG_FORMAT_RGBA;
    image.flags |= PNG_IMAGE_FLAG_16BIT_sRGB;
    Pixels pixels(sheet.pixel_count());
    if (png_image_finish_read(&image, nullptr, pixels.data(), 0, nullptr) == 0) {
        return unreadable();
    }
    // What an artist has erased may still be in the file, and need not reach the players.
    std::ranges::replace_if(pixels, [](Colour pixel) { return pixel.a == 0; }, Colour{0, 0, 0, 0});
    return pixels;
}

Bytes packed(const Pixels& pixels) {
    constexpr int level = 6;
    const std::size_t size = pixels.size() * sizeof(Colour);
    Bytes bytes(ZSTD_compressBound(size));
    const std::size_t used = ZSTD_compress(bytes.data(), bytes.size(), pixels.data(), size, level);
    SKERRY_ASSERT(ZSTD_isError(used) == 0);
    return {bytes.begin(), bytes.begin() + static_cast<std::ptrdiff_t>(used)};
}

/// What a resting frame looks like from afar.
struct Likeness {
    Colour colour;
    Vec2 size{16, 16}; ///< In pixels.
};

Likeness likeness_of(const world::Sheet& sheet, const Pixels& pixels) {
    const world::SheetFrame& frame = sheet.frames[sheet.clips[sheet.resting_clip].front().frame];
    std::array<std::uint64_t, 3> sums{};
    std::uint64_t weights = 0;
    Vec2 least{frame.width, frame.height};
    Vec2 most;
    for (std::int32_t i = 0; i < frame.width * frame.height; ++i) {
        const Vec2 at{i % frame.width, i / frame.width};
        const Colour pixel = pixels[(frame.y + at.y) * sheet.width + frame.x + at.x];
        // Bright pixels count for more, or the dark outline would muddy the colour.
        const std::uint64_t brightness = 1 + std::max({pixel.r, pixel.g, pixel.b});
        const std::uint64_t weight = pixel.a * brightness * brightness;
        sums = {sums[0] + weight * pixel.r, sums[1] + weight * pixel.g, sums[2] + weight * pixel.b};
        weights += weight;
        if (pixel.a > 0) {
            least = {std::min(least.x, at.x), std::min(least.y, at.y)};
            most = {std::max(most.x, at.x + 1), std::max(most.y, at.y + 1)};
        }
    }
    const auto mean = [&](std::size_t channel) { return static_cast<std::uint8_t>(sums[channel] / weights); };
    return weights == 0 ? Likeness{} : Likeness{{mean(0), mean(1), mean(2)}, most - least};
}

/// A round body with two eyes, which show where it faces.
std::vector<world::Part> plain_look(const Likeness& likeness, std::int32_t pixels_per_u) {
    const Length radius = std::clamp((likeness.size.x + likeness.size.y) * one_u / (5 * pixels_per_u), 100,
                                     world::max_frame_reach);
    return {{.radii = {radius, radius}, .colour = likeness.colour, .motion = world::PartMotion::pulse},
            {.at = {radius * 2 / 3, radius * 2 / 5},
             .radii = {radius / 5, radius / 5},
             .mirrored = true,
             .motion = world::PartMotion::swell}};
}

Result<Pixels> picture_of(const world::Sheet& sheet, const DataFiles& files) {
    const std::string name = "models/" + sheet.image;
    if (const auto file = files.bytes.find(name); file != files.bytes.end()) {
        Result<Pixels> pixels = decode_png(file->second, sheet);
        return pixels ? std::move(pixels)
                      : Error{fmt::format("{} {}", excerpt(name), pixels.error().message)};
    }
    std::vector<std::string_view> pictures;
    for (const auto& [other, bytes] : files.bytes) {
        if (other.ends_with(".png")) {
            pictures.push_back(other);
        }
    }
    const std::string_view meant = likeliest(name, pictures);
    return Error{fmt::format("there is no picture {}; export the sheet as a .png file beside this one{}",
                             excerpt(name),
                             meant.empty() ? "" : fmt::format(", or rename {}", excerpt(meant)))};
}

} // namespace

void add_pictures(const DataFiles& files, Library& library, Findings& findings) {
    std::vector<world::Sheet>& sheets = library.content.sheets;
    std::vector<Likeness> likenesses(sheets.size());
    std::size_t pixel_count = 0;
    std::size_t packed_bytes = 0;
    for (std::size_t i = 0; i < sheets.size(); ++i) {
        const Value& where = library.sources.sheet_images[i];
        pixel_count += sheets[i].pixel_count();
        if (pixel_count > world::max_pixels_of_all_sheets) {
            findings.error(
                where,
                fmt::format(
                    "with this one the sheets have {} pixels, and the limit is {}; trim or shrink them",
                    pixel_count, world::max_pixels_of_all_sheets));
            return;
        }
        const Result<Pixels> pixels = picture_of(sheets[i], files);
        if (!pixels) {
            findings.error(where, pixels.error().message);
            continue;
        }
        sheets[i].packed_pixels = packed(*pixels);
        likenesses[i] = likeness_of(sheets[i], *pixels);
        packed_bytes += sheets[i].packed_pixels.size();
        if (packed_bytes > world::max_packed_bytes_of_all_sheets) {
            findings.error(
                where, fmt::format("with this one the sheets take more than {} MiB to send to each player; "
                                   "shrink them, or use fewer colours",
                                   world::max_packed_bytes_of_all_sheets >> 20U));
            return;
        }
    }
    for (world::Model& model : library.content.models) {
        if (model.sheet && model.look.empty()) {
            model.look = plain_look(likenesses[model.sheet->sheet], model.sheet->pixels_per_u);
        }
    }
}

} // namespace skerry::content
