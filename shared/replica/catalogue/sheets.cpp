#include "shared/replica/catalogue/sheets.hpp"

#include <algorithm>

namespace skerry::replica {
namespace {

world::SheetFrame read_frame(CheckedReader& reader, const proto::SheetFrame& wire,
                             const world::Sheet& sheet) {
    const std::int32_t x = reader.in(wire.x(), {0, sheet.width}, "frame's x");
    const std::int32_t y = reader.in(wire.y(), {0, sheet.height}, "frame's y");
    return {x, y, reader.in(wire.width(), {0, sheet.width - x}, "frame's width"),
            reader.in(wire.height(), {0, sheet.height - y}, "frame's height"), reader.vec(wire.pivot())};
}

} // namespace

Offset<proto::Sheet> write_sheet(Builder& builder, const world::Sheet& sheet) {
    const auto image = builder.CreateString(sheet.image);
    const auto pixels = builder.CreateVector(sheet.packed_pixels);
    const auto frames = write_all(builder, sheet.frames, [](const world::SheetFrame& frame) {
        return proto::SheetFrame(frame.x, frame.y, frame.width, frame.height, to_wire(frame.pivot));
    });
    const auto clips = write_all(builder, sheet.clips, [&](const std::vector<world::SheetStep>& steps) {
        return proto::CreateSheetClip(builder, write_all(builder, steps, [](world::SheetStep step) {
                                          return proto::SheetStep(step.frame, step.milliseconds);
                                      }));
    });
    return proto::CreateSheet(builder, image, sheet.width, sheet.height, pixels, frames, clips,
                              sheet.resting_clip);
}

Offset<proto::SheetUse> write_sheet_use(Builder& builder, const std::optional<world::SheetUse>& use) {
    return use ? proto::CreateSheetUse(builder, use->sheet, use->pixels_per_u,
                                       to_wire<proto::Turning>(use->turning), use->faces.turns)
               : 0;
}

world::Sheet read_sheet(CheckedReader& reader, const proto::Sheet& wire) {
    world::Sheet sheet{.image = reader.text(wire.image()),
                       .width = reader.in(wire.width(), {1, world::max_sheet_side}, "sheet's width"),
                       .height = reader.in(wire.height(), {1, world::max_sheet_side}, "sheet's height"),
                       .packed_pixels = reader.all(wire.packed_pixels(), std::identity{}),
                       .resting_clip = wire.resting_clip()};
    sheet.frames = reader.all(
        wire.frames(), [&](const proto::SheetFrame* frame) { return read_frame(reader, *frame, sheet); });
    std::size_t steps = 0;
    const auto read_step = [&](const proto::SheetStep* step) {
        reader.require(step->frame() < sheet.frames.size(), "a clip names a frame that its sheet lacks");
        reader.require(step->milliseconds() > 0, "a frame is shown for no time");
        ++steps;
        return world::SheetStep{step->frame(), step->milliseconds()};
    };
    sheet.clips = reader.all(
        wire.clips(), [&](const proto::SheetClip* clip) { return reader.all(clip->steps(), read_step); });
    reader.require(sheet.frames.size() <= world::max_sheet_frames && steps <= world::max_sheet_steps,
                   "a sheet has too many frames");
    reader.require(sheet.resting_clip < sheet.clips.size() &&
                       std::ranges::none_of(
                           sheet.clips, [](const auto& clip) { return clip.empty(); }),
                   "a sheet lacks a clip");
    return sheet;
}

std::optional<world::SheetUse> read_sheet_use(CheckedReader& reader, const proto::SheetUse* wire) {
    if (wire == nullptr) {
        return std::nullopt;
    }
    return world::SheetUse{wire->sheet(),
                           reader.in(wire->pixels_per_u(), {1, world::max_sheet_side}, "pixels to a u"),
                           known<world::Turning>(wire->turning()),
                           {wire->faces()}};
}

void check_sheets(CheckedReader& reader, const world::Catalogue& catalogue) {
    std::uint64_t pixels = 0;
    std::size_t packed = 0;
    std::vector<std::int32_t> reaches;
    for (const world::Sheet& sheet : catalogue.sheets) {
        pixels += sheet.pixel_count();
        packed += sheet.packed_pixels.size();
        reaches.push_back(reach_of(sheet));
    }
    reader.require(reaches.size() <= world::max_sheets && pixels <= world::max_pixels_of_all_sheets &&
                       packed <= world::max_packed_bytes_of_all_sheets,
                   "its sheets are too large");
    for (const world::Model& model : catalogue.models) {
        if (model.sheet &&
            reader.require(model.sheet->sheet < reaches.size(), "it names a sheet that it lacks")) {
            reader.require(within_reach(reaches[model.sheet->sheet], *model.sheet, model.scale),
                           "a sheet is drawn too large");
        }
    }
}

} // namespace skerry::replica
