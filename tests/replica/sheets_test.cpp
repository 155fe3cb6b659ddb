#include "tests/replica/decoding.hpp"
#include "tests/support/process.hpp"

namespace skerry::replica::test {
namespace {

world::Catalogue with_a_sheet() {
    world::Catalogue catalogue = sample::catalogue();
    catalogue.sheets = {{.image = "crab.png",
                         .width = 32,
                         .height = 16,
                         .packed_pixels = {1, 2, 3},
                         .frames = {{0, 0, 16, 16, {16, 30}}, {16, 2, 16, 14, {15, -4}}},
                         .clips = {{{0, 100}}, {{1, 50}, {0, 70}}},
                         .resting_clip = 1}};
    catalogue.models[0].sheet = {0, 24, world::Turning::rotate, core::quarter_turn};
    return catalogue;
}

TEST_CASE("a sprite sheet arrives in the catalogue as it was") {
    CHECK(*decode_catalogue(encode(with_a_sheet())) == with_a_sheet());
}

TEST_CASE("a catalogue is refused if a sheet would have a client read, hold or draw too much") {
    world::Catalogue catalogue = with_a_sheet();
    world::Sheet& sheet = catalogue.sheets[0];
    SUBCASE("a frame beyond the picture") {
        sheet.frames[1].width = 17;
    }
    SUBCASE("a frame before the picture") {
        sheet.frames[1].y = -1;
    }
    SUBCASE("a frame that is not there") {
        sheet.clips[0][0].frame = 2;
    }
    SUBCASE("a frame of no time") {
        sheet.clips[0][0].milliseconds = 0;
    }
    SUBCASE("an empty clip") {
        sheet.clips[0].clear();
    }
    SUBCASE("an endless clip") {
        sheet.clips[0].resize(world::max_sheet_steps);
    }
    SUBCASE("no resting clip") {
        sheet.resting_clip = 2;
    }
    SUBCASE("a wide picture") {
        sheet.width = world::max_sheet_side + 1;
    }
    SUBCASE("many large pictures") {
        sheet.width = sheet.height = 2048;
        catalogue.sheets.resize(3, world::Sheet(sheet));
    }
    SUBCASE("a sheet that is not there") {
        catalogue.models[0].sheet->sheet = 1;
    }
    SUBCASE("no pixels to a u") {
        catalogue.models[0].sheet->pixels_per_u = 0;
    }
    SUBCASE("a giant") {
        catalogue.models[0].scale = {100'000};
    }
    SUBCASE("a giant turned inside out") {
        catalogue.models[0].scale = {-100'000};
    }
    CHECK(skerry::test::contains(error_of(decode_catalogue(encode(catalogue))), "bad catalogue: "));
}

} // namespace
} // namespace skerry::replica::test
