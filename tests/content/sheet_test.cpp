#include "tests/content/overlay.hpp"
#include "tests/support/process.hpp"

#include <doctest/doctest.h>
#include <png.h>
#include <zstd.h>

namespace skerry::test {
namespace {

using world::Colour;

std::string png_of(int width, int height, const void* pixels, png_uint_32 format = PNG_FORMAT_RGBA,
                   const std::vector<Colour>& palette = {}) {
    png_image image{.version = PNG_IMAGE_VERSION,
                    .width = static_cast<png_uint_32>(width),
                    .height = static_cast<png_uint_32>(height),
                    .format = format,
                    .colormap_entries = static_cast<png_uint_32>(palette.size())};
    std::string bytes(4096, '\0');
    png_alloc_size_t size = bytes.size();
    REQUIRE(png_image_write_to_memory(&image, bytes.data(), &size, 0, pixels, 0, palette.data()) != 0);
    return bytes.substr(0, size);
}

constexpr Colour sheet_red{200, 0, 0};

/// Four frames of 4 by 6 pixels, trimmed from (3, 1) of a canvas of 9 by 8, shown for 100, 200, 300 and 400
/// ms.
Files crab_sheet(const std::string& meta, bool hash = true) {
    std::string frames;
    for (int i = 0; i < 4; ++i) {
        // Sorting these names would put the frames in the wrong order.
        const std::string name = "\"crab " + std::to_string(8 + i) + ".aseprite\"";
        frames += (hash ? name + ": {" : "{ \"filename\": " + name + ",") + R"( "frame": { "x": )" +
                  std::to_string(4 * i) +
                  R"(, "y": 0, "w": 4, "h": 6 }, "rotated": false, "trimmed": true,
            "spriteSourceSize": { "x": 3, "y": 1, "w": 4, "h": 6 }, "sourceSize": { "w": 9, "h": 8 },
            "duration": )" +
                  std::to_string(100 * (i + 1)) + " },";
    }
    const std::vector<Colour> pixels(std::size_t{16} * 6, sheet_red);
    return {{"models/crab.json", "{ \"frames\": " + (hash ? "{" + frames + "}" : "[" + frames + "]") +
                                     R"(, "meta": { "app": "https://www.aseprite.org/", "image": "crab.png",
            "format": "RGBA8888", "size": { "w": 16, "h": 6 }, "scale": "1", )" +
                                     meta + "} }"},
            {"models/crab.png", png_of(16, 6, pixels.data())}};
}

std::string one_tag(const std::string& keys) {
    return R"("frameTags": [{ "name": "Idle", "color": "#000000ff", )" + keys + "}]";
}

Files plain_crab() {
    return crab_sheet(one_tag(R"("from": 0, "to": 3, "direction": "forward")"));
}

content::Loaded load_models(Files files) {
    files.insert({{"home.json", R"({"map": ["..", "..", ".."], "start": [1, 1.5], "dock": 1})"},
                  {"lands/spit.json", R"({"map": ["..", ".."], "dock": 1})"},
                  {"models/box.json", "{}"},
                  {"models/node.json", "{}"}});
    content::Loaded loaded = content::load({files});
    std::erase_if(loaded.problems,
                  [](const auto& problem) { return problem.source.file == "lands/spit.json"; });
    return loaded;
}

struct Drawn {
    world::Model model;
    world::Sheet sheet;
};

Drawn drawn_from(const Files& files, std::string_view id = "crab") {
    const content::Loaded loaded = load_models(files);
    REQUIRE_MESSAGE(loaded.content != nullptr, text_of(loaded.problems));
    const world::Model model = *std::ranges::find(loaded.content->models, id, &world::Model::id);
    REQUIRE(model.sheet);
    return {model, loaded.content->sheets.at(model.sheet->sheet)};
}

std::vector<Colour> pixels_in(const world::Sheet& sheet) {
    std::vector<Colour> pixels(sheet.pixel_count());
    REQUIRE_EQ(ZSTD_decompress(pixels.data(), pixels.size() * 4, sheet.packed_pixels.data(),
                               sheet.packed_pixels.size()),
               pixels.size() * 4);
    return pixels;
}

