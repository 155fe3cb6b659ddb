#include "server/enemy/defs/read/aseprite.hpp"

#include "server/document/foreign.hpp"
#include "server/document/form.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <charconv>

namespace skerry::enemy::defs {
namespace {

using document::excerpt;
using document::Findings;
using document::Foreign;
using document::Value;
using world::SheetStep;

/// Aseprite's own limit on a canvas, and on how often a tag repeats.
constexpr std::int32_t aseprite_most = 65'535;

/// The names that artists give their tags, in any case, and the token that each answers to.
constexpr auto ordinary_tags = std::to_array<std::pair<std::string_view, std::string_view>>({
    {"idle", "wat"},
    {"stand", "wat"},
    {"walk", "wlk"},
    {"move", "wlk"},
    {"run", "run"},
    {"attack", "atk"},
    {"hurt", "dmg"},
    {"hit", "dmg"},
    {"damage", "dmg"},
    {"death", "ded"},
    {"dead", "ded"},
    {"die", "ded"},
    {"alert", "tht"},
    {"taunt", "tht"},
});

std::string in_lower_case(std::string_view name) {
    std::string lower(name);
    std::ranges::transform(lower, lower.begin(),
                           [](unsigned char c) { return static_cast<char>(std::tolower(c)); });
    return lower;
}

Vec2 pixel_in(const Foreign& written) {
    return {written.whole("x", -aseprite_most, aseprite_most),
            written.whole("y", -aseprite_most, aseprite_most)};
}

Vec2 size_in(const Foreign& written) {
    return {written.whole("w", 0, aseprite_most), written.whole("h", 0, aseprite_most)};
}

/// The slice named "pivot", or else the first that has a pivot; null if there is neither.
const Value* pivot_slice(const Foreign& meta, Findings& findings) {
    const Value* first = nullptr;
    for (const Value& written : meta.list("slices")) {
        const Foreign slice(written, findings);
        if (in_lower_case(slice.text("name")) == "pivot") {
            return &written;
        }
        if (first == nullptr &&
            std::ranges::any_of(slice.list("keys"), [](const Value& key) { return key.has("pivot"); })) {
            first = &written;
        }
    }
    return first;
}

/// By the frame from which each holds, in half pixels from the corner of the canvas.
std::map<std::size_t, Vec2> read_pivots(const Foreign& meta, Findings& findings) {
    std::map<std::size_t, Vec2> pivots;
    const Value* slice = pivot_slice(meta, findings);
    const std::span<const Value> keys =
        slice != nullptr ? Foreign(*slice, findings).list("keys") : std::span<const Value>();
    for (const Value& written : keys) {
        const Foreign key(written, findings);
        const Foreign bounds = key.object("bounds");
        const Vec2 corner = pixel_in(bounds);
        const Vec2 size = size_in(bounds);
        const Vec2 pivot = key.has("pivot") ? pixel_in(key.object("pivot")) : Vec2{};
        // A slice with no size is hidden from that frame on, and the last pivot is kept.
        if (size.x > 0 && size.y > 0) {
            pivots[key.whole("frame", 0, aseprite_most)] =
                corner + corner + (key.has("pivot") ? pivot + pivot : size);
        }
    }
    return pivots;
}

/// Adds the frames to the sheet, and gives how long each is shown.
std::vector<SheetStep> read_frames(const Value& frames, const Foreign& meta, world::Sheet& sheet,
                                   Findings& findings) {
    if (frames.items.empty() || frames.items.size() > world::max_sheet_frames) {
        findings.error(frames, fmt::format("a sheet has from 1 to {} frames", world::max_sheet_frames));
        return {};
    }
    const std::map<std::size_t, Vec2> pivots = read_pivots(meta, findings);
    std::vector<SheetStep> steps;
    // The hash form and the array form both list their frames in order.
    for (const Value& written : frames.items) {
        const Foreign frame(written, findings);
        const Vec2 corner = pixel_in(frame.object("frame"));
        const Vec2 size = size_in(frame.object("frame"));
        if (frame.flag("rotated")) {
            findings.error(written.at("rotated"),
                           "this frame is packed on its side; export the sheet without rotation");
        } else if (corner.x < 0 || corner.y < 0 || corner.x + size.x > sheet.width ||
                   corner.y + size.y > sheet.height) {
            findings.error(written.at("frame"),
                           fmt::format("this frame is outside the picture, which is {} by {}", sheet.width,
                                       sheet.height));
        }
        const Vec2 trim = frame.has("spriteSourceSize") ? pixel_in(frame.object("spriteSourceSize")) : Vec2{};
        Vec2 pivot = frame.has("sourceSize") ? size_in(frame.object("sourceSize")) : size;
        if (const auto next = pivots.upper_bound(steps.size()); !pivots.empty()) {
            pivot = (next == pivots.begin() ? next : std::prev(next))->second;
        }
        sheet.frames.push_back({corner.x, corner.y, size.x, size.y, pivot - trim - trim});
        steps.push_back(
            {static_cast<std::uint16_t>(steps.size()),
             static_cast<std::uint16_t>(frame.whole("duration", 1, world::max_step_milliseconds, 100))});
    }
    return steps;
}

/// 0 if the tag does not say. Aseprite writes the number in quotes.
std::int32_t repeats_of(const Foreign& tag, Findings& findings) {
    const Value* written = tag.value().find("repeat");
    if (written == nullptr) {
        return 0;
    }
    std::uint16_t count = 0;
    const char* end = written->text.data() + written->text.size();
    if (const auto [stop, error] = std::from_chars(written->text.data(), end, count);
        error != std::errc{} || stop != end) {
        findings.error(*written, fmt::format("expected a whole number from 0 to {}", aseprite_most));
    }
    return count;
}

/// A ping-pong counts each way as one repeat, and shows the frame at which it turns once.
std::vector<SheetStep> played(std::vector<SheetStep> pass, bool bounces, std::int32_t repeats) {
    std::vector<SheetStep> steps = pass;
    bounces = bounces && pass.size() > 1;
    if (bounces && repeats == 0) {
        // It is left ready to loop, without its first frame twice in a row.
        steps.insert(steps.end(), pass.rbegin() + 1, pass.rend() - 1);
    }
    for (std::int32_t i = 1; i < repeats && steps.size() <= world::max_sheet_steps; ++i) {
        if (bounces) {
            std::ranges::reverse(pass);
        }
        steps.insert(steps.end(), pass.begin() + (bounces ? 1 : 0), pass.end());
    }
    return steps;
}

/// Empty if the tag has a fault.
std::vector<SheetStep> steps_of(const Foreign& tag, std::span<const SheetStep> frames, Findings& findings) {
    static constexpr auto directions =
        std::to_array<std::string_view>({"forward", "reverse", "pingpong", "pingpong_reverse"});
    const std::int32_t from = tag.whole("from", 0, aseprite_most);
    const std::int32_t to = tag.whole("to", from, aseprite_most);
    const std::string_view direction = tag.has("direction") ? tag.text("direction") : "forward";
    if (std::cmp_greater_equal(to, frames.size())) {
        findings.error(
            tag.value(),
            fmt::format("the tag \"{}\" ends on frame {}, counted from 0, and the sheet has {} frames; "
                        "export all frames, without Ignore Empty",
                        excerpt(tag.text("name")), to, frames.size()));
        return {};
    }
    if (std::ranges::find(directions, direction) == directions.end()) {
        findings.no_such(tag.value().at("direction"), "direction", directions);
        return {};
    }
    std::vector<SheetStep> pass(frames.begin() + from, frames.begin() + to + 1);
    if (direction.ends_with("reverse")) {
        std::ranges::reverse(pass);
    }
    return played(std::move(pass), direction.starts_with("pingpong"), repeats_of(tag, findings));
}

/// Gives false once the sheet has no room for more.
bool add_clip(std::string_view name, std::vector<SheetStep> steps, const Value& where, AsepriteExport& read,
              Findings& findings) {
    std::size_t all_steps = steps.size();
    for (const std::vector<SheetStep>& clip : read.sheet.clips) {
        all_steps += clip.size();
    }
    if (all_steps > world::max_sheet_steps || read.rig.clips.size() == max_clips) {
        findings.error(
            where, fmt::format("a sheet may have at most {} tags, which with their repeats show {} frames",
                               max_clips, world::max_sheet_steps));
        return false;
    }
    std::int32_t milliseconds = 0;
    for (const SheetStep step : steps) {
        milliseconds += step.milliseconds;
    }
    const double seconds = milliseconds / 1000.0;
    if (seconds > longest_clip) {
        findings.error(
            where,
            fmt::format("the clip \"{}\" lasts {} s, and the limit is {} s; shorten it, or repeat it less",
                        name, seconds, longest_clip));
    }
    read.rig.clips.push_back({std::string(name), std::max(Ticks::from_seconds(seconds), one_tick)});
    read.sheet.clips.push_back(std::move(steps));
    for (const auto& [ordinary, token] : ordinary_tags) {
        if (in_lower_case(name) == ordinary) {
            read.rig.aliases[std::string(token)].emplace_back(name);
        }
    }
    return true;
}

void read_tags(const Foreign& meta, const std::vector<SheetStep>& frames, AsepriteExport& read,
               Findings& findings) {
    read.rig.written = !meta.list("frameTags").empty();
    if (!read.rig.written && frames.size() > 1) {
        findings.warn(meta.value(),
                      "the sheet has no tags, so all its frames are one clip, \"idle\"; tag each "
                      "animation, and tick Tags in the export");
    }
    if (!read.rig.written) {
        add_clip("idle", frames, meta.value(), read, findings);
    }
    for (const Value& written : meta.list("frameTags")) {
        const Foreign tag(written, findings);
        const std::string_view name = tag.text("name");
        if (!document::is_name(name)) {
            findings.error(written, fmt::format("a tag's name is 1 to {} bytes of plain text",
                                                document::max_name_bytes));
        } else if (std::ranges::find(read.rig.clips, name, &world::Clip::name) != read.rig.clips.end()) {
            findings.warn(
                written,
                fmt::format("an earlier tag is also called \"{}\", so this one is never played; rename it",
                            name));
        } else if (!add_clip(name, steps_of(tag, frames, findings), written, read, findings)) {
            return;
        }
    }
}

} // namespace

bool is_aseprite_export(const Value& file) {
    return file.has("frames") && file.has("meta");
}

std::optional<AsepriteExport> read_aseprite_export(const Value& file, std::string_view id,
                                                   Findings& findings) {
    const std::size_t errors = findings.errors();
    const Foreign meta = Foreign(file, findings).object("meta");
    const Foreign size = meta.object("size");
    AsepriteExport read;
    read.sheet.image = meta.has("image") ? std::string(document::file_name_in(meta.text("image")))
                                         : fmt::format("{}.png", id);
    read.sheet.width = size.whole("w", 1, world::max_sheet_side);
    read.sheet.height = size.whole("h", 1, world::max_sheet_side);
    if (findings.errors() > errors) {
        return std::nullopt;
    }
    const std::vector<SheetStep> frames = read_frames(file.at("frames"), meta, read.sheet, findings);
    if (!frames.empty()) {
        read_tags(meta, frames, read, findings);
    }
    if (findings.errors() > errors) {
        return std::nullopt;
    }
    const world::ClipId resting = find_clip(read.rig, "wat");
    read.sheet.resting_clip = resting == world::ClipId::none ? 0 : static_cast<std::uint8_t>(resting);
    return read;
}

} // namespace skerry::enemy::defs