TEST_CASE("the hash form and the array form are the same sheet") {
    const std::string tag = one_tag(R"("from": 1, "to": 2, "direction": "forward")");
    const Drawn hash = drawn_from(crab_sheet(tag));
    CHECK(hash.sheet == drawn_from(crab_sheet(tag, false)).sheet);
    CHECK(hash.sheet.clips == std::vector<std::vector<world::SheetStep>>{{{1, 200}, {2, 300}}});
    CHECK(hash.model.clips == std::vector<world::Clip>{{"Idle", Ticks{15}}});
    CHECK_EQ(hash.sheet.frames[2].x, 8);
}

TEST_CASE("a tag plays in its direction, as often as it repeats") {
    const auto plays = std::to_array<std::array<std::string_view, 3>>({
        {"forward", "0", "123"},
        {"reverse", "0", "321"},
        {"forward", "2", "123123"},
        {"pingpong", "0", "1232"},
        {"pingpong_reverse", "0", "3212"},
        {"pingpong", "1", "123"},
        {"pingpong", "2", "12321"},
        {"pingpong_reverse", "3", "3212321"},
    });
    for (const auto& [direction, repeat, frames] : plays) {
        const Drawn drawn =
            drawn_from(crab_sheet(one_tag(R"("from": 1, "to": 3, "direction": ")" + std::string(direction) +
                                          R"(", "repeat": ")" + std::string(repeat) + '"')));
        std::string shown;
        int tenths = 0;
        for (const world::SheetStep step : drawn.sheet.clips[0]) {
            shown += std::to_string(step.frame);
            tenths += step.frame + 1;
        }
        CHECK_EQ(shown, frames);
        CHECK_EQ(drawn.model.clips[0].length.count, 3 * tenths);
    }
    CHECK_EQ(drawn_from(crab_sheet(one_tag(R"("from": 2, "to": 2, "direction": "pingpong")")))
                 .sheet.clips[0]
                 .size(),
             1);
}

TEST_CASE(
    "a trimmed frame keeps its place about the canvas's centre, or about a slice's pivot from its key on") {
    CHECK(drawn_from(plain_crab()).sheet.frames[0].pivot == Vec2{3, 6});
    const Drawn drawn = drawn_from(crab_sheet(R"("slices": [
        { "name": "hitbox", "keys": [{ "frame": 0, "bounds": {"x": 0, "y": 0, "w": 2, "h": 2 } }] },
        { "name": "Slice 2", "keys": [
            { "frame": 0, "bounds": {"x": 4, "y": 2, "w": 3, "h": 5 }, "pivot": {"x": 1, "y": 5 } },
            { "frame": 2, "bounds": {"x": 5, "y": 2, "w": 3, "h": 5 }, "pivot": {"x": 1, "y": 5 } }] }])"));
    CHECK(drawn.sheet.frames[1].pivot == Vec2{4, 12});
    CHECK(drawn.sheet.frames[3].pivot == Vec2{6, 12});
}

TEST_CASE("an enemy finds the bundled sheet's tags by their ordinary names") {
    const content::Loaded loaded = load_with(probe_with(
        R"("attack": 5, "attacks": {"pinch": {"kind": "arc"}}, "behaviors": [{"name": "pinch", "attack": "pinch"}, {"name": "go", "move": "chase"}])",
        "hermit"));
    REQUIRE_EQ(text_of(loaded.problems), "");
    const enemy::defs::Enemy& probe = loaded.content->enemy(*loaded.content->find_enemy("probe"));
    const auto name = [&](world::ClipId clip) {
        return loaded.content->models[probe.model].clips.at(index_of(clip)).name;
    };
    CHECK_EQ(name(probe.clips.idle.at(0)), "idle");
    CHECK_EQ(name(probe.attacks.at(0).clip), "attack");
    CHECK_EQ(name(probe.clips.hurt), "hurt");
    CHECK_EQ(name(probe.clips.dead), "death");
}

TEST_CASE("a model may take an export as its sheet, retime its clips and add to them") {
    Files files = plain_crab();
    files["models/big.json"] =
        R"({ "sheet": { "from": "crab", "pixels_per_u": 4, "turning": "rotate", "faces": 90 },
        "rig": { "clips": { "roar": 1, "Idle": 2 } } })";
    const Drawn big = drawn_from(files, "big");
    CHECK(*big.model.sheet == world::SheetUse{0, 4, world::Turning::rotate, core::quarter_turn});
    CHECK(big.model.clips == std::vector<world::Clip>{{"Idle", Ticks{60}}, {"roar", Ticks{30}}});
    CHECK_EQ(load_models(files).content->sheets.size(), 1);
}

TEST_CASE("a sheet's model has a plain look of its colour, for a client that cannot draw the picture") {
    const world::Model model = drawn_from(plain_crab()).model;
    REQUIRE_FALSE(model.look.empty());
    CHECK(model.look[0].colour == sheet_red);
    CHECK_EQ(model.look[0].radii.x, 125);
}

TEST_CASE("an indexed or a grey picture gives the same pixels as a full one, and erased pixels are blank") {
    Files files = plain_crab();
    std::vector<std::uint8_t> levels(std::size_t{16} * 6, 1);
    levels[5] = 0;
    files["models/crab.png"] =
        png_of(16, 6, levels.data(), PNG_FORMAT_RGBA_COLORMAP, {{9, 9, 9, 0}, sheet_red});
    std::vector<Colour> expected(levels.size(), sheet_red);
    expected[5] = {0, 0, 0, 0};
    CHECK(pixels_in(drawn_from(files).sheet) == expected);
    files["models/crab.png"] = png_of(16, 6, levels.data(), PNG_FORMAT_GRAY);
    CHECK(pixels_in(drawn_from(files).sheet)[0] == Colour{1, 1, 1});
}

TEST_CASE("a capture keeps only the pictures in use, without their metadata, and they load the same") {
    Files files = plain_crab();
    files["models/holiday.png"] = files["models/crab.png"];
    constexpr std::size_t end_of_header = 33;
    files["models/crab.png"].insert(end_of_header, std::string("\0\0\0\x0atEXtAuthor\0AnnCRC!", 22));
    const Files kept = load_models(files).content->origin.files;
    CHECK_FALSE(kept.contains("models/holiday.png"));
    CHECK_FALSE(contains(kept.at("models/crab.png"), "Ann"));
    CHECK(drawn_from(kept).sheet == drawn_from(files).sheet);
}

TEST_CASE("a fault in a sheet names its cause") {
    const auto check_sheet_says = [](const Files& files, std::string_view words) {
        const std::string said = text_of(load_models(files).problems);
        CHECK_MESSAGE(contains(said, words), said);
    };
    const auto faults = std::to_array<std::array<std::string_view, 3>>({
        {"crab.png", "Crab.png",
         "there is no picture models/Crab.png; export the sheet as a .png file beside this one, or rename "
         "models/crab.png"},
        {R"("w": 16)", R"("w": 17)", "is 16 by 6 pixels, but this file is of one that is 17 by 6"},
        {R"("w": 16)", R"("w": 15)", "this frame is outside the picture"},
        {R"("w": 16)", R"("w": 5000)", "meta.size.w: 5000 is out of range"},
        {R"("w": 16, "h": 6)", R"("w": 4096, "h": 4096)", "the limit is 8388608"},
        {R"("w": 9)", R"("w": 900)", "at most 16 u"},
        {R"("rotated": false)", R"("rotated": true)", "packed on its side"},
        {R"("duration": 100)", R"("duration": 9000)", R"(the clip "Idle" lasts 9.9 s)"},
        {R"("to": 3)", R"("to": 4)", R"(the tag "Idle" ends on frame 4)"},
        {R"("to": 3)", R"("to": 3, "repeat": "65535")", "show 8192 frames"},
        {R"("to": 3)", R"("to": 3, "repeat": "often")", "repeat: expected a whole number"},
        {"forward", "backward", R"(there is no direction "backward")"},
        {"frameTags", "layers", "warning: meta: the sheet has no tags"},
        {"}]}", R"(}, {"name": "Idle", "from": 0, "to": 0}]})", "an earlier tag is also called"},
    });
    for (const auto& [from, to, words] : faults) {
        Files files = plain_crab();
        std::string& json = files["models/crab.json"];
        json.replace(json.find(from), from.size(), to);
        check_sheet_says(files, words);
    }
    Files files = plain_crab();
    files["models/big.json"] = R"({ "sheet": { "from": "box" } })";
    check_sheet_says(files, R"(there is no exported sheet "box")");
    files["models/crab.png"].resize(60);
    check_sheet_says(files, "models/crab.png cannot be read as a PNG picture");
    files["models/crab.png"] = "GIF89a is no PNG";
    check_sheet_says(files, "models/crab.png cannot be read as a PNG picture");
}

} // namespace
} // namespace skerry::test
